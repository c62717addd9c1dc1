//! The textures, all generated: noise, grain, sprites and the palette strips.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use macroquad::miniquad::{FilterMode, MipmapFilterMode, TextureWrap};
use macroquad::texture::Texture2D;

use super::gpu::with_backend;
use super::quads::color_bytes;
use super::shadow_map::NO_SHADOW;
use crate::content::format::{Color, MAX_PALETTES, SHADE_COUNT};
use crate::view::hash01;

const SIDE: usize = 256;
/// The sprite atlas is a row of this many square cells, each this many texels wide.
pub const SPRITE_CELLS: usize = 4;
pub const SPRITE_SIDE: usize = 64;
/// A sprite's own radius in texels. The rest of its cell is room for the outline.
pub const SPRITE_RADIUS: f32 = 22.0;
/// A sprite records distances to its shape of up to this many texels, for its outline.
pub const OUTLINE_RANGE_TEXELS: f32 = 10.0;

pub struct Textures {
    pub noise: Texture2D,
    pub grain: Texture2D,
    pub sprites: Texture2D,
    pub palettes: Texture2D,
    /// Stands in for the shadow map where nothing casts.
    pub no_shadows: Texture2D,
    /// What `palettes` holds. Writing to a texture that the GPU is reading can stall it, so it is
    /// only written when the colours change.
    uploaded_palettes: Vec<u8>,
}

impl Textures {
    pub fn new() -> Self {
        let palettes = Texture2D::from_rgba8(
            SHADE_COUNT as u16,
            MAX_PALETTES as u16,
            &[0; SHADE_COUNT * MAX_PALETTES * 4],
        );
        let no_shadows = Texture2D::from_rgba8(1, 1, &color_bytes(NO_SHADOW));
        [&palettes, &no_shadows]
            .into_iter()
            .for_each(|texture| texture.set_filter(FilterMode::Nearest));
        Self {
            // No mipmaps: they would average far noise towards the middle, and change the dissolved share.
            noise: repeating(SIDE, SIDE, &noise(), false),
            grain: repeating(SIDE, SIDE, &tile(grain), true),
            sprites: repeating(SPRITE_CELLS * SPRITE_SIDE, SPRITE_SIDE, &sprites(), true),
            no_shadows,
            palettes,
            uploaded_palettes: Vec::new(),
        }
    }

    pub fn set_palettes(&mut self, palettes: &[[Color; SHADE_COUNT]]) {
        let colors = palettes.iter().flatten().map(|color| color.to_rgb8());
        let mut bytes: Vec<u8> =
            colors.flat_map(|[red, green, blue]| [red, green, blue, 255]).collect();
        bytes.resize(SHADE_COUNT * MAX_PALETTES * 4, 0);
        if bytes != self.uploaded_palettes {
            self.palettes.update_from_bytes(SHADE_COUNT as u32, MAX_PALETTES as u32, &bytes);
            self.uploaded_palettes = bytes;
        }
    }
}

fn repeating(width: usize, height: usize, texels: &[[f32; 4]], mipmaps: bool) -> Texture2D {
    let bytes: Vec<u8> =
        texels.iter().flatten().map(|channel| (channel * 255.0).round() as u8).collect();
    let texture = Texture2D::from_rgba8(width as u16, height as u16, &bytes);
    let id = texture.raw_miniquad_id();
    with_backend(|backend| {
        backend.texture_set_wrap(id, TextureWrap::Repeat, TextureWrap::Repeat);
        if mipmaps {
            backend.texture_generate_mipmaps(id);
            backend.texture_set_min_filter(id, FilterMode::Linear, MipmapFilterMode::Nearest);
        }
    });
    texture
}

