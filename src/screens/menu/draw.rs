//! Draws a menu page: its title, rows, highlight and hint.

use glam::{Vec2, vec2};

use super::cursor::MenuCursor;
use super::layout::MenuLayout;
use super::{MenuPage, MenuRow};
use crate::controls::{InputDevice, Prompts};
use crate::render::{Align, Canvas, TextStyle};
use crate::screens::colors::LOGO_SHADOW;
use crate::screens::medal_list::draw_star;
use crate::screens::style::*;
use crate::view::smoothstep;

const LOGO_WIDTH: f32 = 600.0;
/// The most of a row's width that a value without arrows may take.
const MAX_VALUE_FRACTION: f32 = 0.52;
const HIGHLIGHT_HEIGHT: f32 = 34.0;
const MAX_HINT_LINES: usize = 3;
/// When a page opens, each row takes this long to slide and fade in.
const ROW_FADE_SECONDS: f32 = 0.14;
/// Each row starts to appear this long after the one above it.
const ROW_STAGGER_SECONDS: f32 = 0.015;
const ROW_SLIDE_DISTANCE: f32 = 18.0;

/// Draws all of a page but its card and its key legend.
pub fn draw_page(
    canvas: &mut Canvas<'_>,
    layout: MenuLayout,
    page: &MenuPage,
    cursor: MenuCursor,
    seconds_open: f32,
) {
    draw_background(canvas, layout);
    draw_title(canvas, layout, page);

    let first_row = cursor.scroll as usize;
    let rows = page.rows.iter().enumerate().skip(first_row).take(layout.visible_rows as usize + 2);
    canvas.with_clip(layout.rows_span(), |canvas| {
        draw_highlight(canvas, layout, cursor);
        for (index, row) in rows {
            let slot = index as f32 - cursor.scroll;
            let opacity =
                smoothstep(0.0, ROW_FADE_SECONDS, seconds_open - ROW_STAGGER_SECONDS * slot);
            let offset = vec2(-ROW_SLIDE_DISTANCE * (1.0 - opacity), layout.row_size.y * slot);
            draw_row(
                canvas,
                layout,
                layout.origin + offset,
                row,
                index == cursor.selected,
                opacity,
            );
        }
    });

    if page.rows.len() as f32 > layout.visible_rows {
        draw_scrollbar(canvas, layout, cursor.scroll, page.rows.len());
    }
    draw_hint(canvas, layout, &page.rows[cursor.selected].hint);
}

/// Darkens the scene behind the rows, with a gradient that fades out to their right.
fn draw_background(canvas: &mut Canvas<'_>, layout: MenuLayout) {
    // Each stop is an x coordinate and the opacity there.
    let stops = [
        (0.0, 0.9),
        (layout.origin.x + layout.row_size.x * 0.7, 0.8),
        (layout.origin.x + layout.row_size.x * 1.05, if layout.is_compact { 0.7 } else { 0.55 }),
        (layout.origin.x + layout.row_size.x * 1.6, 0.0),
    ];
    let height = canvas.size().y;
    for pair in stops.windows(2) {
        let (left, left_opacity) = pair[0];
        let (right, right_opacity) = pair[1];
        let colors = [faded(NIGHT, left_opacity), faded(NIGHT, right_opacity)];
        draw_horizontal_gradient(canvas, vec2(left, 0.0), vec2(right, height), colors);
    }
}

/// Draws the page's title, or the logo if it has none, and a line under it.
fn draw_title(canvas: &mut Canvas<'_>, layout: MenuLayout, page: &MenuPage) {
    let MenuLayout { title_position, title_width, is_compact, .. } = layout;
    let color = page.title_color;
    if let Some(title) = &page.title {
        let style = heading_style(if is_compact { 28.0 } else { 50.0 }, color);
        canvas.text_fitted(title, title_position, style, title_width);
    } else if is_compact {
        let scale = (title_width / LOGO_WIDTH).min(0.5);
        canvas.with_zoom(scale, |canvas| draw_logo(canvas, title_position / scale));
    } else {
        draw_logo(canvas, title_position - vec2(4.0, 12.0));
    }

    let line_start = title_position + vec2(0.0, if is_compact { 25.0 } else { 48.0 });
    let line_end = line_start + vec2(layout.row_size.x * 1.2, 2.0);
    draw_horizontal_gradient(canvas, line_start, line_end, [color, faded(color, 0.0)]);
}

