//! The textures that passes draw into, and where a finished frame goes.

use glam::{Mat4, UVec2, Vec2};
use image::RgbImage;
use macroquad::camera::{Camera, set_camera, set_default_camera};
use macroquad::material::gl_use_default_material;
use macroquad::texture::{
    FilterMode, RenderPass, RenderTarget, RenderTargetParams, render_target_ex,
};

use super::Quality;

pub struct RenderTargets {
    output_size: UVec2,
    quality: Quality,
    pub scene: RenderTarget,
    pub shadows: Option<RenderTarget>,
    /// The finished frame, where it is smaller than the output.
    pub composite: Option<RenderTarget>,
    /// The copy that glass reads.
    pub backdrop: RenderTarget,
    /// Each half the size of the one before.
    pub bloom: Vec<RenderTarget>,
    /// The finished bloom, large enough to be read without filtering.
    pub glow: RenderTarget,
}

impl RenderTargets {
    pub fn new(output_size: UVec2, quality: Quality) -> Self {
        let size = quality.scene_size(output_size);
        // The chain ends near 20 rows, so that the glow is as wide at any resolution.
        let first = if size.y > 300 { size / 4 } else { size / 2 };
        let sizes = std::iter::successors(Some(first), |size| (size.y >= 36).then(|| *size / 2));
        let glow = new_target(size / 2, false);
        glow.texture.set_filter(FilterMode::Nearest);
        Self {
            output_size,
            quality,
            scene: new_target(size, true),
            shadows: quality.shadow_size().map(|side| new_target(UVec2::splat(side), true)),
            composite: (size != output_size).then(|| new_target(size, false)),
            backdrop: new_target(size / 2, false),
            bloom: sizes.map(|size| new_target(size, false)).collect(),
            glow,
        }
    }

    pub fn matches(&self, output_size: UVec2, quality: Quality) -> bool {
        (self.output_size, self.quality) == (output_size, quality)
    }
}

fn new_target(size: UVec2, depth: bool) -> RenderTarget {
    // A sample count of 1 would still resolve after every draw call.
    render_target_ex(size.x.max(1), size.y.max(1), RenderTargetParams { sample_count: 0, depth })
}

pub enum Output {
    Window,
    /// The window, less this many pixels at its left, right, top and bottom.
    Inset([u32; 4]),
    Offscreen(RenderTarget),
}

impl Output {
    pub fn offscreen(size: UVec2) -> Self {
        Self::Offscreen(new_target(size, false))
    }

    /// In pixels.
    pub fn size(&self) -> UVec2 {
        let window = || Vec2::from(macroquad::miniquad::window::screen_size()).as_uvec2();
        match self {
            Self::Window => window(),
            Self::Inset([left, right, top, bottom]) => {
                window().saturating_sub(UVec2::new(left + right, top + bottom))
            }
            Self::Offscreen(target) => target.texture.size().as_uvec2(),
        }
        .max(UVec2::ONE)
    }

    pub fn aspect(&self) -> f32 {
        self.size().x as f32 / self.size().y as f32
    }

    /// What has been drawn, top row first.
    pub fn read_pixels(&self) -> RgbImage {
        flush();
        let pixels = match self {
            Self::Window | Self::Inset(_) => macroquad::texture::get_screen_data(),
            Self::Offscreen(target) => target.texture.get_texture_data(),
        };
        let (width, height) = (u32::from(pixels.width), u32::from(pixels.height));
        RgbImage::from_fn(width, height, |x, y| {
            let [red, green, blue, _] =
                pixels.get_image_data()[((height - 1 - y) * width + x) as usize];
            [red, green, blue].into()
        })
    }

    /// Draws in clip space into `share` of the width, from the right, until the next [`flush`].
    pub(super) fn aim_at_share(&self, share: f32) {
        self.bind(Mat4::IDENTITY);
        let margin = if let Self::Inset([left, ..]) = self { *left } else { 0 };
        let left = margin as f32 + self.size().x as f32 * (1.0 - share);
        clip((share < 1.0).then_some((left.round() as i32, 0, i16::MAX.into(), i16::MAX.into())));
    }

    pub(super) fn bind(&self, matrix: Mat4) {
        match self {
            Self::Window => set_camera(&Aim { pass: None, matrix, viewport: None }),
            Self::Inset([left, .., bottom]) => {
                let size = self.size().as_ivec2();
                set_camera(&Aim {
                    pass: None,
                    matrix,
                    viewport: Some((*left as i32, *bottom as i32, size.x, size.y)),
                });
            }
            Self::Offscreen(target) => bind_target(target, matrix),
        }
    }
}

/// Sends what is queued, and draws into `target` from here on.
pub fn bind_target(target: &RenderTarget, matrix: Mat4) {
    set_camera(&Aim { pass: Some(target.render_pass.clone()), matrix, viewport: None });
}

/// Sends what is queued, and goes on drawing into the same target.
pub fn send_queued() {
    // SAFETY: this is the window's thread, and the borrow ends before macroquad is called again.
    unsafe { macroquad::window::get_internal_gl() }.flush();
}

/// Sends what is queued. A material can be dropped safely after this, and not before.
pub fn flush() {
    gl_use_default_material();
    set_default_camera();
    clip(None);
}

fn clip(rectangle: Option<(i32, i32, i32, i32)>) {
    // SAFETY: this is the window's thread, and the borrow ends before macroquad is called again.
    unsafe { macroquad::window::get_internal_gl() }.quad_gl.scissor(rectangle);
}

struct Aim {
    pass: Option<RenderPass>,
    matrix: Mat4,
    viewport: Option<(i32, i32, i32, i32)>,
}

impl Camera for Aim {
    fn matrix(&self) -> Mat4 {
        self.matrix
    }

    /// Each material has its own depth state.
    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<RenderPass> {
        self.pass.clone()
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        self.viewport
    }
}
