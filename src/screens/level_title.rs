//! Draws a level's title: large words high in the frame, over a rule and a subtitle.

use glam::vec2;

use super::style::*;
use crate::render::{Canvas, TextStyle};
use crate::view::{Title, smoothstep};

const CENTER_Y: f32 = 168.0;
const MAX_WIDTH: f32 = 1000.0;
/// The letters close up, and the rule opens, over this long.
const ARRIVAL_SECONDS: f32 = 0.7;

/// `y_offset` moves the title down, to clear a taller HUD.
pub fn draw(canvas: &mut Canvas<'_>, title: &Title<'_>, y_offset: f32) {
    let Title { text, subtitle, opacity, seconds } = *title;
    let max_width = MAX_WIDTH.min(canvas.size().x - 2.0 * MARGIN);
    let center = vec2(canvas.size().x / 2.0, CENTER_Y + y_offset);
    let arrival = smoothstep(-ARRIVAL_SECONDS, ARRIVAL_SECONDS, seconds) * 2.0 - 1.0;

    let tracking = 0.12 + 0.5 * (1.0 - arrival);
    let size = (max_width / 14.0).min(54.0);
    let heading = TextStyle { tracking, ..heading_style(size, faded(ICE, opacity)) };
    canvas.text_fitted(
        &text.to_uppercase(),
        center - vec2(0.0, 6.0),
        heading.centered(),
        max_width,
    );

    let rule_size = vec2(max_width * arrival, 2.0);
    draw_faded_line(canvas, center + vec2(0.0, 32.0), rule_size, faded(PINK, opacity));
    if let Some(subtitle) = subtitle {
        let center = center + vec2(0.0, 50.0);
        draw_faded_line(
            canvas,
            center,
            vec2(1.5 * rule_size.x, 34.0),
            faded(NIGHT, 0.85 * opacity),
        );
        let style = label_style(17.0, faded(WHITE, opacity * arrival)).centered();
        if canvas.is_small() {
            canvas.text_wrapped(subtitle, center + vec2(0.0, 8.0), style, max_width);
        } else {
            canvas.text_fitted(&subtitle.to_uppercase(), center, style, max_width);
        }
    }
}
