//! Where the parts of a menu go, for drawing them and for finding what the pointer is over.

use glam::{Vec2, vec2};

use crate::screens::cards::CARD_WIDTH;

pub const ROW_SIZE: Vec2 = vec2(440.0, 40.0);
/// The width of an adjustable row's value with its two arrows, at the row's right end.
pub const ADJUSTABLE_VALUE_WIDTH: f32 = 180.0;
const MAX_VISIBLE_ROWS: usize = 11;
/// An upright phone has a row fewer, as its card is under them.
const PORTRAIT_VISIBLE_ROWS: usize = 10;
/// In a larger canvas, a menu keeps to an area of this size in the middle.
const MAX_MENU_AREA: Vec2 = vec2(1280.0, 720.0);

/// The positions of a menu's parts. All but the card's are on a canvas that is zoomed by `zoom`.
#[derive(Clone, Copy)]
pub struct MenuLayout {
    pub zoom: f32,
    /// How many rows fit. A page with more scrolls.
    pub visible_rows: usize,
    /// The middle of the left edge of the first visible row.
    pub origin: Vec2,
    /// The left end of the hint's first line.
    pub hint_position: Vec2,
    pub hint_width: f32,
    /// The card's centre, on a canvas that is zoomed by `card_zoom`.
    pub card_center: Vec2,
    pub card_zoom: f32,
}

impl MenuLayout {
    /// Lays out a page of `row_count` rows. `canvas_size` is the size before zooming, and `zoom` is
    /// above 1 only on a small touch screen.
    pub fn new(canvas_size: Vec2, zoom: f32, row_count: usize) -> Self {
        if zoom == 1.0 {
            Self::desktop(canvas_size)
        } else if canvas_size.x < canvas_size.y {
            Self::phone_portrait(canvas_size, zoom, row_count)
        } else {
            Self::phone_landscape(canvas_size, zoom)
        }
    }

    /// Puts the rows on the left with the hint below them, and the card on the right.
    fn desktop(canvas_size: Vec2) -> Self {
        let area = canvas_size.min(MAX_MENU_AREA);
        let top_left = (canvas_size - area) / 2.0;
        // The margin grows from 28 in a 4:3 window, which is 960 wide, to 68 in a 16:9 one.
        let margin = 28.0 + (area.x - 960.0) / 8.0;
        let origin = top_left + vec2(margin, 184.0);
        Self {
            zoom: 1.0,
            visible_rows: MAX_VISIBLE_ROWS,
            origin,
            hint_position: hint_below_rows(origin, MAX_VISIBLE_ROWS),
            hint_width: ROW_SIZE.x + 20.0,
            card_center: top_left + vec2(area.x - margin - CARD_WIDTH / 2.0, MAX_MENU_AREA.y / 2.0),
            card_zoom: 1.0,
        }
    }

    /// Puts the rows, the hint and the card in one centred column.
    fn phone_portrait(canvas_size: Vec2, zoom: f32, row_count: usize) -> Self {
        let zoomed_size = canvas_size / zoom;
        let origin = vec2((zoomed_size.x - ROW_SIZE.x) / 2.0, 210.0);
        Self {
            zoom,
            origin,
            visible_rows: PORTRAIT_VISIBLE_ROWS,
            hint_position: hint_below_rows(origin, row_count.min(PORTRAIT_VISIBLE_ROWS)),
            card_center: vec2(zoomed_size.x / 2.0, zoomed_size.y - 340.0),
            card_zoom: zoom,
            ..Self::desktop(canvas_size)
        }
    }

    /// Runs the rows down to the bottom edge, and puts the hint beside the title. The card is not
    /// zoomed, because it would not fit.
    fn phone_landscape(canvas_size: Vec2, zoom: f32) -> Self {
        /// A last row is shown even if this much of its height does not fit.
        const ROW_OVERHANG: f32 = 0.3;
        /// The hint stops this far from the right edge, which leaves room for the back button.
        const HINT_RIGHT_MARGIN: f32 = 90.0;

        let desktop = Self::desktop(canvas_size);
        let zoomed_size = canvas_size / zoom;
        let origin = vec2(48.0, 158.0);
        let rows_that_fit = ((zoomed_size.y - origin.y) / ROW_SIZE.y + ROW_OVERHANG) as usize;
        let hint_left = origin.x + ROW_SIZE.x + 70.0;
        Self {
            zoom,
            visible_rows: rows_that_fit.min(MAX_VISIBLE_ROWS),
            origin,
            hint_position: vec2(hint_left, 24.0),
            hint_width: desktop.hint_width.min(zoomed_size.x - hint_left - HINT_RIGHT_MARGIN),
            card_center: vec2(canvas_size.x - 250.0, 385.0),
            ..desktop
        }
    }

    /// Whether the hint is beside the title, where the scene behind it is not darkened.
    pub fn is_hint_beside_title(self) -> bool {
        self.hint_position.y < self.origin.y
    }

    /// The row under `point`, counting from the first visible row. A point just past either end of
    /// a row counts as being on it.
    pub fn visible_row_at(self, point: Vec2) -> Option<usize> {
        // This is measured in row widths and row heights, from the first row's top left corner.
        let position = (point - self.origin) / ROW_SIZE + vec2(0.0, 0.5);
        let is_inside = (-0.1..1.1).contains(&position.x)
            && (0.0..self.visible_rows as f32).contains(&position.y);
        is_inside.then_some(position.y as usize)
    }

    /// Whether `point` is over the left arrow of an adjustable row, or the left half of its value.
    pub fn is_on_left_arrow(self, point: Vec2) -> bool {
        let left = ROW_SIZE.x - ADJUSTABLE_VALUE_WIDTH - 10.0;
        let right = ROW_SIZE.x - ADJUSTABLE_VALUE_WIDTH / 2.0;
        (left..right).contains(&(point.x - self.origin.x))
    }
}

fn hint_below_rows(origin: Vec2, row_count: usize) -> Vec2 {
    origin + vec2(0.0, ROW_SIZE.y * row_count as f32 + 4.0)
}
