//! The game's font, kept in a texture atlas as signed distance fields.
//!
//! A distance field can be magnified without blurring, so one small atlas serves every text size.
//! The atlas is a grid of square cells, and a glyph gets the next free one when it is first drawn.
//!
//! The game's typeface has only the commonest Latin letters. A second one has the rest, with Greek
//! and Cyrillic, and any other character comes from the system's fonts.

mod distance_field;
mod rasterize;
#[cfg_attr(target_family = "wasm", path = "system.web.rs")]
mod system;

use std::collections::HashMap;

use ab_glyph::FontRef;
use glam::{Vec2, vec2};
use macroquad::texture::{Image, Texture2D};

use distance_field::SPREAD_TEXELS;
pub use distance_field::{EDGE_VALUE, FIELD_RANGE_TEXELS};
use rasterize::{GlyphBitmap, rasterize};
pub use system::SystemFonts;

/// The contents of the two font files.
pub const TYPEFACE: &[u8] = include_bytes!("../../../assets/fonts/Orbitron-Bold.ttf");
pub const FALLBACK_TYPEFACE: &[u8] = include_bytes!("../../../assets/fonts/Tektur-SemiBold.ttf");
/// The font size at which glyphs are rasterised into the atlas.
pub const TEXELS_PER_EM: f32 = 64.0;
/// The height of a capital letter above the baseline.
pub const CAP_HEIGHT_EMS: f32 = 0.72;

/// The width and height of one cell.
const CELL_TEXELS: usize = 96;
const CELLS_PER_SIDE: usize = 21;
/// The width and height of the whole atlas.
const ATLAS_TEXELS: usize = CELL_TEXELS * CELLS_PER_SIDE;
/// The first cell is filled in completely, so that shapes can be drawn with the same texture.
const SOLID_CELL: usize = 0;
const FIRST_GLYPH_CELL: usize = 1;
const GLYPH_CELL_COUNT: usize = CELLS_PER_SIDE * CELLS_PER_SIDE - FIRST_GLYPH_CELL;

/// An axis-aligned rectangle, in coordinates whose y points down.
#[derive(Clone, Copy)]
pub struct Bounds {
    min: Vec2,
    max: Vec2,
}

impl Bounds {
    /// Converts a rectangle in texels to a unit that is `texels_per_unit` long.
    fn from_texels(top_left: Vec2, size: Vec2, texels_per_unit: f32) -> Self {
        Self { min: top_left / texels_per_unit, max: (top_left + size) / texels_per_unit }
    }

    /// Returns the corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, vec2(max.x, min.y), max, vec2(min.x, max.y)]
    }
}

/// Everything that is needed to draw one character.
#[derive(Clone, Copy)]
pub struct Glyph {
    /// The quad to draw, in ems from the glyph's origin on the baseline.
    pub bounds: Bounds,
    /// The part of the atlas that the quad shows.
    pub uv_bounds: Bounds,
}

pub struct Font {
    /// A character comes from the first of these that has it.
    typefaces: [FontRef<'static>; 2],
    system_fonts: SystemFonts,
    /// A white texture with the distance fields in its alpha channel.
    pub atlas: Texture2D,
    /// The glyphs that are in the atlas.
    glyphs: HashMap<char, Glyph>,
    /// These are kept apart, so that measuring a long text does not fill the atlas.
    advances: HashMap<char, f32>,
}

impl Font {
    /// The texture coordinates of the centre of the atlas's solid cell.
    pub const SOLID_UV: Vec2 = Vec2::splat(0.5 / CELLS_PER_SIDE as f32);

    pub fn new() -> Self {
        let typefaces = [TYPEFACE, FALLBACK_TYPEFACE]
            .map(|file| FontRef::try_from_slice(file).expect("the typeface is valid"));
        let blank_rgba = vec![0; ATLAS_TEXELS * ATLAS_TEXELS * 4];
        let atlas = Texture2D::from_rgba8(ATLAS_TEXELS as u16, ATLAS_TEXELS as u16, &blank_rgba);
        let font = Self {
            typefaces,
            system_fonts: SystemFonts::default(),
            atlas,
            glyphs: HashMap::new(),
            advances: HashMap::new(),
        };
        font.upload_cell(SOLID_CELL, &[1.0; CELL_TEXELS * CELL_TEXELS]);
        font
    }

    /// Empties the atlas if it is full. This cannot be done once a frame has text that uses it.
    pub fn begin_frame(&mut self) {
        if self.glyphs.len() == GLYPH_CELL_COUNT {
            self.glyphs.clear();
        }
    }

