//! Where the parts of a menu go, for drawing them and for finding what the pointer is over.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::Adjustment;
use crate::controls::TOUCH_TARGET_SIZE;
use crate::screens::card_area::CardArea;
use crate::screens::cards::CARD_WIDTH;

const DESKTOP_ROW_SIZE: Vec2 = vec2(440.0, 40.0);
const DESKTOP_VISIBLE_ROWS: f32 = 11.0;
/// In a larger canvas, a menu keeps to an area of this size in the middle.
const MAX_MENU_AREA: Vec2 = vec2(1280.0, 720.0);
/// A desktop's menu has nothing in this much of its top, so notices can cover that.
const DESKTOP_FREE_TOP: f32 = 32.0;

/// The width of an adjustable row's value with its two arrows, at the row's right end.
const MAX_VALUE_WIDTH: f32 = 180.0;
/// Each arrow takes this much of that width. Its target goes on outwards, to suit a finger.
const ARROW_WIDTH: f32 = 22.0;

/// On a phone, the gap at each side of the rows, and the heights of the title and of the hint.
const PHONE_MARGIN: f32 = 22.0;
const PHONE_TITLE_HEIGHT: f32 = 56.0;
const PHONE_HINT_HEIGHT: f32 = 56.0;
/// The back button takes this much of the top right corner.
const BACK_BUTTON_ROOM: f32 = 56.0;

/// What a layout has to know of its page.
#[derive(Clone, Copy)]
pub struct PageShape {
    pub row_count: usize,
    /// Whether any row shows a card.
    pub has_card: bool,
}

/// The positions of a menu's parts, on a canvas that is zoomed by `zoom`.
#[derive(Clone, Copy)]
pub struct MenuLayout {
    pub zoom: f32,
    /// Whether the title and the hint are small, to leave a phone's screen to the rows.
    pub is_compact: bool,
    /// The middle of the title's left end.
    pub title_position: Vec2,
    pub title_width: f32,
    /// The middle of the left edge of the first visible row.
    pub origin: Vec2,
    pub row_size: Vec2,
    /// How many rows fit. A page with more scrolls, and on a phone part of the next row shows that.
    pub visible_rows: f32,
    /// The left end of the hint's first line.
    pub hint_position: Vec2,
    pub hint_width: f32,
    pub cards: CardArea,
}

impl MenuLayout {
    /// Puts the rows on the left with the hint below them, and the card on the right. The menu
    /// shrinks if notices of `notice_height` would otherwise cover it.
    pub fn desktop(canvas_size: Vec2, notice_height: f32) -> Self {
        let covered = (notice_height - DESKTOP_FREE_TOP).max(0.0);
        let zoom = ((canvas_size.y - covered) / MAX_MENU_AREA.y).min(1.0);
        let free_size = (canvas_size - vec2(0.0, covered)) / zoom;
        let area = free_size.min(MAX_MENU_AREA);
        let top_left = (free_size - area) / 2.0 + vec2(0.0, covered / zoom);
        // The margin grows from 28 in a 4:3 window, which is 960 wide, to 68 in a 16:9 one.
        let margin = 28.0 + (area.x - 960.0) / 8.0;
        let origin = top_left + vec2(margin, 184.0);
        let card_center = top_left + vec2(area.x - margin - CARD_WIDTH / 2.0, area.y / 2.0);
        Self {
            zoom,
            is_compact: false,
            title_position: origin - vec2(0.0, 100.0),
            title_width: DESKTOP_ROW_SIZE.x,
            origin,
            row_size: DESKTOP_ROW_SIZE,
            visible_rows: DESKTOP_VISIBLE_ROWS,
            hint_position: origin + vec2(0.0, DESKTOP_ROW_SIZE.y * DESKTOP_VISIBLE_ROWS + 4.0),
            hint_width: DESKTOP_ROW_SIZE.x + 20.0,
            cards: CardArea::Spread { center: card_center },
        }
    }

