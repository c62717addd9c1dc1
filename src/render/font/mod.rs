//! The game's font, kept in a texture atlas as signed distance fields.
//!
//! A distance field can be magnified without blurring, so one small atlas serves every text size.
//! The atlas is a grid of square cells, and a glyph gets the next free one when it is first used.

mod distance_field;

use std::collections::HashMap;

use glam::{Vec2, vec2};
use macroquad::texture::{Image, Texture2D};

use distance_field::SPREAD_TEXELS;
pub use distance_field::{EDGE_VALUE, FIELD_RANGE_TEXELS};

/// The contents of the font file.
pub const TYPEFACE: &[u8] = include_bytes!("../../../assets/fonts/Orbitron-Bold.ttf");
/// The font size at which glyphs are rasterised into the atlas.
pub const TEXELS_PER_EM: f32 = 64.0;
/// The height of a capital letter above the baseline.
pub const CAP_HEIGHT_EMS: f32 = 0.72;

/// The width and height of one cell.
const CELL_TEXELS: usize = 96;
const CELLS_PER_SIDE: usize = 16;
/// The width and height of the whole atlas.
const ATLAS_TEXELS: usize = CELL_TEXELS * CELLS_PER_SIDE;
/// The first cell is filled in completely, so that shapes can be drawn with the same texture.
const SOLID_CELL: usize = 0;
const FIRST_GLYPH_CELL: usize = 1;
/// The font has fewer glyphs than the atlas has cells. With a larger font, the extra glyphs would
/// overwrite each other in this cell.
const LAST_GLYPH_CELL: usize = CELLS_PER_SIDE * CELLS_PER_SIDE - 1;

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
    /// The distance from this glyph's origin to the next one's, in ems.
    pub advance: f32,
}

pub struct Font {
    typeface: fontdue::Font,
    /// A white texture with the distance fields in its alpha channel.
    pub atlas: Texture2D,
    /// The glyphs that are in the atlas, by their index in the typeface.
    glyphs: HashMap<u16, Glyph>,
}

impl Font {
    /// The texture coordinates of the centre of the atlas's solid cell.
    pub const SOLID_UV: Vec2 = Vec2::splat(0.5 / CELLS_PER_SIDE as f32);

    pub fn new() -> Self {
        let typeface = fontdue::Font::from_bytes(TYPEFACE, fontdue::FontSettings::default())
            .expect("the typeface is valid");
        let blank_rgba = vec![0; ATLAS_TEXELS * ATLAS_TEXELS * 4];
        let atlas = Texture2D::from_rgba8(ATLAS_TEXELS as u16, ATLAS_TEXELS as u16, &blank_rgba);
        let font = Self { typeface, atlas, glyphs: HashMap::new() };
        font.upload_cell(SOLID_CELL, &[1.0; CELL_TEXELS * CELL_TEXELS]);
        font
    }

    /// Returns the glyph for `character`, or a question mark if the typeface has none for it.
    pub fn glyph(&mut self, character: char) -> Glyph {
        let character = if self.typeface.has_glyph(character) { character } else { '?' };
        let glyph_index = self.typeface.lookup_glyph_index(character);
        if let Some(glyph) = self.glyphs.get(&glyph_index) {
            return *glyph;
        }
        let cell = (FIRST_GLYPH_CELL + self.glyphs.len()).min(LAST_GLYPH_CELL);
        let glyph = self.rasterize_into_cell(glyph_index, cell);
        self.glyphs.insert(glyph_index, glyph);
        glyph
    }

    fn rasterize_into_cell(&self, glyph_index: u16, cell: usize) -> Glyph {
        let (metrics, bitmap) = self.typeface.rasterize_indexed(glyph_index, TEXELS_PER_EM);
        let coverage = pad_to_cell(&bitmap, metrics.width, metrics.height);
        self.upload_cell(cell, &distance_field::from_coverage(&coverage, CELL_TEXELS));

        let padding = SPREAD_TEXELS as f32;
        let bitmap_size = vec2(metrics.width as f32, metrics.height as f32);
        let size = (bitmap_size + 2.0 * padding).min(Vec2::splat(CELL_TEXELS as f32));
        // fontdue measures y upwards from the baseline, and the canvas measures it downwards.
        let bitmap_top = -(metrics.ymin + metrics.height as i32);
        let top_left = vec2(metrics.xmin as f32, bitmap_top as f32) - padding;
        let atlas_top_left = Vec2::from(cell_top_left(cell).map(|texels| texels as f32));
        Glyph {
            bounds: Bounds::from_texels(top_left, size, TEXELS_PER_EM),
            uv_bounds: Bounds::from_texels(atlas_top_left, size, ATLAS_TEXELS as f32),
            advance: metrics.advance_width / TEXELS_PER_EM,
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
