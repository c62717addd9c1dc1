//! Generates the grain texture: four tiling patterns of surface detail, one in each channel.
//!
//! The shaders darken a surface where its pattern is below 0.5, and brighten it where it is above.
//! Every function here takes texture coordinates that run from 0 to 1 across the tile.

use std::f32::consts::TAU;

use glam::Vec2;

use super::noise::FractalNoise;
use super::{FloatImage, TILE_TEXELS};
use crate::view::hash01;

/// Returns the texture. Its channels are in the order of the variants of `GrainTexture`.
pub(super) fn generate() -> FloatImage {
    FloatImage::tile_from_fn(|uv| [rock(uv), weave(uv), wood(uv), panels(uv)])
}

/// Draws mottled stone, with thin dark cracks along the contour where a coarser noise is 0.5.
fn rock(uv: Vec2) -> f32 {
    const MOTTLE_CONTRAST: f32 = 0.8;
    const CRACK_NARROWNESS: f32 = 14.0;
    const CRACK_DARKNESS: f32 = 0.25;
    /// Subtracting this brings the mean back to about 0.5.
    const BRIGHTNESS_OFFSET: f32 = 0.1;

    let mottle = FractalNoise { cells: 16, seed: 5 }.sample(uv);
    let crack_noise = FractalNoise { cells: 5, seed: 4 }.sample(uv);
    let distance_from_crack = ((crack_noise - 0.5).abs() * CRACK_NARROWNESS).min(1.0);
    mottle * MOTTLE_CONTRAST + CRACK_DARKNESS * distance_from_crack - BRIGHTNESS_OFFSET
}

/// Draws a soft chequerboard, like threads that pass over and under each other.
fn weave(uv: Vec2) -> f32 {
    const REPEATS_PER_TILE: f32 = 8.0;
    const AMPLITUDE: f32 = 0.45;

    let wave = |coordinate: f32| (coordinate * TAU * REPEATS_PER_TILE).sin();
    0.5 + AMPLITUDE * wave(uv.x) * wave(uv.y)
}

/// Draws growth rings: stripes that each run from dark to light, bent by noise.
fn wood(uv: Vec2) -> f32 {
    const RINGS_PER_TILE: f32 = 8.0;
    const MAX_BEND_IN_RINGS: f32 = 3.0;
    const DARKEST: f32 = 0.25;
    const CONTRAST: f32 = 0.6;

    let bend = FractalNoise { cells: 3, seed: 6 }.sample(uv) * MAX_BEND_IN_RINGS;
    DARKEST + CONTRAST * (uv.y * RINGS_PER_TILE + bend).fract()
}

/// Draws metal plates of many sizes and shades. Each looks raised, because it has a dark seam along
/// two of its edges and a highlight along the other two.
fn panels(uv: Vec2) -> f32 {
    const BORDER_TEXELS: f32 = 1.5;
    const SEAM_BRIGHTNESS: f32 = 0.1;
    const HIGHLIGHT_BRIGHTNESS: f32 = 0.9;
    const DARKEST_PANEL: f32 = 0.38;
    const PANEL_BRIGHTNESS_RANGE: f32 = 0.3;

    let panel = Panel::containing(uv);
    let is_on_border = |gaps: Vec2| gaps.min_element() * (TILE_TEXELS as f32) < BORDER_TEXELS;
    if is_on_border(uv - panel.min) {
        SEAM_BRIGHTNESS
    } else if is_on_border(panel.max - uv) {
        HIGHLIGHT_BRIGHTNESS
    } else {
        DARKEST_PANEL + PANEL_BRIGHTNESS_RANGE * hash01(panel.id)
    }
}

/// A rectangle in a binary space partition of the tile. The whole tile is split across its longer
/// side at a random place, and so is each part, until chance or the depth limit stops it.
struct Panel {
    min: Vec2,
    max: Vec2,
    /// The panel's place in the tree, which seeds its random choices. The whole tile is 1, and the
    /// parts of panel `n` are `2n` and `2n + 1`.
    id: u32,
}

impl Panel {
    /// A panel is always split until it is this many levels down the tree.
    const MIN_DEPTH: u32 = 3;
    const MAX_DEPTH: u32 = 6;
    /// The chance that a panel between those depths is split.
    const SPLIT_CHANCE: f32 = 0.72;
    /// This is added to a panel's id so that whether it splits is unrelated to where it splits.
    const SPLIT_CHANCE_SALT: u32 = 99;
    /// A split is at least this fraction of the way along the panel.
    const MIN_SPLIT_FRACTION: f32 = 0.28;
    /// A split is up to this much further along, which keeps it as far from the other end.
    const SPLIT_FRACTION_RANGE: f32 = 0.44;

    fn containing(uv: Vec2) -> Self {
        let mut panel = Self { min: Vec2::ZERO, max: Vec2::ONE, id: 1 };
        while panel.is_split() {
            panel.shrink_to_part_containing(uv);
        }
        panel
    }

    fn is_split(&self) -> bool {
        let depth = self.id.ilog2();
        let wins_roll = hash01(self.id + Self::SPLIT_CHANCE_SALT) < Self::SPLIT_CHANCE;
        depth < Self::MIN_DEPTH || (depth < Self::MAX_DEPTH && wins_roll)
    }

    fn shrink_to_part_containing(&mut self, uv: Vec2) {
        let size = self.max - self.min;
        let longer_axis = if size.y > size.x { 1 } else { 0 };
        let fraction = Self::MIN_SPLIT_FRACTION + Self::SPLIT_FRACTION_RANGE * hash01(self.id);
        let split = self.min[longer_axis] + size[longer_axis] * fraction;
        if uv[longer_axis] < split {
            self.max[longer_axis] = split;
            self.id *= 2;
        } else {
            self.min[longer_axis] = split;
            self.id = self.id * 2 + 1;
        }
    }
}
