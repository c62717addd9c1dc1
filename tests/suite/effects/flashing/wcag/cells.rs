//! Divides a frame into a grid of cells, and counts cells in rectangles of that grid.
//!
//! A list with one entry for each cell goes row by row, and "a cell" is an index into such a list.

use std::ops::Range;

use glam::Vec3;
use image::RgbImage;

/// The number of cells across and down a frame. The standard takes a screen to be 30° wide, so a
/// cell is about 0.2° wide.
pub const COLUMNS: usize = 160;
pub const ROWS: usize = 90;
pub const CELL_COUNT: usize = COLUMNS * ROWS;

/// Converts one 8-bit sRGB channel to linear light, from 0 to 1.
pub fn srgb_to_linear(channel: u8) -> f32 {
    match f32::from(channel) / 255.0 {
        srgb if srgb <= 0.04045 => srgb / 12.92,
        srgb => ((srgb + 0.055) / 1.055).powf(2.4),
    }
}

/// The average colour of each cell in linear light.
pub fn cell_colors(frame: &RgbImage) -> Vec<Vec3> {
    let cell_size = frame.width() as usize / COLUMNS;
    assert_eq!(
        frame.dimensions(),
        ((COLUMNS * cell_size) as u32, (ROWS * cell_size) as u32),
        "a frame must be a whole multiple of {COLUMNS}×{ROWS}"
    );
    let to_linear: Vec<f32> = (0..=u8::MAX).map(srgb_to_linear).collect();
    let pixels_per_cell = (cell_size * cell_size) as f32;

    let mut cells = vec![Vec3::ZERO; CELL_COUNT];
    for (x, y, pixel) in frame.enumerate_pixels() {
        let color = Vec3::from(pixel.0.map(|channel| to_linear[usize::from(channel)]));
        let cell = y as usize / cell_size * COLUMNS + x as usize / cell_size;
        cells[cell] += color / pixels_per_cell;
    }
    cells
}

/// A summed-area table, which counts the marked cells in any rectangle in constant time.
pub struct MarkedCells {
    /// `sums[y][x]` is the number of marked cells above row `y` and to the left of column `x`.
    sums: Vec<[u32; COLUMNS + 1]>,
}

impl MarkedCells {
    pub fn new(is_marked: impl Fn(usize) -> bool) -> Self {
        let mut sums = vec![[0; COLUMNS + 1]; ROWS + 1];
        for y in 0..ROWS {
            let mut marked_in_row = 0;
            for x in 0..COLUMNS {
                marked_in_row += u32::from(is_marked(y * COLUMNS + x));
                sums[y + 1][x + 1] = sums[y][x + 1] + marked_in_row;
            }
        }
        Self { sums }
    }

    pub fn total(&self) -> u32 {
        self.sums[ROWS][COLUMNS]
    }

    pub fn count_in(&self, columns: Range<usize>, rows: Range<usize>) -> u32 {
        let count_above = |y: usize| self.sums[y][columns.end] - self.sums[y][columns.start];
        count_above(rows.end) - count_above(rows.start)
    }
}
