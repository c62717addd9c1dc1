//! The textures that materials read. They are all generated in code, so there are no image files.

mod grain;
mod noise;
pub mod sprite_atlas;

use glam::{Vec2, vec2};
use macroquad::miniquad::{FilterMode, MipmapFilterMode, TextureWrap};
use macroquad::texture::Texture2D;

use super::gpu::with_backend;
use super::mesh_batch::color_bytes;
use super::shadow_map::NO_SHADOW;
use crate::content::format::{Color, MAX_PALETTES, SHADE_COUNT};

/// The width and height of the two tiling textures, noise and grain.
const TILE_TEXELS: usize = 256;
/// The size of the palette texture, at four bytes to a texel.
const PALETTE_TEXTURE_BYTES: usize = SHADE_COUNT * MAX_PALETTES * 4;

pub struct Textures {
    /// Tiling noise, with a different pattern in each colour channel.
    pub noise: Texture2D,
    /// Tiling surface detail such as rock or wood, with a different kind in each channel.
    pub grain: Texture2D,
    /// The atlas of the icons that sprites show.
    pub sprites: Texture2D,
    /// The scene's colours, with a row for each palette and a column for each shade.
    pub palettes: Texture2D,
    /// One unshadowed texel, which stands in for the shadow map at qualities that have none.
    pub no_shadows: Texture2D,
    /// A copy of what `palettes` holds. Writing to a texture that the GPU is reading can stall it,
    /// so the texture is only written when the colours differ from these.
    uploaded_palettes: Vec<u8>,
}

impl Textures {
    pub fn new() -> Self {
        let palettes = unfiltered_texture(SHADE_COUNT, MAX_PALETTES, &[0; PALETTE_TEXTURE_BYTES]);
        let no_shadows = unfiltered_texture(1, 1, &color_bytes(NO_SHADOW));
        // The noise has no mipmaps. They would average it towards grey in the distance, and so
        // change how much of a dissolving object is left.
        let noise = noise::generate().to_repeating_texture();
        let grain = with_mipmaps(grain::generate().to_repeating_texture());
        let sprites = with_mipmaps(sprite_atlas::generate().to_repeating_texture());
        Self { noise, grain, sprites, palettes, no_shadows, uploaded_palettes: Vec::new() }
    }

    /// Updates the palette texture. Any rows that `palettes` does not fill are left transparent.
    pub fn set_palettes(&mut self, palettes: &[[Color; SHADE_COUNT]]) {
        let colors = palettes.iter().flatten().map(|color| color.to_rgb8());
        let mut bytes: Vec<u8> =
            colors.flat_map(|[red, green, blue]| [red, green, blue, 255]).collect();
        bytes.resize(PALETTE_TEXTURE_BYTES, 0);
        if bytes != self.uploaded_palettes {
            self.palettes.update_from_bytes(SHADE_COUNT as u32, MAX_PALETTES as u32, &bytes);
            self.uploaded_palettes = bytes;
        }
    }
}

/// The red, green, blue and alpha of a texel, each from 0 to 1.
type Texel = [f32; 4];

/// A picture that is being generated on the CPU.
struct FloatImage {
    width: usize,
    height: usize,
    /// The texels, row by row.
    texels: Vec<Texel>,
}

impl FloatImage {
    /// Makes an image by calling `texel_at` with the x and y of each texel.
    fn from_fn(width: usize, height: usize, texel_at: impl Fn(usize, usize) -> Texel) -> Self {
        let texels = (0..width * height).map(|index| texel_at(index % width, index / width));
        Self { width, height, texels: texels.collect() }
    }

    /// Makes a square tile by calling `texel_at` with texture coordinates from 0 to 1.
    fn tile_from_fn(texel_at: impl Fn(Vec2) -> Texel) -> Self {
        Self::from_fn(TILE_TEXELS, TILE_TEXELS, |x, y| {
            texel_at(vec2(x as f32, y as f32) / TILE_TEXELS as f32)
        })
    }

    fn to_repeating_texture(&self) -> Texture2D {
        let channels = self.texels.iter().flatten();
        let bytes: Vec<u8> = channels.map(|channel| (channel * 255.0).round() as u8).collect();
        let texture = Texture2D::from_rgba8(self.width as u16, self.height as u16, &bytes);
        let id = texture.raw_miniquad_id();
        with_backend(|backend| {
            backend.texture_set_wrap(id, TextureWrap::Repeat, TextureWrap::Repeat);
        });
        texture
    }
}

fn with_mipmaps(texture: Texture2D) -> Texture2D {
    let id = texture.raw_miniquad_id();
    with_backend(|backend| {
        backend.texture_generate_mipmaps(id);
        backend.texture_set_min_filter(id, FilterMode::Linear, MipmapFilterMode::Nearest);
    });
    texture
}

fn unfiltered_texture(width: usize, height: usize, rgba: &[u8]) -> Texture2D {
    let texture = Texture2D::from_rgba8(width as u16, height as u16, rgba);
    texture.set_filter(FilterMode::Nearest);
    texture
}
