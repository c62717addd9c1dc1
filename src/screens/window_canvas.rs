//! How the user interface is scaled to the window, for drawing it and for handling input.
//!
//! On a desktop it grows and shrinks with the window. On a phone that would make it unreadable, so
//! there a unit of the canvas is one of the screen's points, and layouts adapt to the small canvas.

use glam::{Vec2, vec2};

use crate::controls::Controls;
use crate::platform::IS_BROWSER;
use crate::render::{Canvas, Output, Renderer};

/// On a phone, no text is smaller than this many points.
const MIN_TEXT_POINTS: f32 = 11.0;
/// The least that a phone's layouts need, in canvas units. In a smaller window they shrink too.
const MIN_HANDHELD_SIZE: Vec2 = vec2(320.0, 260.0);
/// A page in which a desktop's layouts would be shrunk by more than this is laid out as a phone is,
/// even before it has been touched.
const MAX_UNITS_PER_POINT: f32 = 1.7;

#[derive(Clone, Copy)]
pub struct WindowCanvas {
    pub size: Vec2,
    /// Whether rows and buttons have to suit a finger.
    pub is_handheld: bool,
    /// How many canvas units one of the screen's points covers.
    pub units_per_point: f32,
    zoom: f32,
}

impl WindowCanvas {
    pub fn current(controls: &Controls) -> Self {
        let pixels = Output::Window.size();
        let points = pixels.as_vec2() / macroquad::window::screen_dpi_scale();
        Self::new(Canvas::size_for(pixels), points, controls.has_touch_screen())
    }

    fn new(unzoomed_size: Vec2, points: Vec2, has_touch_screen: bool) -> Self {
        let units_per_point = unzoomed_size.y / points.y;
        let is_phone_sized =
            units_per_point > MAX_UNITS_PER_POINT && points.cmpge(MIN_HANDHELD_SIZE).all();
        let is_handheld = has_touch_screen || (IS_BROWSER && is_phone_sized);
        let max_zoom = (unzoomed_size / MIN_HANDHELD_SIZE).min_element();
        let zoom = if is_handheld { units_per_point.min(max_zoom).max(1.0) } else { 1.0 };
        let size = unzoomed_size / zoom;
        Self { size, is_handheld, units_per_point: units_per_point / zoom, zoom }
    }

    /// Draws over whatever is in the window, at this scale.
    pub fn draw(self, renderer: &mut Renderer, draw: impl FnOnce(&mut Canvas<'_>)) {
        renderer.draw_overlay(&Output::Window, |canvas| {
            canvas.with_zoom(self.zoom, |canvas| {
                if self.is_handheld {
                    canvas.set_min_text_size(MIN_TEXT_POINTS * self.units_per_point.min(1.0));
                }
                draw(canvas);
            });
        });
    }

    /// The position of the mouse, or of the last touch, from the canvas's top left corner.
    pub fn pointer(self, controls: &Controls) -> Vec2 {
        // `Controls` gives it from -1 to 1 across the window.
        (controls.pointer() * 0.5 + 0.5) * self.size
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_a_phone_a_unit_is_a_point_at_any_device_scale() {
        for points in [vec2(390.0, 664.0), vec2(844.0, 340.0), vec2(568.0, 270.0)] {
            for scale in [1.0, 3.0] {
                let unzoomed_size = Canvas::size_for((points * scale).as_uvec2());
                assert!(
                    WindowCanvas::new(unzoomed_size, points, true).size.distance(points) < 0.01
                );
                assert_eq!(WindowCanvas::new(unzoomed_size, points, false).size, unzoomed_size);
            }
        }
    }
}