/// Draws the game's name in raised letters, half in each team's colour.
fn draw_logo(canvas: &mut Canvas<'_>, mut left: Vec2) {
    /// The letters look raised because this many offset copies are drawn behind them.
    const SHADOW_LAYERS: u32 = 5;
    const LAYER_OFFSET: Vec2 = vec2(0.5, 1.0);

    let no_halo = faded(NIGHT, 0.0);
    for (word, color) in [("PHASE", ICE), ("WING", EMBER)] {
        let style = heading_style(78.0, color);
        for layer in (1..=SHADOW_LAYERS).rev() {
            let halo = if layer == SHADOW_LAYERS { NIGHT } else { no_halo };
            let shadow_style = TextStyle { colors: [LOGO_SHADOW; 2], halo, ..style };
            canvas.text(word, left + LAYER_OFFSET * layer as f32, shadow_style);
        }
        canvas.text(word, left, TextStyle { halo: no_halo, ..style });
        left.x += canvas.text_width(word, style) + style.tracking * style.size;
    }
}

/// Draws the pink band behind the selected row, with a white marker at its left end.
fn draw_highlight(canvas: &mut Canvas<'_>, layout: MenuLayout, cursor: MenuCursor) {
    let slot = cursor.highlight_row - cursor.scroll;
    let indent = if layout.is_compact { -13.0 } else { -20.0 };
    let left = layout.origin + vec2(indent, layout.row_size.y * slot);
    draw_horizontal_gradient(
        canvas,
        left - vec2(0.0, HIGHLIGHT_HEIGHT / 2.0),
        left + vec2(layout.row_size.x + 70.0, HIGHLIGHT_HEIGHT / 2.0),
        [faded(PINK, 0.7), faded(PINK, 0.0)],
    );
    canvas.polygon(&slanted_rect(left, vec2(9.0, HIGHLIGHT_HEIGHT)), WHITE);
}

fn draw_row(
    canvas: &mut Canvas<'_>,
    layout: MenuLayout,
    left: Vec2,
    row: &MenuRow,
    is_selected: bool,
    opacity: f32,
) {
    const GAP_AFTER_LABEL: f32 = 16.0;
    const STAR_SPACING: f32 = 21.0;
    let full_opacity = if row.handler.is_some() { 1.0 } else { 0.55 };
    let color = faded(if is_selected { WHITE } else { MUTED }, opacity * full_opacity);
    let value_style = TextStyle { tracking: 0.1, skew: SLANT, ..TextStyle::new(14.0, color) };
    let max_value_width = layout.row_size.x * MAX_VALUE_FRACTION;
    let value_width = if row.is_adjustable {
        layout.value_width()
    } else {
        canvas.text_width(&row.value, value_style).min(max_value_width)
    };

    let has_gap = !row.medals.is_empty() && !row.value.is_empty();
    let stars_width = STAR_SPACING * (row.medals.len() as f32 + if has_gap { 0.4 } else { 0.0 });
    for (index, is_earned) in row.medals.iter().rev().enumerate() {
        let x = layout.row_size.x - STAR_SPACING * (index as f32 + 0.2);
        draw_star(canvas, left + vec2(x, 0.0), STAR_SPACING * 0.44, *is_earned, opacity);
    }

    let label_size = if row.is_adjustable || layout.is_compact { 16.0 } else { 19.0 };
    let label_left = left + vec2(if is_selected { 4.0 } else { 0.0 }, 0.0);
    let label_style = TextStyle { size: label_size, tracking: 0.14, ..value_style };
    let label_width = layout.row_size.x - stars_width - value_width - GAP_AFTER_LABEL;
    // A phone's rows are high enough for two lines, and too narrow for some labels on one.
    let two_line_style = TextStyle { size: 12.0, tracking: 0.06, ..label_style };
    if layout.is_compact && canvas.wrap(&row.label, two_line_style, label_width).len() == 2 {
        canvas.text_wrapped(&row.label, label_left, two_line_style, label_width);
    } else {
        canvas.text_fitted(&row.label, label_left, label_style, label_width);
    }

    let right = left + vec2(layout.row_size.x - stars_width, 0.0);
    if !row.is_adjustable {
        canvas.text_fitted(&row.value, right, value_style.aligned(Align::Right), max_value_width);
        return;
    }

    let center = right - vec2(value_width / 2.0, 0.0);
    let right_arrow = [vec2(-8.0, -6.0), vec2(0.0, 0.0), vec2(-8.0, 6.0)]
        .map(|corner| corner + vec2(value_width / 2.0, 0.0));
    let arrow_color = faded(color, if is_selected { 1.0 } else { 0.35 });
    for side in [-1.0, 1.0] {
        canvas.polygon(&right_arrow.map(|corner| center + corner * side), arrow_color);
    }

    // A value with a meter under it is raised to make room.
    let text_center = center - vec2(0.0, if row.meter_fraction.is_some() { 5.0 } else { 0.0 });
    let max_text_width = value_width - 34.0;
    canvas.text_fitted(&row.value, text_center, value_style.centered(), max_text_width);
    if let Some(fraction) = row.meter_fraction {
        let size = vec2(layout.meter_width(), 3.0);
        draw_meter(canvas, center + vec2(0.0, 10.0), size, fraction, faded(ICE, opacity));
    }
}

