//! Takes pictures of exhibits and measures them.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2};
use image::RgbImage;

use crate::support::{Sandbox, VirtualDisplay, repository_root};

pub type CheckResult = Result<(), String>;

/// Two steps of an 8-bit channel.
pub const ROUNDING_TOLERANCE: f32 = 2.01 / 255.0;
/// The middle of the frame, where most exhibits have their subject.
pub const CENTER: Vec2 = vec2(0.5, 0.5);
/// Makes the ground black, so that whatever else is lit is the subject.
pub const BLACK_GROUND: &str = "grid.grid_color=0,0,0 grid.background_color=0,0,0";

pub struct Capture {
    pub desk: Sandbox,
    pub display: VirtualDisplay,
    options: String,
}

impl Capture {
    /// At this size `medium` draws every pixel and smooths none, so each is exactly what a shader
    /// wrote.
    pub fn new() -> Self {
        Self::with_options("--size 480x270 --quality medium")
    }

    pub fn with_options(options: &str) -> Self {
        let desk = Sandbox::new();
        std::fs::create_dir(desk.path("mod")).unwrap();
        Self { desk, display: VirtualDisplay::start(), options: format!("{options} --assets mod") }
    }

    /// Lays a copy of one of the game's files over it, with `from` changed to `to`.
    pub fn patch_asset(&self, file: &str, from: &str, to: &str) {
        let text = std::fs::read_to_string(repository_root().join(file)).unwrap();
        assert!(text.contains(from), "{file} has no `{from}`");
        self.desk.write(&format!("mod/{file}"), text.replace(from, to));
    }

    /// The bare exhibit at time 0. `settings` are NAME=VALUE, with spaces between.
    pub fn exhibit(&self, effect: &str, settings: &str) -> Picture {
        self.exhibit_at(0.0, effect, settings)
    }

    pub fn exhibit_at(&self, seconds: f32, effect: &str, settings: &str) -> Picture {
        let settings: String =
            settings.split_whitespace().map(|setting| format!(" --set '{setting}'")).collect();
        self.picture(&format!("gallery {effect} --bare --time {seconds}{settings}"))
    }

    pub fn picture(&self, line: &str) -> Picture {
        Picture(self.display.render_image(&self.desk, &format!("{line} {}", self.options)))
    }
}

/// Places run from 0 at the top left to 1 at the bottom right, and channels from 0 to 1.
#[derive(PartialEq)]
pub struct Picture(pub RgbImage);

impl Picture {
    pub fn size(&self) -> Vec2 {
        vec2(self.0.width() as f32, self.0.height() as f32)
    }

    pub fn pixel(&self, x: u32, y: u32) -> Vec3 {
        Vec3::from(self.0.get_pixel(x, y).0.map(f32::from)) / 255.0
    }

    pub fn color_at(&self, place: Vec2) -> Vec3 {
        let pixel = (place * self.size()).as_uvec2();
        self.pixel(pixel.x, pixel.y)
    }

    /// The middle of each pixel whose colour is `wanted`.
    pub fn positions_where(&self, wanted: impl Fn(Vec3) -> bool) -> Vec<Vec2> {
        self.positions().filter(|place| wanted(self.color_at(*place))).collect()
    }

    /// Where the two differ by more than rounding.
    pub fn differing_positions(&self, other: &Self) -> Vec<Vec2> {
        self.positions()
            .filter(|place| !is_near(self.color_at(*place), other.color_at(*place)))
            .collect()
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.0.enumerate_pixels().map(|(x, y, _)| (vec2(x as f32, y as f32) + 0.5) / self.size())
    }

    pub fn positions_within(&self, across: Range<f32>, down: Range<f32>) -> Vec<Vec2> {
        self.positions()
            .filter(|place| across.contains(&place.x) && down.contains(&place.y))
            .collect()
    }

    pub fn mean_color(&self, places: &[Vec2]) -> Vec3 {
        places.iter().map(|place| self.color_at(*place)).sum::<Vec3>() / places.len() as f32
    }

    /// The mean step in brightness to the next pixel in `direction`.
    pub fn roughness(&self, places: &[Vec2], direction: Vec2) -> f32 {
        mean(places.iter().map(|place| {
            luma(self.color_at(*place + direction / self.size()) - self.color_at(*place)).abs()
        }))
    }

    /// A point of the sphere of radius 2.9 in the middle of an exhibit. Its outline is 1 from its
    /// centre.
    pub fn color_on_sphere(&self, offset: Vec2) -> Vec3 {
        self.color_at(CENTER + offset * 0.235 * self.size().y / self.size())
    }
}

pub fn is_near(a: Vec3, b: Vec3) -> bool {
    a.abs_diff_eq(b, ROUNDING_TOLERANCE)
}

pub fn is_lit(color: Vec3) -> bool {
    color != Vec3::ZERO
}

pub fn luma(color: Vec3) -> f32 {
    color.dot(Vec3::new(0.299, 0.587, 0.114))
}

pub fn mean(numbers: impl IntoIterator<Item = f32>) -> f32 {
    let numbers: Vec<f32> = numbers.into_iter().collect();
    numbers.iter().sum::<f32>() / numbers.len() as f32
}

/// The share of `places` for which `holds`. Of no places it is NaN, which fails any comparison.
pub fn fraction_where(places: &[Vec2], holds: impl Fn(Vec2) -> bool) -> f32 {
    mean(places.iter().map(|place| f32::from(holds(*place))))
}

pub fn centroid(places: &[Vec2]) -> Vec2 {
    places.iter().sum::<Vec2>() / places.len() as f32
}
