//! Draws a menu page (its title, rows, highlight and hint) and the dialog for rebinding a key.

use glam::{Vec2, vec2};

use super::layout::{ADJUSTABLE_VALUE_WIDTH, MenuLayout, ROW_SIZE};
use super::stack::MenuCursor;
use super::{MenuPage, MenuRow};
use crate::controls::{InputAction, InputDevice, Prompts};
use crate::render::{Align, Canvas, TextStyle};
use crate::screens::colors::LOGO_SHADOW;
use crate::screens::medal_list::draw_star;
use crate::screens::style::*;
use crate::view::smoothstep;

const LOGO_WIDTH: f32 = 600.0;
/// The widest that the value of a row without arrows may be.
const MAX_VALUE_WIDTH: f32 = 230.0;
const HIGHLIGHT_HEIGHT: f32 = 34.0;
const HINT_LINE_HEIGHT: f32 = 21.0;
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
    draw_highlight(canvas, layout, cursor);

    let visible_rows = page.rows.iter().skip(cursor.first_visible).take(layout.visible_rows);
    for (slot, row) in visible_rows.enumerate() {
        let seconds_shown = seconds_open - ROW_STAGGER_SECONDS * slot as f32;
        let opacity = smoothstep(0.0, ROW_FADE_SECONDS, seconds_shown);
        let offset = vec2(-ROW_SLIDE_DISTANCE * (1.0 - opacity), ROW_SIZE.y * slot as f32);
        let is_selected = cursor.first_visible + slot == cursor.selected;
        draw_row(canvas, layout.origin + offset, row, is_selected, opacity);
    }

    if page.rows.len() > layout.visible_rows {
        draw_scrollbar(canvas, layout, cursor.first_visible, page.rows.len());
    }
    draw_hint(canvas, layout, &page.rows[cursor.selected].hint);
}

