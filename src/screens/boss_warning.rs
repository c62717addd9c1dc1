//! Draws the banner that warns of a boss. It is high in the frame, clear of anything still to be
//! flown through.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::colors::DANGER;
use super::style::*;
use crate::render::{Canvas, TextStyle};
use crate::view::BossWarning;

const CENTER_Y: f32 = 156.0;
const SIZE: Vec2 = vec2(980.0, 92.0);
const MAX_NAME_WIDTH: f32 = 520.0;
/// The word pulses at this rate, which is far below the flash limit.
const PULSES_PER_SECOND: f32 = 1.0;

const STRIPE_SIZE: Vec2 = vec2(20.0, 7.0);
const STRIPE_SPACING: f32 = 34.0;
const STRIPES_PER_SECOND: f32 = 2.0;

/// `y_offset` moves the banner down, to clear a taller HUD.
pub fn draw(canvas: &mut Canvas<'_>, warning: &BossWarning<'_>, y_offset: f32) {
    let BossWarning { boss_name, opacity, seconds } = *warning;
    let center = vec2(canvas.size().x / 2.0, CENTER_Y + y_offset);
    // The banner opens from a line as it fades in.
    let size = SIZE * vec2(1.0, opacity);
    draw_faded_line(canvas, center, size * vec2(1.4, 1.0), faded(NIGHT, 0.95 * opacity));
    for side in [-1.0, 1.0] {
        let row_center = center + vec2(0.0, side * size.y / 2.0);
        draw_stripes(canvas, row_center, side * seconds * STRIPES_PER_SECOND, opacity);
    }

    let pulse = 0.85 + 0.15 * libm::cosf(TAU * PULSES_PER_SECOND * seconds);
    let heading =
        TextStyle { tracking: 0.3, ..heading_style(38.0, faded(DANGER, opacity * pulse)) };
    canvas.text("WARNING", center - vec2(0.0, 11.0), heading.centered());
    let label = label_style(14.0, faded(WHITE, opacity)).centered();
    canvas.text_fitted(&boss_name.to_uppercase(), center + vec2(0.0, 25.0), label, MAX_NAME_WIDTH);
}

/// Draws a row of hazard stripes that fades towards its ends, and has slid by `scroll` stripes.
fn draw_stripes(canvas: &mut Canvas<'_>, center: Vec2, scroll: f32, opacity: f32) {
    let half_width = SIZE.x / 2.0;
    let half_count = (half_width / STRIPE_SPACING).ceil() as i32;
    for index in -half_count..=half_count {
        let x = (index as f32 + scroll.rem_euclid(1.0)) * STRIPE_SPACING;
        let strength = (2.0 - 2.0 * x.abs() / half_width).clamp(0.0, 1.0);
        let stripe = slanted_rect(center + vec2(x, 0.0), STRIPE_SIZE);
        canvas.polygon(&stripe, faded(DANGER, strength * opacity));
    }
}
