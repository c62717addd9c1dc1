//! How a sheet looks: a column on the left of the picture, with room for a card on the right.

use glam::{Vec2, vec2, vec4};

use super::{MenuPage, MenuRow};
use crate::controls::{InputAction, InputDevice, Prompts};
use crate::render::{Align, Canvas, TextStyle};
use crate::screens::style::*;
use crate::view::smoothstep;

const MOST_ROWS_SHOWN: usize = 10;
const ROW: Vec2 = vec2(440.0, 40.0);
const LOGO_WIDTH: f32 = 600.0;
/// The part of a row, on its right, that an adjustable value takes.
const VALUE_WIDTH: f32 = 180.0;

/// Where things go, on a canvas that is magnified by `zoom`.
#[derive(Clone, Copy)]
pub struct MenuLayout {
    pub zoom: f32,
    pub rows_shown: usize,
    /// The left end of the first row.
    origin: Vec2,
    hint: Vec2,
    hint_width: f32,
    /// The card's centre, on a canvas that is magnified by `card_zoom`.
    pub card: Vec2,
    pub card_zoom: f32,
}

impl MenuLayout {
    /// For a sheet of `rows`, on a canvas of `size` before it is magnified.
    pub fn new(size: Vec2, zoom: f32, rows: usize) -> Self {
        // Menus keep to a stage of 1280 by 720 in the middle of a window of any other shape.
        let stage = size.min(vec2(1280.0, 720.0));
        let (corner, margin) = ((size - stage) / 2.0, 28.0 + (stage.x - 960.0) / 8.0);
        let (origin, card) = (
            corner + vec2(margin, 204.0),
            corner + vec2(stage.x - margin - CARD_WIDTH / 2.0, 360.0),
        );
        let (hint, hint_width) = (origin + vec2(0.0, 404.0), ROW.x + 20.0);
        let usual = Self {
            zoom,
            rows_shown: MOST_ROWS_SHOWN,
            origin,
            hint,
            hint_width,
            card,
            card_zoom: 1.0,
        };
        let room = size / zoom;
        if zoom == 1.0 {
            usual
        } else if size.x < size.y {
            let origin = vec2((room.x - ROW.x) / 2.0, 210.0);
            let hint = origin + vec2(0.0, ROW.y * rows.min(MOST_ROWS_SHOWN) as f32 + 4.0);
            Self {
                origin,
                hint,
                card: vec2(room.x / 2.0, room.y - 340.0),
                card_zoom: zoom,
                ..usual
            }
        } else {
            let (origin, left) = (vec2(48.0, 158.0), 48.0 + ROW.x + 70.0);
            let rows_shown = MOST_ROWS_SHOWN.min(((room.y - origin.y) / ROW.y + 0.3) as usize);
            let (hint, hint_width) = (vec2(left, 24.0), hint_width.min(room.x - left - 90.0));
            Self {
                rows_shown,
                origin,
                hint,
                hint_width,
                card: vec2(size.x - 250.0, 385.0),
                ..usual
            }
        }
    }

    /// On a phone held sideways the hint is beside the title, over the open picture.
    fn has_hint_beside(self) -> bool {
        self.hint.y < self.origin.y
    }

    /// Counting from the first in sight.
    pub fn row_at(self, point: Vec2) -> Option<usize> {
        let place = (point - self.origin) / ROW + vec2(0.0, 0.5);
        ((-0.1..1.1).contains(&place.x) && (0.0..self.rows_shown as f32).contains(&place.y))
            .then_some(place.y as usize)
    }

    pub fn is_on_lower_half(self, point: Vec2) -> bool {
        (ROW.x - VALUE_WIDTH - 10.0..ROW.x - VALUE_WIDTH / 2.0).contains(&(point.x - self.origin.x))
    }
}

/// Where the player is in a sheet, and for how many seconds it has been open.
#[derive(Clone, Copy)]
pub struct MenuCursor {
    pub top: usize,
    pub chosen: usize,
    pub highlight: f32,
    pub age: f32,
}

