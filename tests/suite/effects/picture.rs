//! Measures the colours in a rendered picture.
//!
//! A position runs from (0, 0) at the picture's top left to (1, 1) at its bottom right. A colour is
//! a `Vec3` whose x, y and z are red, green and blue, each from 0 to 1.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2, vec3};
use image::RgbImage;

/// Colours count as equal if no channel differs by more than this, which is two 8-bit steps.
pub const ROUNDING_TOLERANCE: f32 = 2.01 / 255.0;
/// The middle of the picture, where most exhibits have their main object.
pub const CENTER: Vec2 = vec2(0.5, 0.5);

pub const BLACK: Vec3 = Vec3::ZERO;
pub const WHITE: Vec3 = Vec3::ONE;
pub const RED: Vec3 = Vec3::X;
pub const GREEN: Vec3 = Vec3::Y;
pub const BLUE: Vec3 = Vec3::Z;
/// The `glow` colour of the ice team's palette in `assets/palettes.toml`.
pub const ICE_GLOW: Vec3 = vec3(0.0, 229.0 / 255.0, 1.0);
/// The `glow` colour of the ember team's palette.
pub const EMBER_GLOW: Vec3 = vec3(1.0, 159.0 / 255.0, 28.0 / 255.0);

/// The radius of the sphere in the `fresnel` exhibit, as a fraction of the picture's height.
const SPHERE_RADIUS: f32 = 0.235;
/// How much red, green and blue each add to brightness, according to Rec. 601.
const LUMA_WEIGHTS: Vec3 = vec3(0.299, 0.587, 0.114);

/// A rendered frame or a screenshot.
#[derive(PartialEq)]
pub struct Picture(pub RgbImage);

impl Picture {
    /// The width and height in pixels.
    pub fn size(&self) -> Vec2 {
        vec2(self.0.width() as f32, self.0.height() as f32)
    }

    pub fn pixel(&self, column: u32, row: u32) -> Vec3 {
        Vec3::from(self.0.get_pixel(column, row).0.map(f32::from)) / 255.0
    }

    pub fn color_at(&self, position: Vec2) -> Vec3 {
        let pixel = (position * self.size()).as_uvec2();
        self.pixel(pixel.x, pixel.y)
    }

    /// The colour at a point of the sphere that many exhibits have in the middle. `offset` is
    /// measured right and down from its centre, in units of [`SPHERE_RADIUS`]. Some exhibits have a
    /// smaller sphere than that, so their tests keep `offset` well under 1.
    pub fn color_on_sphere(&self, offset: Vec2) -> Vec3 {
        self.color_at(CENTER + offset * SPHERE_RADIUS * self.size().y / self.size())
    }

    /// The centre of every pixel, row by row from the top.
    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.0.enumerate_pixels().map(|(x, y, _)| (vec2(x as f32, y as f32) + 0.5) / self.size())
    }

    /// The positions of the pixels whose colour satisfies `predicate`.
    pub fn positions_where(&self, predicate: impl Fn(Vec3) -> bool) -> Vec<Vec2> {
        self.positions().filter(|position| predicate(self.color_at(*position))).collect()
    }

    /// The positions of the pixels in a rectangle.
    pub fn positions_within(&self, x_range: Range<f32>, y_range: Range<f32>) -> Vec<Vec2> {
        self.positions()
            .filter(|position| x_range.contains(&position.x) && y_range.contains(&position.y))
            .collect()
    }

    /// The positions at which the two pictures differ by more than [`ROUNDING_TOLERANCE`].
    pub fn differing_positions(&self, other: &Self) -> Vec<Vec2> {
        self.positions()
            .filter(|position| !is_near(self.color_at(*position), other.color_at(*position)))
            .collect()
    }

    /// The fraction of `positions` at which the two pictures have exactly the same colour.
    pub fn equal_fraction(&self, other: &Self, positions: &[Vec2]) -> f32 {
        fraction_where(positions, |position| self.color_at(position) == other.color_at(position))
    }

    pub fn mean_color(&self, positions: &[Vec2]) -> Vec3 {
        let sum: Vec3 = positions.iter().map(|position| self.color_at(*position)).sum();
        sum / positions.len() as f32
    }

    /// The mean difference in brightness between each of `positions` and the next pixel in
    /// `direction`. It is high for fine detail, and low for a blurred or plain area.
    pub fn roughness(&self, positions: &[Vec2], direction: Vec2) -> f32 {
        let one_pixel = direction / self.size();
        mean(positions.iter().map(|&position| {
            luma(self.color_at(position + one_pixel) - self.color_at(position)).abs()
        }))
    }
}

/// Whether two colours are equal within [`ROUNDING_TOLERANCE`].
pub fn is_near(a: Vec3, b: Vec3) -> bool {
    a.abs_diff_eq(b, ROUNDING_TOLERANCE)
}

pub fn is_not_black(color: Vec3) -> bool {
    color != BLACK
}

/// The perceived brightness of a colour.
pub fn luma(color: Vec3) -> f32 {
    color.dot(LUMA_WEIGHTS)
}

pub fn mean(numbers: impl IntoIterator<Item = f32>) -> f32 {
    let numbers: Vec<f32> = numbers.into_iter().collect();
    numbers.iter().sum::<f32>() / numbers.len() as f32
}

/// The fraction of `positions` that satisfy `predicate`. If there are no positions it is NaN, so
/// that an assertion about an empty region fails.
pub fn fraction_where(positions: &[Vec2], predicate: impl Fn(Vec2) -> bool) -> f32 {
    mean(positions.iter().map(|position| f32::from(predicate(*position))))
}

pub fn centroid(positions: &[Vec2]) -> Vec2 {
    positions.iter().sum::<Vec2>() / positions.len() as f32
}
