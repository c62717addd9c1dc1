//! The text styles and small widgets that the HUD and the menus are drawn with.
//!
//! Positions and sizes are in canvas units, with y pointing down.

use glam::{Vec2, Vec3, Vec4, vec2};

pub use super::colors::{EMBER, ICE, MUTED, NIGHT, PINK, WHITE};
pub use crate::content::reader::format_thousands;
use crate::render::{Align, Canvas, TextStyle};

/// Slanted text and shapes lean to the right by this much for each unit of height.
pub const SLANT: f32 = 0.22;
/// The gap that is left at the sides of the window.
pub const MARGIN: f32 = 34.0;

/// Returns `color` with its alpha multiplied by `opacity`.
pub fn faded(color: Vec4, opacity: f32) -> Vec4 {
    color * Vec3::ONE.extend(opacity)
}

/// Upright, widely spaced text, for short labels in capitals.
pub fn label_style(size: f32, color: Vec4) -> TextStyle {
    TextStyle { tracking: 0.2, ..TextStyle::new(size, color) }
}

/// Slanted text that shades from white at the top to `color` at the baseline.
pub fn heading_style(size: f32, color: Vec4) -> TextStyle {
    TextStyle { colors: [faded(WHITE, color.w), color], skew: SLANT, ..TextStyle::new(size, color) }
}

/// The corners of a rectangle that leans by [`SLANT`].
pub fn slanted_rect(center: Vec2, size: Vec2) -> [Vec2; 4] {
    [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)].map(|corner| {
        let offset = corner * size / 2.0;
        center + vec2(offset.x - offset.y * SLANT, offset.y)
    })
}

/// Draws a slanted progress bar, filled from the left by `fraction`, from 0 to 1.
pub fn draw_meter(canvas: &mut Canvas<'_>, center: Vec2, size: Vec2, fraction: f32, color: Vec4) {
    const BORDER_WIDTH: f32 = 2.0;
    canvas.polygon(&slanted_rect(center, size + 2.0 * BORDER_WIDTH), faded(NIGHT, 0.6));
    canvas.polygon(&slanted_rect(center, size), faded(color, 0.22));
    if fraction > 0.0 {
        let filled_width = size.x * fraction.min(1.0);
        let filled_center = center - vec2(size.x - filled_width, 0.0) / 2.0;
        canvas.polygon(&slanted_rect(filled_center, vec2(filled_width, size.y)), color);
    }
}

/// Draws a horizontal band that fades out towards both ends.
pub fn draw_faded_line(canvas: &mut Canvas<'_>, center: Vec2, size: Vec2, color: Vec4) {
    let transparent = faded(color, 0.0);
    let half_width = vec2(size.x / 2.0, 0.0);
    let half_height = vec2(0.0, size.y / 2.0);
    for end in [center - half_width, center + half_width] {
        canvas.quad([
            (center - half_height, color),
            (end - half_height, transparent),
            (end + half_height, transparent),
            (center + half_height, color),
        ]);
    }
}

/// Darkens everything that has been drawn so far. An `opacity` of 1 hides it.
pub fn dim_screen(canvas: &mut Canvas<'_>, opacity: f32) {
    canvas.gradient_rect(Vec2::ZERO, canvas.size(), [faded(NIGHT, opacity); 2]);
}

/// Covers the window with a dusk sky, for a screen that has no scene behind it.
pub fn draw_night_sky(canvas: &mut Canvas<'_>) {
    canvas.gradient_rect(Vec2::ZERO, canvas.size(), [NIGHT, NIGHT.lerp(PINK, 0.2)]);
}

/// Draws an upright rectangle that blends from its left colour to its right one.
pub fn draw_horizontal_gradient(
    canvas: &mut Canvas<'_>,
    top_left: Vec2,
    bottom_right: Vec2,
    [left_color, right_color]: [Vec4; 2],
) {
    canvas.quad([
        (top_left, left_color),
        (vec2(bottom_right.x, top_left.y), right_color),
        (bottom_right, right_color),
        (vec2(top_left.x, bottom_right.y), left_color),
    ]);
}

/// The width of the frame that [`draw_keycap`] draws around `key`.
pub fn keycap_width(canvas: &mut Canvas<'_>, key: &str, text_size: f32) -> f32 {
    const PADDING_EMS: f32 = 1.4;
    canvas.text_width(key, TextStyle::new(text_size, WHITE)) + text_size * PADDING_EMS
}

/// Draws the name of a key or a button in a frame whose left edge is centred on `left`.
pub fn draw_keycap(canvas: &mut Canvas<'_>, key: &str, left: Vec2, text_size: f32, opacity: f32) {
    const HEIGHT_EMS: f32 = 1.85;
    let width = keycap_width(canvas, key, text_size);
    let center = left + vec2(width / 2.0, 0.0);
    let frame = slanted_rect(center, vec2(width, text_size * HEIGHT_EMS));
    canvas.polygon(&frame, faded(NIGHT, 0.8 * opacity));
    canvas.outline(&frame, 1.2, faded(PINK, 0.9 * opacity));
    canvas.text(key, center, TextStyle::new(text_size, faded(WHITE, opacity)).centered());
}

/// Draws a row of keycaps, each followed by what it does. An entry is `(key, description)`, and
/// `align` says which part of the row is at `anchor`.
pub fn draw_key_legend(
    canvas: &mut Canvas<'_>,
    anchor: Vec2,
    align: Align,
    entries: &[(&str, &str)],
) {
    const KEY_TEXT_SIZE: f32 = 13.0;
    const GAP_AFTER_KEY: f32 = 10.0;
    const GAP_BETWEEN_ENTRIES: f32 = 26.0;

    let style = label_style(11.0, MUTED);
    let mut widths = Vec::new();
    for (key, description) in entries {
        widths.push([
            keycap_width(canvas, key, KEY_TEXT_SIZE),
            canvas.text_width(description, style) + (GAP_AFTER_KEY + GAP_BETWEEN_ENTRIES),
        ]);
    }
    let total_width = widths.iter().flatten().sum::<f32>() - GAP_BETWEEN_ENTRIES;

    let mut position = anchor;
    position.x -= match align {
        Align::Left => 0.0,
        Align::Center => total_width / 2.0,
        Align::Right => total_width,
    };
    for ((key, description), [key_width, description_width]) in entries.iter().zip(widths) {
        draw_keycap(canvas, key, position, KEY_TEXT_SIZE, 1.0);
        canvas.text(description, position + vec2(key_width + GAP_AFTER_KEY, 0.0), style);
        position.x += key_width + description_width;
    }
}

/// Formats a duration as minutes and seconds, as in "2:05".
pub fn format_duration(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
