//! Draws the on-screen stick and buttons of a touch screen, and works out how much to enlarge
//! menus so that a finger can hit their rows.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};

use super::style::*;
use super::window_canvas;
use crate::controls::{
    Button, Controls, InputAction, InputDevice, TOUCH_STICK_RADIUS, TouchLayout,
};
use crate::render::{Canvas, TextStyle};

/// How many of the screen's points a canvas unit should cover. It makes a menu row 32 points high.
const POINTS_PER_CANVAS_UNIT: f32 = 0.8;
/// The canvas that a menu needs on a wide screen, where its card is beside it.
const MIN_LANDSCAPE_CANVAS: Vec2 = vec2(900.0, 480.0);
/// The canvas that a menu needs on a tall screen, where its card is below it.
const MIN_PORTRAIT_CANVAS: Vec2 = vec2(540.0, 1060.0);
/// The radius of the stick's knob, as a fraction of the radius of its base.
const STICK_KNOB_FRACTION: f32 = 0.42;

/// Two line segments, each given by its ends, in points from a button's centre.
type Icon = [[Vec2; 2]; 2];
const PAUSE_ICON: Icon = [[vec2(-4.0, -7.0), vec2(-4.0, 7.0)], [vec2(4.0, -7.0), vec2(4.0, 7.0)]];
const CLOSE_ICON: Icon = [[vec2(-6.0, -6.0), vec2(6.0, 6.0)], [vec2(6.0, -6.0), vec2(-6.0, 6.0)]];

/// The zoom at which to draw menus and notices. It is 1 unless a small touch screen is in use, and
/// is never so large that a menu would not fit.
pub fn magnification(controls: &Controls) -> f32 {
    if controls.active_device() != InputDevice::Touch {
        return 1.0;
    }
    let size = window_canvas::size();
    let needed_size = if size.x < size.y { MIN_PORTRAIT_CANVAS } else { MIN_LANDSCAPE_CANVAS };
    let max_zoom = (size / needed_size).min_element();
    let ideal_zoom = POINTS_PER_CANVAS_UNIT * size.y / controls.touch_screen.size.y;
    ideal_zoom.min(max_zoom).max(1.0)
}

pub fn draw(canvas: &mut Canvas<'_>, controls: &Controls) {
    let screen = controls.touch_screen;
    // The touch controls are laid out in points, so this zoom makes a canvas unit one point.
    canvas.with_zoom(canvas.size().y / screen.size.y, |canvas| {
        for button in screen.buttons() {
            let is_held = controls.is_held(Button::Touch(button.action));
            draw_disc(canvas, button.center, button.radius, button_color(button.action), is_held);

            if button.action == InputAction::Pause {
                // Outside a flight, the pause button goes back.
                let is_flying = screen.layout == TouchLayout::Flight;
                for [from, to] in if is_flying { PAUSE_ICON } else { CLOSE_ICON } {
                    canvas.line(button.center + from, button.center + to, 3.0, WHITE);
                }
            } else {
                let style = TextStyle { skew: SLANT, ..TextStyle::new(button.radius * 0.3, WHITE) };
                canvas.text(&Button::Touch(button.action).label(), button.center, style.centered());
            }
        }
        if screen.layout == TouchLayout::Flight {
            draw_stick(canvas, controls);
        }
    });
}

fn button_color(action: InputAction) -> Vec4 {
    match action {
        InputAction::Fire => PINK,
        InputAction::Swap => ICE,
        InputAction::Volley => EMBER,
        _ => MUTED,
    }
}

fn draw_stick(canvas: &mut Canvas<'_>, controls: &Controls) {
    let rest_position = controls.touch_screen.stick_rest_position();
    let held_stick = controls.touch_stick();
    let (base, knob) = held_stick.unwrap_or((rest_position, rest_position));
    draw_disc(canvas, base, TOUCH_STICK_RADIUS, MUTED, false);
    draw_disc(canvas, knob, TOUCH_STICK_RADIUS * STICK_KNOB_FRACTION, WHITE, held_stick.is_some());
}

/// Draws a ring of `color`, which is dark inside unless it is held.
fn draw_disc(canvas: &mut Canvas<'_>, center: Vec2, radius: f32, color: Vec4, is_held: bool) {
    const SIDES: usize = 32;
    let corners: [Vec2; SIDES] = std::array::from_fn(|corner| {
        center + Vec2::from_angle(TAU * corner as f32 / SIDES as f32) * radius
    });
    canvas.polygon(&corners, if is_held { faded(color, 0.55) } else { faded(NIGHT, 0.45) });
    canvas.outline(&corners, 1.5, faded(color, 0.85));
}
