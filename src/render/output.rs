//! Where a finished frame goes: the window, a part of it, or an offscreen picture.

use glam::{UVec2, Vec2, ivec4};
use image::RgbImage;
use macroquad::texture::{FilterMode, get_screen_data};

use super::gpu::Surface;
use super::render_target::{RenderTarget, new_color_target};

pub enum Output {
    Window,
    /// The window without margins of this many pixels at its left, right, top and bottom.
    Inset([u32; 4]),
    Offscreen(RenderTarget),
}

impl Output {
    pub fn offscreen(size: UVec2) -> Self {
        Self::Offscreen(new_color_target(size, FilterMode::Linear))
    }

    /// The size in pixels, which is never zero.
    pub fn size(&self) -> UVec2 {
        let window_size = || Vec2::from(macroquad::miniquad::window::screen_size()).as_uvec2();
        let size = match self {
            Self::Window => window_size(),
            Self::Inset([left, right, top, bottom]) => {
                window_size().saturating_sub(UVec2::new(left + right, top + bottom))
            }
            Self::Offscreen(target) => target.texture.size().as_uvec2(),
        };
        size.max(UVec2::ONE)
    }

    /// The width divided by the height.
    pub fn aspect(&self) -> f32 {
        self.size().x as f32 / self.size().y as f32
    }

    /// Copies what has been drawn back from the GPU. This waits for the GPU to finish, so it is for
    /// commands that write pictures, and not for play.
    pub fn read_pixels(&self) -> RgbImage {
        let bottom_up = match self {
            Self::Window | Self::Inset(_) => get_screen_data(),
            Self::Offscreen(target) => target.texture.get_texture_data(),
        };
        let width = u32::from(bottom_up.width);
        let height = u32::from(bottom_up.height);
        RgbImage::from_fn(width, height, |x, y| {
            let index = (height - 1 - y) * width + x;
            let [red, green, blue, _] = bottom_up.get_image_data()[index as usize];
            [red, green, blue].into()
        })
    }

    /// The surface that covers this output, of which only `width_fraction` on the right is drawn.
    pub(super) fn surface(&self, width_fraction: f32) -> Surface {
        let size = self.size().as_ivec2();
        let whole = match self {
            Self::Window => Surface::default(),
            Self::Inset([left, .., bottom]) => Surface {
                viewport: Some(ivec4(*left as i32, *bottom as i32, size.x, size.y)),
                ..Surface::default()
            },
            Self::Offscreen(target) => target.into(),
        };
        let left_edge = whole.viewport.map_or(0, |viewport| viewport.x);
        let skipped_columns = (size.x as f32 * (1.0 - width_fraction)).round() as i32;
        Surface {
            first_column: (skipped_columns > 0).then_some(left_edge + skipped_columns),
            ..whole
        }
    }
}
