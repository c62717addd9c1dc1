//! Generates tiling value noise, and the noise texture that shaders read.

use glam::Vec2;

use super::FloatImage;
use crate::view::hash01;

/// The weights of the three octaves of fractal noise, from the coarsest. They add up to 1.
const OCTAVE_WEIGHTS: [f32; 3] = [0.55, 0.3, 0.15];
/// Each noise pattern reserves this many seeds for its octaves, so that no two patterns share one.
const SEEDS_PER_PATTERN: u32 = 4;

/// A pattern of fractal noise that tiles seamlessly.
#[derive(Clone, Copy)]
pub struct FractalNoise {
    /// How many cells the coarsest octave has across the tile. Each later octave has twice as many.
    pub cells: u32,
    pub seed: u32,
}

impl FractalNoise {
    /// Returns a value from 0 to 1. `uv` runs from 0 to 1 across the tile.
    pub fn sample(self, uv: Vec2) -> f32 {
        let mut sum = 0.0;
        for (octave, weight) in (0..).zip(OCTAVE_WEIGHTS) {
            let seed = self.seed * SEEDS_PER_PATTERN + octave;
            sum += value_noise(uv, self.cells << octave, seed) * weight;
        }
        sum
    }
}

/// Returns the noise texture. Its red channel, which objects dissolve by, has every value equally
/// often. Green and blue are plain fractal noise, and alpha is 1.
pub(super) fn generate() -> FloatImage {
    let red = FractalNoise { cells: 9, seed: 1 };
    let green = FractalNoise { cells: 4, seed: 2 };
    let blue = FractalNoise { cells: 8, seed: 3 };
    let mut image =
        FloatImage::tile_from_fn(|uv| [red.sample(uv), green.sample(uv), blue.sample(uv), 1.0]);
    equalize_red(&mut image);
    image
}

/// Replaces each red value by its rank, scaled to run from 0 to 1. A dissolve threshold of 0.3 then
/// removes 30% of a surface, whereas raw noise would be bunched around 0.5.
fn equalize_red(image: &mut FloatImage) {
    let mut reds: Vec<&mut f32> = image.texels.iter_mut().map(|[red, ..]| red).collect();
    reds.sort_by(|a, b| a.total_cmp(b));
    let last_rank = reds.len() - 1;
    for (rank, red) in reds.into_iter().enumerate() {
        *red = rank as f32 / last_rank as f32;
    }
}

/// Interpolates smoothly between random values from 0 to 1 at the corners of a grid, which has
/// `cells` cells each way and wraps round at the edges of the tile.
fn value_noise(uv: Vec2, cells: u32, seed: u32) -> f32 {
    let grid_position = uv * cells as f32;
    let cell = grid_position.floor().as_uvec2();
    let t = grid_position.fract();
    let smoothstep = t * t * (3.0 - 2.0 * t);

    let corner_value = |step_x: u32, step_y: u32| {
        let x = (cell.x + step_x) % cells;
        let y = (cell.y + step_y) % cells;
        // The key has a byte for each coordinate, and the seed above them.
        hash01(x + (y << 8) + (seed << 16))
    };
    let lerp = |from: f32, to: f32, t: f32| from + (to - from) * t;
    let row_value = |step_y| lerp(corner_value(0, step_y), corner_value(1, step_y), smoothstep.x);
    lerp(row_value(0), row_value(1), smoothstep.y)
}