    /// Lays out a page for fingers, below notices of `notice_height`.
    pub fn handheld(canvas_size: Vec2, notice_height: f32, page: PageShape) -> Self {
        if canvas_size.x < canvas_size.y {
            Self::upright(canvas_size, notice_height, page)
        } else {
            Self::sideways(canvas_size, notice_height, page)
        }
    }

    /// Puts the title, the rows, the hint and the cards in one column.
    fn upright(canvas_size: Vec2, top: f32, page: PageShape) -> Self {
        /// A card leaves the rows this fraction of the height that the two share.
        const ROWS_FRACTION: f32 = 0.4;

        let width = (canvas_size.x - 2.0 * PHONE_MARGIN).min(DESKTOP_ROW_SIZE.x);
        let shared_height = canvas_size.y - top - PHONE_TITLE_HEIGHT - PHONE_HINT_HEIGHT;
        let rows_height = shared_height * if page.has_card { ROWS_FRACTION } else { 1.0 };
        let top_left = vec2((canvas_size.x - width) / 2.0, top);
        let column = Self::column(top_left, vec2(width, rows_height), page);

        let pane_top_left = vec2(0.0, column.rows_span().end + PHONE_HINT_HEIGHT);
        Self {
            title_width: width.min(canvas_size.x - top_left.x - BACK_BUTTON_ROOM),
            cards: CardArea::Pane { top_left: pane_top_left, size: canvas_size - pane_top_left },
            ..column
        }
    }

    /// Puts the rows on the left, and beside them the cards or else the hint.
    fn sideways(canvas_size: Vec2, top: f32, page: PageShape) -> Self {
        let rows_fraction = if page.has_card { 0.42 } else { 0.6 };
        let width = (canvas_size.x * rows_fraction).min(DESKTOP_ROW_SIZE.x);
        let hint_height = if page.has_card { PHONE_HINT_HEIGHT } else { 0.0 };
        let rows_height = canvas_size.y - top - PHONE_TITLE_HEIGHT - hint_height;
        let column = Self::column(vec2(PHONE_MARGIN, top), vec2(width, rows_height), page);

        // The pane keeps clear of the back button: beside it if there is room, and else below it.
        let mut top_left = vec2(width + 2.0 * PHONE_MARGIN, top);
        let mut size = canvas_size - top_left - vec2(BACK_BUTTON_ROOM, 0.0);
        if size.x < CARD_WIDTH * 0.9 {
            top_left.y = top.max(BACK_BUTTON_ROOM - 8.0);
            size = canvas_size - top_left;
        }
        let cards = CardArea::Pane { top_left, size };
        if page.has_card {
            return Self { cards, ..column };
        }
        let hint_position = vec2(top_left.x + 12.0, column.origin.y);
        let hint_width = (canvas_size.x - hint_position.x - PHONE_MARGIN).min(width);
        Self { hint_position, hint_width, cards, ..column }
    }

    /// Puts a title at `top_left`, rows in up to `rows_size` under it, and the hint under those.
    fn column(top_left: Vec2, rows_size: Vec2, page: PageShape) -> Self {
        let rows_that_fit = (rows_size.y / TOUCH_TARGET_SIZE).max(1.5);
        let row_count = page.row_count as f32;
        // A list that scrolls ends on half a row, to show that there is more.
        let visible_rows = if row_count <= rows_that_fit {
            row_count
        } else {
            ((rows_that_fit - 0.5).floor() + 0.5).max(rows_that_fit.min(2.0))
        };
        let rows_top = top_left + vec2(0.0, PHONE_TITLE_HEIGHT);
        Self {
            zoom: 1.0,
            is_compact: true,
            title_position: top_left + vec2(0.0, 27.0),
            title_width: rows_size.x,
            origin: rows_top + vec2(0.0, TOUCH_TARGET_SIZE / 2.0),
            row_size: vec2(rows_size.x, TOUCH_TARGET_SIZE),
            visible_rows,
            hint_position: rows_top + vec2(0.0, visible_rows * TOUCH_TARGET_SIZE + 14.0),
            hint_width: rows_size.x,
            cards: CardArea::Spread { center: Vec2::ZERO },
        }
    }