fn draw_scrollbar(canvas: &mut Canvas<'_>, layout: MenuLayout, scroll: f32, row_count: usize) {
    let span = layout.rows_span();
    let rows_to_length = |rows: f32| rows / row_count as f32 * (span.end - span.start);
    let gap = if layout.is_compact { 14.0 } else { 22.0 };
    let top = vec2(layout.origin.x + layout.row_size.x + gap, span.start + rows_to_length(scroll));
    canvas.line(top, top + vec2(0.0, rows_to_length(layout.visible_rows)), 3.0, MUTED);
}

fn draw_hint(canvas: &mut Canvas<'_>, layout: MenuLayout, hint: &str) {
    let (size, tracking, line_height) =
        if layout.is_compact { (11.0, 0.02, 15.0) } else { (14.0, 0.04, 21.0) };
    let style = TextStyle { tracking, ..TextStyle::new(size, ICE) };
    // Beside the rows there is room for any hint, but the scene behind it has not been darkened.
    let is_beside_rows = layout.hint_position.x > layout.origin.x;
    let max_lines = if is_beside_rows { usize::MAX } else { MAX_HINT_LINES };

    let lines = canvas.wrap(hint, style, layout.hint_width);
    for (index, line) in lines.iter().take(max_lines).enumerate() {
        let left = layout.hint_position + vec2(0.0, line_height * index as f32);
        if is_beside_rows && !line.is_empty() {
            let right = left + vec2(canvas.text_width(line, style), 0.0);
            let padding = vec2(8.0, line_height / 2.0);
            canvas.gradient_rect(left - padding, right + padding, [faded(NIGHT, 0.75); 2]);
        }
        canvas.text(line, left, style);
    }
}

/// Draws the keys that act on `selected_row`, below the page. A phone has no room for them.
pub fn draw_page_legend(
    canvas: &mut Canvas<'_>,
    layout: MenuLayout,
    prompts: &Prompts,
    selected_row: &MenuRow,
    can_go_back: bool,
) {
    if layout.is_compact {
        return;
    }
    let [confirm, back] = prompts.confirm_and_back_labels();
    let mut entries = Vec::new();
    if selected_row.is_adjustable && prompts.device != InputDevice::Mouse {
        entries.push(("< >", "CHANGE"));
    } else {
        entries.push((confirm, "CHOOSE"));
    }
    if can_go_back {
        entries.push((back, "BACK"));
    }
    // This leaves room for the longest hint between the rows and the legend.
    draw_key_legend(canvas, layout.origin + vec2(0.0, 512.0), Align::Left, &entries);
}
