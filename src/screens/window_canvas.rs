//! The window measured in canvas units, for handling input, when there is no [`Canvas`] to ask.

use glam::Vec2;

use crate::controls::Controls;
use crate::render::{Canvas, Output};

/// The size of a canvas that covers the window.
pub fn size() -> Vec2 {
    Canvas::size_for(Output::Window.size())
}

/// The position of the mouse, or of the last touch, from the canvas's top left corner.
pub fn pointer(controls: &Controls) -> Vec2 {
    // `Controls` gives it from -1 to 1 across the window.
    (controls.pointer() * 0.5 + 0.5) * size()
}
