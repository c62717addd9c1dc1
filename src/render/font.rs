//! The typeface as a signed distance field, so that one small atlas is sharp at every size.

use std::collections::HashMap;

use glam::{Vec2, vec2};
use macroquad::texture::{Image, Texture2D};

pub const TYPEFACE: &[u8] = include_bytes!("../../assets/fonts/Orbitron-Bold.ttf");
/// Texels to the em, and how far the field reaches on each side of an edge.
pub const TEXELS_PER_EM: f32 = 64.0;
pub const SPREAD: usize = 8;
/// The atlas is a grid of cells. The first is solid, for shapes.
const CELL: usize = 96;
const COLUMNS: usize = 16;
const ATLAS: usize = CELL * COLUMNS;
/// The height of a capital, in ems.
pub const CAP_HEIGHT: f32 = 0.72;

/// Lengths are in ems, from the pen on the baseline, with y downwards.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub corners: [Vec2; 2],
    pub uvs: [Vec2; 2],
    pub advance: f32,
}

pub struct Font {
    face: fontdue::Font,
    pub atlas: Texture2D,
    /// By the face's own index. It has fewer glyphs than the atlas has cells.
    glyphs: HashMap<u16, Glyph>,
}

impl Font {
    pub const SOLID_UV: Vec2 = Vec2::splat(0.5 / COLUMNS as f32);

    pub fn new() -> Self {
        let face = fontdue::Font::from_bytes(TYPEFACE, fontdue::FontSettings::default())
            .expect("the typeface is valid");
        let atlas = Texture2D::from_rgba8(ATLAS as u16, ATLAS as u16, &vec![0; ATLAS * ATLAS * 4]);
        let font = Self { face, atlas, glyphs: HashMap::new() };
        font.write_cell(0, &[1.0; CELL * CELL]);
        font
    }

    /// A question mark stands in for a character that the face lacks.
    pub fn glyph(&mut self, character: char) -> Glyph {
        let index = self.face.lookup_glyph_index(if self.face.has_glyph(character) {
            character
        } else {
            '?'
        });
        if let Some(glyph) = self.glyphs.get(&index) {
            return *glyph;
        }
        let (metrics, coverage) = self.face.rasterize_indexed(index, TEXELS_PER_EM);
        let covered = |index: usize| {
            let (x, y) = ((index % CELL).wrapping_sub(SPREAD), (index / CELL).wrapping_sub(SPREAD));
            if x < metrics.width && y < metrics.height {
                f32::from(coverage[y * metrics.width + x]) / 255.0
            } else {
                0.0
            }
        };
        let cell = (self.glyphs.len() + 1).min(COLUMNS * COLUMNS - 1);
        self.write_cell(cell, &distance_field(&(0..CELL * CELL).map(covered).collect::<Vec<_>>()));

        let size = (vec2(metrics.width as f32, metrics.height as f32) + 2.0 * SPREAD as f32)
            .min(Vec2::splat(CELL as f32));
        let corner = vec2(metrics.xmin as f32, -(metrics.ymin + metrics.height as i32) as f32)
            - SPREAD as f32;
        let texel = vec2((cell % COLUMNS) as f32, (cell / COLUMNS) as f32) * CELL as f32;
        let glyph = Glyph {
            corners: [corner / TEXELS_PER_EM, (corner + size) / TEXELS_PER_EM],
            uvs: [texel / ATLAS as f32, (texel + size) / ATLAS as f32],
            advance: metrics.advance_width / TEXELS_PER_EM,
        };
        self.glyphs.insert(index, glyph);
        glyph
    }

    fn write_cell(&self, cell: usize, field: &[f32]) {
        let bytes =
            field.iter().flat_map(|value| [255, 255, 255, (value * 255.0).round() as u8]).collect();
        let [x, y, side] =
            [cell % COLUMNS * CELL, cell / COLUMNS * CELL, CELL].map(|texels| texels as i32);
        self.atlas.update_part(
            &Image { bytes, width: CELL as u16, height: CELL as u16 },
            x,
            y,
            side,
            side,
        );
    }
}

/// 0.5 on the edge, 1 at `SPREAD` inside it and 0 at `SPREAD` outside. A partly covered texel
/// places the edge within itself, as in Mapbox's TinySDF.
fn distance_field(coverage: &[f32]) -> Vec<f32> {
    let distances = |cover: &dyn Fn(f32) -> f32| {
        let seed = |value: &f32| {
            if cover(*value) == 0.0 { f32::MAX } else { (0.5 - cover(*value)).max(0.0).powi(2) }
        };
        spread_rows(&spread_rows(&coverage.iter().map(seed).collect::<Vec<_>>()))
    };
    let (outside, inside) = (distances(&|value| value), distances(&|value| 1.0 - value));
    let signed = outside.iter().zip(inside).map(|(outside, inside)| inside.sqrt() - outside.sqrt());
    signed.map(|distance| (0.5 + distance / (2.0 * SPREAD as f32)).clamp(0.0, 1.0)).collect()
}

/// Spreads squared distances along each row, and transposes. Twice over covers both axes.
fn spread_rows(squares: &[f32]) -> Vec<f32> {
    let nearest = |index: usize| {
        let (row, column) = (index % CELL, index / CELL);
        let near = column.saturating_sub(SPREAD)..(column + SPREAD + 1).min(CELL);
        near.map(|other| squares[row * CELL + other] + other.abs_diff(column).pow(2) as f32)
            .fold(f32::MAX, f32::min)
    };
    (0..CELL * CELL).map(nearest).collect()
}