    /// Returns the distance from the origin of `character` to that of the next, in ems.
    pub fn advance(&mut self, character: char) -> f32 {
        if let Some(advance) = self.advances.get(&character) {
            return *advance;
        }
        let advance = self.bitmap_of(character).advance / TEXELS_PER_EM;
        self.advances.insert(character, advance);
        advance
    }

    /// Returns the glyph for `character`, or `None` if the atlas has no room for it in this frame.
    pub fn glyph(&mut self, character: char) -> Option<Glyph> {
        if !self.glyphs.contains_key(&character) && self.glyphs.len() < GLYPH_CELL_COUNT {
            let bitmap = self.bitmap_of(character);
            let glyph = self.put_in_cell(&bitmap, FIRST_GLYPH_CELL + self.glyphs.len());
            self.glyphs.insert(character, glyph);
        }
        self.glyphs.get(&character).copied()
    }

    /// A character that no font has is drawn as a question mark.
    fn bitmap_of(&mut self, character: char) -> GlyphBitmap {
        let built_in = |character| self.typefaces.iter().find_map(|it| rasterize(it, character));
        let character = if character.is_control() { '?' } else { character };
        (built_in(character).or_else(|| self.system_fonts.rasterize(character)))
            .or_else(|| built_in('?'))
            .unwrap_or_default()
    }

    fn put_in_cell(&self, bitmap: &GlyphBitmap, cell: usize) -> Glyph {
        let coverage = pad_to_cell(&bitmap.coverage, bitmap.width, bitmap.height);
        self.upload_cell(cell, &distance_field::from_coverage(&coverage, CELL_TEXELS));

        let padding = SPREAD_TEXELS as f32;
        let bitmap_size = vec2(bitmap.width as f32, bitmap.height as f32);
        let size = (bitmap_size + 2.0 * padding).min(Vec2::splat(CELL_TEXELS as f32));
        let top_left = bitmap.top_left - padding;
        let atlas_top_left = Vec2::from(cell_top_left(cell).map(|texels| texels as f32));
        Glyph {
            bounds: Bounds::from_texels(top_left, size, TEXELS_PER_EM),
            uv_bounds: Bounds::from_texels(atlas_top_left, size, ATLAS_TEXELS as f32),
        }
    }

    /// Copies `field`, whose values run from 0 to 1, into a cell of the atlas.
    fn upload_cell(&self, cell: usize, field: &[f32]) {
        let white_with_alpha = |alpha: &f32| [255, 255, 255, (alpha * 255.0).round() as u8];
        let image = Image {
            bytes: field.iter().flat_map(white_with_alpha).collect(),
            width: CELL_TEXELS as u16,
            height: CELL_TEXELS as u16,
        };
        let [x, y] = cell_top_left(cell).map(|texels| texels as i32);
        self.atlas.update_part(&image, x, y, CELL_TEXELS as i32, CELL_TEXELS as i32);
    }
}

/// Returns the x and y of a cell's top left corner in the atlas, in texels.
fn cell_top_left(cell: usize) -> [usize; 2] {
    [cell % CELLS_PER_SIDE * CELL_TEXELS, cell / CELLS_PER_SIDE * CELL_TEXELS]
}

/// Copies a glyph's bitmap into an image the size of a cell, with values from 0 to 1. It leaves a
/// margin above and to the left for the field to spread into, and crops whatever does not fit.
fn pad_to_cell(bitmap: &[u8], width: usize, height: usize) -> Vec<f32> {
    let max_side = CELL_TEXELS - SPREAD_TEXELS;
    let mut coverage = vec![0.0; CELL_TEXELS * CELL_TEXELS];
    for y in 0..height.min(max_side) {
        for x in 0..width.min(max_side) {
            let cell_index = (y + SPREAD_TEXELS) * CELL_TEXELS + x + SPREAD_TEXELS;
            coverage[cell_index] = f32::from(bitmap[y * width + x]) / 255.0;
        }
    }
    coverage
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_two_typefaces_have_the_latin_greek_and_cyrillic_alphabets() {
        let typefaces =
            [TYPEFACE, FALLBACK_TYPEFACE].map(|it| FontRef::try_from_slice(it).unwrap());
        let alphabets =
            ('À'..='ň').chain('Ŋ'..='ž').chain('Ạ'..='ỹ').chain('Ά'..='ώ').chain('Ѐ'..='џ');
        for letter in alphabets.filter(|it| it.is_alphabetic()) {
            let bitmap = typefaces.iter().find_map(|typeface| rasterize(typeface, letter));
            assert!(bitmap.is_some_and(|it| it.coverage.contains(&u8::MAX)), "{letter}");
        }
    }
}
