//! Draws the on-screen stick and buttons of a touch screen.

use std::f32::consts::TAU;

use glam::{Vec2, Vec4, vec2};

use super::style::*;
use crate::controls::{Button, Controls, InputAction, TOUCH_STICK_RADIUS, TouchLayout};
use crate::render::{Canvas, TextStyle};

/// The radius of the stick's knob, as a fraction of the radius of its base.
const STICK_KNOB_FRACTION: f32 = 0.42;

/// Two line segments, each given by its ends, in points from a button's centre.
type Icon = [[Vec2; 2]; 2];
const PAUSE_ICON: Icon = [[vec2(-4.0, -7.0), vec2(-4.0, 7.0)], [vec2(4.0, -7.0), vec2(4.0, 7.0)]];
const CLOSE_ICON: Icon = [[vec2(-6.0, -6.0), vec2(6.0, 6.0)], [vec2(6.0, -6.0), vec2(-6.0, 6.0)]];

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