fn tile(texel: impl Fn(Vec2) -> [f32; 4]) -> Vec<[f32; 4]> {
    (0..SIDE * SIDE)
        .map(|index| texel(vec2((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32))
        .collect()
}

/// Smooth noise from 0 to 1 that repeats after `cells`.
fn smooth_noise(at: Vec2, cells: u32, seed: u32) -> f32 {
    let at = at * cells as f32;
    let (cell, within) = (at.floor().as_uvec2(), at.fract());
    let ease = within * within * (3.0 - 2.0 * within);
    let corner = |right: u32, up: u32| {
        hash01((cell.x + right) % cells + (cell.y + up) % cells * 256 + (seed << 16))
    };
    let row = |up: u32| corner(0, up) + (corner(1, up) - corner(0, up)) * ease.x;
    row(0) + (row(1) - row(0)) * ease.y
}

fn layered_noise(at: Vec2, cells: u32, seed: u32) -> f32 {
    let layer = |octave: u32| smooth_noise(at, cells << octave, seed * 4 + octave);
    layer(0) * 0.55 + layer(1) * 0.3 + layer(2) * 0.15
}

fn noise() -> Vec<[f32; 4]> {
    let mut texels =
        tile(|at| [layered_noise(at, 9, 1), layered_noise(at, 4, 2), layered_noise(at, 8, 3), 1.0]);
    // Red is replaced by its rank, so that a threshold of t drops a share t.
    let mut order: Vec<usize> = (0..texels.len()).collect();
    order.sort_by(|a, b| texels[*a][0].total_cmp(&texels[*b][0]));
    for (rank, index) in order.into_iter().enumerate() {
        texels[index][0] = rank as f32 / (SIDE * SIDE - 1) as f32;
    }
    texels
}

/// Rock, weave, wood and panels.
fn grain(at: Vec2) -> [f32; 4] {
    let cracks = (layered_noise(at, 5, 4) - 0.5).abs() * 14.0;
    let rock = layered_noise(at, 16, 5) * 0.8 + 0.25 * cracks.min(1.0) - 0.1;
    let weave = 0.5 + 0.45 * (at.x * TAU * 8.0).sin() * (at.y * TAU * 8.0).sin();
    let wood = 0.25 + 0.6 * (at.y * 8.0 + layered_noise(at, 3, 6) * 3.0).fract();

    [rock, weave, wood, plating(at)]
}

/// Plates of many sizes, from cutting the tile across its longer side, and each part again.
fn plating(at: Vec2) -> f32 {
    let (mut low, mut high, mut seed) = (Vec2::ZERO, Vec2::ONE, 1);
    while seed < 8 || (seed < 64 && hash01(seed + 99) < 0.72) {
        let axis = usize::from(high.y - low.y > high.x - low.x);
        let cut = low[axis] + (high[axis] - low[axis]) * (0.28 + 0.44 * hash01(seed));
        let is_beyond = at[axis] >= cut;
        (if is_beyond { &mut low } else { &mut high })[axis] = cut;
        seed = seed * 2 + u32::from(is_beyond);
    }
    // A dark seam on two sides, and a bright lip on the others.
    let texels = |gap: Vec2| gap.min_element() * SIDE as f32;
    match (texels(at - low), texels(high - at)) {
        (..1.5, _) => 0.1,
        (_, ..1.5) => 0.9,
        _ => 0.38 + 0.3 * hash01(seed),
    }
}

/// Each team's shot has its own shape, so the teams can be told apart in greyscale.
fn sprites() -> Vec<[f32; 4]> {
    let width = SPRITE_CELLS * SPRITE_SIDE;
    let texel = |index: usize| {
        let (column, row) = (index % width, index / width);
        let at = (vec2((column % SPRITE_SIDE) as f32, row as f32) + 0.5 - SPRITE_SIDE as f32 / 2.0)
            / SPRITE_RADIUS;
        let (long, short) = (at.abs().max_element(), at.abs().min_element());
        // How far inside the shape the texel is, in radii, and how far inside its core.
        let (inside, core) = match column / SPRITE_SIDE {
            0 => (1.0 - at.length(), 0.13 - (at.length() - 0.5).abs()),
            1 => ((1.08 - long - short * 1.5) * 0.55, (0.62 - long - short * 1.5) * 0.55),
            2 => ((1.0 - long).min(0.36 - short), (0.75 - long).min(0.11 - short)),
            _ => ((0.045 - (long - 0.95).abs()).min(short - 0.6), 1.0),
        };
        let cover = |depth: f32| (depth * SPRITE_RADIUS + 0.5).clamp(0.0, 1.0);
        [cover(core), 0.0, 0.0, cover(inside)]
    };
    let mut texels: Vec<[f32; 4]> = (0..width * SPRITE_SIDE).map(texel).collect();
    add_distances(&mut texels, width);
    texels
}

/// Green becomes the distance to the shape, as a share of `OUTLINE_RANGE_TEXELS`.
fn add_distances(texels: &mut [[f32; 4]], width: usize) {
    let reach = OUTLINE_RANGE_TEXELS as usize;
    let near = |at: usize, end: usize| at.saturating_sub(reach)..end.min(at + reach + 1);
    texels.iter_mut().for_each(|texel| texel[1] = 1.0 - texel[3].ceil());
    for index in 0..texels.len() {
        let (column, row, cover) = (index % width, index / width, texels[index][3]);
        // The nearest texel is on the shape's border, where it covers a part.
        if cover == 0.0 || cover == 1.0 {
            continue;
        }
        for (x, y) in near(row, SPRITE_SIDE).flat_map(|y| near(column, width).map(move |x| (x, y)))
        {
            let distance =
                vec2(x as f32 - column as f32, y as f32 - row as f32).length() + 0.5 - cover;
            texels[y * width + x][1] =
                texels[y * width + x][1].min(distance.max(0.0) / OUTLINE_RANGE_TEXELS);
        }
    }
}