/// Darkens the scene behind the rows, with a gradient that fades out to their right.
fn draw_background(canvas: &mut Canvas<'_>, layout: MenuLayout) {
    // Each stop is an x coordinate and the opacity there.
    let stops = [
        (0.0, 0.9),
        (layout.origin.x + ROW_SIZE.x * 0.7, 0.8),
        (layout.origin.x + ROW_SIZE.x * 1.05, 0.55),
        (layout.origin.x + ROW_SIZE.x * 1.6, 0.0),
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
    let origin = layout.origin;
    let color = page.title_color;
    if let Some(title) = &page.title {
        let style = heading_style(50.0, color);
        canvas.text_fitted(title, origin - vec2(0.0, 100.0), style, ROW_SIZE.x);
    } else {
        let right_limit = if layout.is_hint_beside_title() {
            layout.hint_position.x - 24.0
        } else {
            canvas.size().x - origin.x
        };
        let scale = ((right_limit - origin.x) / LOGO_WIDTH).min(1.0);
        canvas.with_zoom(scale, |canvas| draw_logo(canvas, (origin - vec2(4.0, 112.0)) / scale));
    }

    let line_start = origin - vec2(0.0, 52.0);
    let line_end = line_start + vec2(ROW_SIZE.x * 1.2, 2.0);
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
    let last_slot = layout.visible_rows as f32 - 1.0;
    let slot = (cursor.highlight_row - cursor.first_visible as f32).clamp(0.0, last_slot);
    let left = layout.origin + vec2(-20.0, ROW_SIZE.y * slot);
    draw_horizontal_gradient(
        canvas,
        left - vec2(0.0, HIGHLIGHT_HEIGHT / 2.0),
        left + vec2(ROW_SIZE.x + 70.0, HIGHLIGHT_HEIGHT / 2.0),
        [faded(PINK, 0.7), faded(PINK, 0.0)],
    );
    canvas.polygon(&slanted_rect(left, vec2(9.0, HIGHLIGHT_HEIGHT)), WHITE);
}

fn draw_row(canvas: &mut Canvas<'_>, left: Vec2, row: &MenuRow, is_selected: bool, opacity: f32) {
    const GAP_AFTER_LABEL: f32 = 16.0;
    const STAR_SPACING: f32 = 21.0;
    let full_opacity = if row.handler.is_some() { 1.0 } else { 0.55 };
    let color = faded(if is_selected { WHITE } else { MUTED }, opacity * full_opacity);
    let value_style = TextStyle { tracking: 0.1, skew: SLANT, ..TextStyle::new(14.0, color) };
    let value_width = if row.is_adjustable {
        ADJUSTABLE_VALUE_WIDTH
    } else {
        canvas.text_width(&row.value, value_style).min(MAX_VALUE_WIDTH)
    };

    let stars_width = STAR_SPACING * row.medals.len() as f32;
    for (index, is_earned) in row.medals.iter().enumerate() {
        let x = ROW_SIZE.x - stars_width + STAR_SPACING * (index as f32 + 0.8);
        draw_star(canvas, left + vec2(x, 0.0), STAR_SPACING * 0.44, *is_earned, opacity);
    }

    let label_size = if row.is_adjustable { 16.0 } else { 19.0 };
    let label_indent = if is_selected { 4.0 } else { 0.0 };
    canvas.text_fitted(
        &row.label,
        left + vec2(label_indent, 0.0),
        TextStyle { size: label_size, tracking: 0.14, ..value_style },
        ROW_SIZE.x - stars_width - value_width - GAP_AFTER_LABEL,
    );

    let right = left + vec2(ROW_SIZE.x - stars_width, 0.0);
    if !row.is_adjustable {
        canvas.text_fitted(&row.value, right, value_style.aligned(Align::Right), MAX_VALUE_WIDTH);
        return;
    }

    let center = right - vec2(ADJUSTABLE_VALUE_WIDTH / 2.0, 0.0);
    let right_arrow = [vec2(-8.0, -6.0), vec2(0.0, 0.0), vec2(-8.0, 6.0)]
        .map(|corner| corner + vec2(ADJUSTABLE_VALUE_WIDTH / 2.0, 0.0));
    let arrow_color = faded(color, if is_selected { 1.0 } else { 0.35 });
    for side in [-1.0, 1.0] {
        canvas.polygon(&right_arrow.map(|corner| center + corner * side), arrow_color);
    }

    // A value with a meter under it is raised to make room.
    let text_center = center - vec2(0.0, if row.meter_fraction.is_some() { 5.0 } else { 0.0 });
    let max_text_width = ADJUSTABLE_VALUE_WIDTH - 34.0;
    canvas.text_fitted(&row.value, text_center, value_style.centered(), max_text_width);
    if let Some(fraction) = row.meter_fraction {
        let size = vec2(ADJUSTABLE_VALUE_WIDTH - 50.0, 3.0);
        draw_meter(canvas, center + vec2(0.0, 10.0), size, fraction, faded(ICE, opacity));
    }
}

fn draw_scrollbar(
    canvas: &mut Canvas<'_>,
    layout: MenuLayout,
    first_visible: usize,
    row_count: usize,
) {
    let rows_to_length =
        |rows: usize| rows as f32 / row_count as f32 * ROW_SIZE.y * layout.visible_rows as f32;
    let top =
        layout.origin + vec2(ROW_SIZE.x + 22.0, rows_to_length(first_visible) - ROW_SIZE.y / 2.0);
    canvas.line(top, top + vec2(0.0, rows_to_length(layout.visible_rows)), 3.0, MUTED);
}

fn draw_hint(canvas: &mut Canvas<'_>, layout: MenuLayout, hint: &str) {
    let style = TextStyle { tracking: 0.04, ..TextStyle::new(14.0, ICE) };
    let lines = canvas.wrap(hint, style, layout.hint_width);
    for (index, line) in lines.iter().take(MAX_HINT_LINES).enumerate() {
        if line.is_empty() {
            continue;
        }
        let left = layout.hint_position + vec2(0.0, HINT_LINE_HEIGHT * index as f32);
        if layout.is_hint_beside_title() {
            let right = left + vec2(canvas.text_width(line, style), 0.0);
            let padding = vec2(8.0, HINT_LINE_HEIGHT / 2.0);
            canvas.gradient_rect(left - padding, right + padding, [faded(NIGHT, 0.75); 2]);
        }
        canvas.text(line, left, style);
    }
}

/// Draws the keys that act on `selected_row`, below the page. A touch screen has none to show.
pub fn draw_page_legend(
    canvas: &mut Canvas<'_>,
    layout: MenuLayout,
    prompts: &Prompts,
    selected_row: &MenuRow,
    can_go_back: bool,
) {
    if prompts.device == InputDevice::Touch {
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

pub fn draw_rebind_dialog(canvas: &mut Canvas<'_>, action: InputAction) {
    let center = canvas.size() / 2.0;
    dim_screen(canvas, 0.82);
    let prompt_style = label_style(16.0, MUTED).centered();
    canvas.text("PRESS A KEY OR A BUTTON FOR", center - vec2(0.0, 70.0), prompt_style);
    let action_name = format!("{action:?}").to_uppercase();
    canvas.text(&action_name, center, heading_style(64.0, PINK).centered());
    draw_key_legend(canvas, center + vec2(0.0, 90.0), Align::Center, &[("ESC / START", "CANCEL")]);
}
