//! The stick and the buttons of a touch screen, and how much larger things are drawn for fingers.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};

use super::style::*;
use crate::controls::{
    Button, Controls, InputAction, InputDevice, TOUCH_STICK_RADIUS, TouchLayout,
};
use crate::render::{Canvas, Output, TextStyle};

/// A menu's row is then 32 points high.
const POINTS_PER_UNIT: f32 = 0.8;
/// What menus need of the canvas: with a card beside them, and with one below.
const LEAST_WIDE: Vec2 = vec2(900.0, 480.0);
const LEAST_UPRIGHT: Vec2 = vec2(540.0, 1060.0);

/// It is 1 unless the screen is small and a finger is in use.
pub fn magnification(controls: &Controls) -> f32 {
    if controls.active_device() != InputDevice::Touch {
        return 1.0;
    }
    let size = Canvas::size_for(Output::Window.size());
    let room = size / if size.x < size.y { LEAST_UPRIGHT } else { LEAST_WIDE };
    (POINTS_PER_UNIT * size.y / controls.touch_screen.size.y).min(room.min_element()).max(1.0)
}

pub fn draw(canvas: &mut Canvas<'_>, controls: &Controls) {
    let screen = controls.touch_screen;
    canvas.with_zoom(canvas.size().y / screen.size.y, |canvas| {
        for key in screen.buttons() {
            let color = match key.action {
                InputAction::Fire => PINK,
                InputAction::Swap => ICE,
                InputAction::Volley => EMBER,
                _ => MUTED,
            };
            disc(
                canvas,
                key.center,
                key.radius,
                color,
                controls.is_held(Button::Touch(key.action)),
            );
            let strokes = match (key.action, screen.layout) {
                (InputAction::Pause, TouchLayout::Flight) => {
                    [[-4.0, -7.0, -4.0, 7.0], [4.0, -7.0, 4.0, 7.0]]
                }
                (InputAction::Pause, _) => [[-6.0, -6.0, 6.0, 6.0], [6.0, -6.0, -6.0, 6.0]],
                (action, _) => {
                    let style =
                        TextStyle { skew: SLANT, ..TextStyle::new(key.radius * 0.3, WHITE) };
                    canvas.text(&Button::Touch(action).label(), key.center, style.centered());
                    continue;
                }
            };
            for [left, top, right, bottom] in strokes {
                canvas.line(
                    key.center + vec2(left, top),
                    key.center + vec2(right, bottom),
                    3.0,
                    WHITE,
                );
            }
        }
        if screen.layout == TouchLayout::Flight {
            let (center, thumb) = controls
                .touch_stick()
                .unwrap_or((screen.stick_rest_position(), screen.stick_rest_position()));
            disc(canvas, center, TOUCH_STICK_RADIUS, MUTED, false);
            disc(canvas, thumb, TOUCH_STICK_RADIUS * 0.42, WHITE, controls.touch_stick().is_some());
        }
    });
}

fn disc(canvas: &mut Canvas<'_>, center: Vec2, radius: f32, color: Vec4, is_held: bool) {
    const SIDES: usize = 32;
    let rim: [Vec2; SIDES] = std::array::from_fn(|corner| {
        center + Vec2::from_angle(TAU * corner as f32 / SIDES as f32) * radius
    });
    canvas.polygon(&rim, if is_held { faded(color, 0.55) } else { faded(NIGHT, 0.45) });
    canvas.outline(&rim, 1.5, faded(color, 0.85));
}