pub fn sheet(canvas: &mut Canvas<'_>, layout: MenuLayout, sheet: &MenuPage, place: MenuCursor) {
    let (MenuLayout { origin, rows_shown, .. }, height) = (layout, canvas.size().y);
    let edges = [
        (0.0, 0.9),
        (origin.x + ROW.x * 0.7, 0.8),
        (origin.x + ROW.x * 1.05, 0.55),
        (origin.x + ROW.x * 1.6, 0.0),
    ];
    for pair in edges.windows(2) {
        draw_horizontal_gradient(
            canvas,
            vec2(pair[0].0, 0.0),
            vec2(pair[1].0, height),
            [pair[0].1, pair[1].1].map(|it| faded(NIGHT, it)),
        );
    }
    match &sheet.title {
        Some(title) => canvas.text_fitted(
            title,
            origin - vec2(0.0, 100.0),
            heading_style(50.0, sheet.color),
            ROW.x,
        ),
        None => {
            let right = if layout.has_hint_beside() {
                layout.hint.x - 24.0
            } else {
                canvas.size().x - origin.x
            };
            let fit = ((right - origin.x) / LOGO_WIDTH).min(1.0);
            canvas.with_zoom(fit, |canvas| logo(canvas, (origin - vec2(4.0, 112.0)) / fit));
        }
    }
    let under = origin - vec2(0.0, 52.0);
    draw_horizontal_gradient(
        canvas,
        under,
        under + vec2(ROW.x * 1.2, 2.0),
        [sheet.color, faded(sheet.color, 0.0)],
    );

    let bar = origin
        + vec2(
            -20.0,
            ROW.y * (place.highlight - place.top as f32).clamp(0.0, rows_shown as f32 - 1.0),
        );
    draw_horizontal_gradient(
        canvas,
        bar - vec2(0.0, 17.0),
        bar + vec2(ROW.x + 70.0, 17.0),
        [faded(PINK, 0.7), faded(PINK, 0.0)],
    );
    canvas.polygon(&slanted_rect(bar, vec2(9.0, 34.0)), WHITE);
    for (slot, (index, row)) in
        sheet.rows.iter().enumerate().skip(place.top).take(rows_shown).enumerate()
    {
        let arrived = smoothstep(0.0, 0.14, place.age - 0.015 * slot as f32);
        draw_row(
            canvas,
            origin + vec2(-18.0 * (1.0 - arrived), ROW.y * slot as f32),
            row,
            index == place.chosen,
            arrived,
        );
    }
    if sheet.rows.len() > rows_shown {
        let [start, length] = [place.top, rows_shown]
            .map(|rows| rows as f32 / sheet.rows.len() as f32 * ROW.y * rows_shown as f32);
        let thumb = origin + vec2(ROW.x + 22.0, start - ROW.y / 2.0);
        canvas.line(thumb, thumb + vec2(0.0, length), 3.0, MUTED);
    }

    let style = TextStyle { tracking: 0.04, ..TextStyle::new(14.0, ICE) };
    let hint = canvas.wrap(&sheet.rows[place.chosen].hint, style, layout.hint_width);
    for (line, text) in hint.iter().take(3).enumerate().filter(|(_, text)| !text.is_empty()) {
        let start = layout.hint + vec2(0.0, 21.0 * line as f32);
        if layout.has_hint_beside() {
            let (width, margin) = (canvas.text_width(text, style), vec2(8.0, 10.5));
            canvas.gradient_rect(
                start - margin,
                start + vec2(width, 0.0) + margin,
                [faded(NIGHT, 0.75); 2],
            );
        }
        canvas.text(text, start, style);
    }
}

