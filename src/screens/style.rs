//! The interface's colours and recurring shapes.

use glam::{Vec2, Vec3, Vec4, vec2, vec4};

use crate::render::{Align, Canvas, TextStyle};

pub const WHITE: Vec4 = vec4(0.97, 0.95, 1.0, 1.0);
pub const MUTED: Vec4 = vec4(0.76, 0.68, 0.92, 1.0);
pub const PINK: Vec4 = vec4(1.0, 0.24, 0.78, 1.0);
pub const ICE: Vec4 = vec4(0.0, 0.9, 1.0, 1.0);
pub const EMBER: Vec4 = vec4(1.0, 0.62, 0.11, 1.0);
pub const NIGHT: Vec4 = vec4(0.025, 0.005, 0.08, 1.0);
/// Everything leans forward by this much for each unit of height.
pub const SLANT: f32 = 0.22;
pub const MARGIN: f32 = 34.0;
pub const CARD_WIDTH: f32 = 410.0;

pub fn faded(color: Vec4, opacity: f32) -> Vec4 {
    color * Vec3::ONE.extend(opacity)
}

pub fn label_style(size: f32, color: Vec4) -> TextStyle {
    TextStyle { tracking: 0.2, ..TextStyle::new(size, color) }
}

/// Large, leaning, and shading from white into `color`.
pub fn heading_style(size: f32, color: Vec4) -> TextStyle {
    TextStyle { colors: [faded(WHITE, color.w), color], skew: SLANT, ..TextStyle::new(size, color) }
}

/// A leaning rectangle.
pub fn slanted_rect(center: Vec2, size: Vec2) -> [Vec2; 4] {
    [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)].map(|corner| {
        let offset = corner * size / 2.0;
        center + vec2(offset.x - offset.y * SLANT, offset.y)
    })
}

/// A leaning bar that is filled from the left.
pub fn draw_meter(canvas: &mut Canvas<'_>, center: Vec2, size: Vec2, share: f32, color: Vec4) {
    canvas.polygon(&slanted_rect(center, size + 4.0), faded(NIGHT, 0.6));
    canvas.polygon(&slanted_rect(center, size), faded(color, 0.22));
    if share > 0.0 {
        let width = size.x * share.min(1.0);
        canvas.polygon(
            &slanted_rect(center - vec2(size.x - width, 0.0) / 2.0, vec2(width, size.y)),
            color,
        );
    }
}

/// A line that fades out towards both ends.
pub fn draw_faded_line(canvas: &mut Canvas<'_>, center: Vec2, size: Vec2, color: Vec4) {
    let (clear, rise) = (faded(color, 0.0), vec2(0.0, size.y / 2.0));
    for end in [center - vec2(size.x / 2.0, 0.0), center + vec2(size.x / 2.0, 0.0)] {
        canvas.quad([
            (center - rise, color),
            (end - rise, clear),
            (end + rise, clear),
            (center + rise, color),
        ]);
    }
}

pub fn dim_screen(canvas: &mut Canvas<'_>, opacity: f32) {
    canvas.gradient_rect(Vec2::ZERO, canvas.size(), [faded(NIGHT, opacity); 2]);
}

/// An upright rectangle that fades from its left colour to its right one.
pub fn draw_horizontal_gradient(
    canvas: &mut Canvas<'_>,
    from: Vec2,
    to: Vec2,
    [left, right]: [Vec4; 2],
) {
    canvas.quad([
        (from, left),
        (vec2(to.x, from.y), right),
        (to, right),
        (vec2(from.x, to.y), left),
    ]);
}

pub fn keycap_width(canvas: &mut Canvas<'_>, key: &str, size: f32) -> f32 {
    canvas.text_width(key, TextStyle::new(size, WHITE)) + size * 1.4
}

/// The name of a key or a button in a frame, with its left end at `at`.
pub fn draw_keycap(canvas: &mut Canvas<'_>, key: &str, at: Vec2, size: f32, opacity: f32) {
    let width = keycap_width(canvas, key, size);
    let center = at + vec2(width / 2.0, 0.0);
    canvas.polygon(&slanted_rect(center, vec2(width, size * 1.85)), faded(NIGHT, 0.8 * opacity));
    canvas.outline(
        &slanted_rect(center, vec2(width, size * 1.85)),
        1.2,
        faded(PINK, 0.9 * opacity),
    );
    canvas.text(key, center, TextStyle::new(size, faded(WHITE, opacity)).centered());
}

/// A row of keys and what they do.
pub fn draw_key_legend(
    canvas: &mut Canvas<'_>,
    mut at: Vec2,
    align: Align,
    entries: &[(&str, &str)],
) {
    let style = label_style(11.0, MUTED);
    let widths: Vec<[f32; 2]> = entries
        .iter()
        .map(|(key, text)| [keycap_width(canvas, key, 13.0), canvas.text_width(text, style) + 36.0])
        .collect();
    at.x -= (widths.iter().flatten().sum::<f32>() - 26.0) * f32::from(align as u8) / 2.0;
    for ((key, text), [key_width, text_width]) in entries.iter().zip(widths) {
        draw_keycap(canvas, key, at, 13.0, 1.0);
        canvas.text(text, at + vec2(key_width + 10.0, 0.0), style);
        at.x += key_width + text_width;
    }
}

/// With a comma between thousands.
pub fn format_thousands(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<&str> =
        digits.as_bytes().rchunks(3).rev().filter_map(|group| str::from_utf8(group).ok()).collect();
    groups.join(",")
}