    /// The heights between which rows are shown.
    pub fn rows_span(self) -> Range<f32> {
        let top = self.origin.y - self.row_size.y / 2.0;
        top..top + self.visible_rows * self.row_size.y
    }

    /// The width of an adjustable row's value with its two arrows.
    pub fn value_width(self) -> f32 {
        MAX_VALUE_WIDTH.min(self.row_size.x * 0.55)
    }

    /// The width of the meter between those arrows.
    pub fn meter_width(self) -> f32 {
        self.value_width() - 2.0 * ARROW_WIDTH - 6.0
    }

    /// How many rows `point` is below the top of the first visible one, if it is over the rows. A
    /// point just past either end of a row counts as being on it.
    pub fn rows_above(self, point: Vec2) -> Option<f32> {
        let span = self.rows_span();
        let reach = TOUCH_TARGET_SIZE - ARROW_WIDTH;
        let is_inside = (-reach..self.row_size.x + reach).contains(&(point.x - self.origin.x))
            && span.contains(&point.y);
        is_inside.then_some((point.y - span.start) / self.row_size.y)
    }

    /// What a click at `point` does to an adjustable row. On a slider's label it does nothing.
    pub fn adjustment_at(self, point: Vec2, is_slider: bool) -> Option<Adjustment> {
        let value_center = self.origin.x + self.row_size.x - self.value_width() / 2.0;
        let offset = point.x - value_center;
        let arrow_start = self.value_width() / 2.0 - ARROW_WIDTH;
        if offset < -arrow_start - TOUCH_TARGET_SIZE {
            (!is_slider).then_some(Adjustment::Next)
        } else if is_slider && offset.abs() < arrow_start {
            Some(Adjustment::SetTo((offset / self.meter_width() + 0.5).clamp(0.0, 1.0)))
        } else {
            Some(if offset < 0.0 { Adjustment::Previous } else { Adjustment::Next })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PHONES: [(f32, f32); 5] =
        [(390.0, 664.0), (844.0, 340.0), (568.0, 270.0), (320.0, 454.0), (960.0, 720.0)];

    #[test]
    fn on_any_phone_the_rows_suit_a_finger_and_share_no_place_with_cards_or_notices() {
        for (size, notice_height) in PHONES.into_iter().flat_map(|it| [(it, 0.0), (it, 60.0)]) {
            for (row_count, has_card) in [(2, true), (11, true), (11, false)] {
                let page = PageShape { row_count, has_card };
                let layout = MenuLayout::handheld(size.into(), notice_height, page);
                let rows = layout.rows_span();
                assert!(layout.row_size.y >= TOUCH_TARGET_SIZE && layout.visible_rows >= 2.0);
                assert!(rows.start > notice_height && rows.end <= size.1, "{size:?}");

                let CardArea::Pane { top_left, .. } = layout.cards else { panic!("no pane") };
                assert!(
                    top_left.y >= rows.end || top_left.x >= layout.origin.x + layout.row_size.x
                );
                assert!(top_left.y >= notice_height);
            }
        }
    }

    #[test]
    fn a_click_on_a_meter_sets_it_and_one_beside_it_steps_it() {
        let layout = MenuLayout::desktop(vec2(1280.0, 720.0), 0.0);
        let center = layout.origin.x + layout.row_size.x - layout.value_width() / 2.0;
        let at = |offset: f32| layout.adjustment_at(vec2(center + offset, 0.0), true);
        assert_eq!(at(0.25 * layout.meter_width()), Some(Adjustment::SetTo(0.75)));
        assert_eq!(at(-layout.value_width() / 2.0), Some(Adjustment::Previous));
        assert_eq!(at(layout.value_width() / 2.0), Some(Adjustment::Next));
        assert_eq!(at(-layout.row_size.x / 2.0), None);
    }
}