fn draw_row(canvas: &mut Canvas<'_>, at: Vec2, row: &MenuRow, is_chosen: bool, opacity: f32) {
    let color = faded(
        if is_chosen { WHITE } else { MUTED },
        opacity * if row.handler.is_some() { 1.0 } else { 0.55 },
    );
    let (right, small) = (
        at + vec2(ROW.x, 0.0),
        TextStyle { tracking: 0.1, skew: SLANT, ..TextStyle::new(14.0, color) },
    );
    let taken = if row.is_adjustable {
        VALUE_WIDTH
    } else {
        canvas.text_width(&row.value, small).min(230.0)
    };
    let style =
        TextStyle { size: if row.is_adjustable { 16.0 } else { 19.0 }, tracking: 0.14, ..small };
    canvas.text_fitted(
        &row.label,
        at + vec2(if is_chosen { 4.0 } else { 0.0 }, 0.0),
        style,
        ROW.x - taken - 16.0,
    );
    if !row.is_adjustable {
        return canvas.text_fitted(&row.value, right, small.aligned(Align::Right), 230.0);
    }
    let middle = right - vec2(VALUE_WIDTH / 2.0, 0.0);
    for side in [-1.0, 1.0] {
        let arrow = [vec2(-8.0, -6.0), vec2(0.0, 0.0), vec2(-8.0, 6.0)];
        canvas.polygon(
            &arrow.map(|it| middle + (it + vec2(VALUE_WIDTH / 2.0, 0.0)) * side),
            faded(color, if is_chosen { 1.0 } else { 0.35 }),
        );
    }
    let lift = if row.meter_fraction.is_some() { 5.0 } else { 0.0 };
    canvas.text_fitted(&row.value, middle - vec2(0.0, lift), small.centered(), VALUE_WIDTH - 34.0);
    if let Some(share) = row.meter_fraction {
        draw_meter(
            canvas,
            middle + vec2(0.0, 10.0),
            vec2(VALUE_WIDTH - 50.0, 3.0),
            share,
            faded(ICE, opacity),
        );
    }
}

pub fn keys(
    canvas: &mut Canvas<'_>,
    layout: MenuLayout,
    prompts: &Prompts,
    row: &MenuRow,
    can_go_back: bool,
) {
    if prompts.device == InputDevice::Touch {
        return;
    }
    let [confirm, back] = prompts.confirm_and_back_labels();
    let choose = if row.is_adjustable && prompts.device != InputDevice::Mouse {
        ("< >", "CHANGE")
    } else {
        (confirm, "CHOOSE")
    };
    let entries = [choose, (back, "BACK")];
    draw_key_legend(
        canvas,
        layout.origin + vec2(0.0, 482.0),
        Align::Left,
        &entries[..1 + usize::from(can_go_back)],
    );
}

pub fn binding(canvas: &mut Canvas<'_>, action: InputAction) {
    let center = canvas.size() / 2.0;
    dim_screen(canvas, 0.82);
    canvas.text(
        "PRESS A KEY OR A BUTTON FOR",
        center - vec2(0.0, 70.0),
        label_style(16.0, MUTED).centered(),
    );
    canvas.text(
        &format!("{action:?}").to_uppercase(),
        center,
        heading_style(64.0, PINK).centered(),
    );
    draw_key_legend(canvas, center + vec2(0.0, 90.0), Align::Center, &[("ESC / START", "CANCEL")]);
}

/// Half in each team's colour.
fn logo(canvas: &mut Canvas<'_>, mut pen: Vec2) {
    for (text, color) in [("PHASE", ICE), ("WING", EMBER)] {
        let (style, shadow) = (heading_style(78.0, color), vec4(0.62, 0.08, 0.62, 1.0));
        for depth in (1..=5).rev() {
            let halo = if depth == 5 { NIGHT } else { faded(NIGHT, 0.0) };
            canvas.text(
                text,
                pen + vec2(0.5, 1.0) * depth as f32,
                TextStyle { colors: [shadow; 2], halo, ..style },
            );
        }
        canvas.text(text, pen, TextStyle { halo: faded(NIGHT, 0.0), ..style });
        pen.x += canvas.text_width(text, style) + style.tracking * style.size;
    }
}
