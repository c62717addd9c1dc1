//! Places a page's cards. A desktop has room for them all. A phone stacks them in a pane, which a
//! finger scrolls.

use std::cell::Cell;

use glam::{Vec2, vec2};

use super::cards::{CARD_WIDTH, Card};
use super::style::MUTED;
use crate::render::Canvas;

/// Cards at the top and the bottom of a desktop's area reach this far from its centre.
const SPREAD_HALF_HEIGHT: f32 = 325.0;
/// The gap round each card in a pane.
const GAP: f32 = 8.0;

#[derive(Clone, Copy)]
pub enum CardArea {
    Spread { center: Vec2 },
    Pane { top_left: Vec2, size: Vec2 },
}

/// Where a card goes when there is room to choose.
#[derive(Clone, Copy)]
pub enum CardAnchor {
    Top,
    Middle,
    Bottom,
}

/// Gives each of a page's cards its place, as it is drawn.
pub struct CardColumn {
    /// In a pane this is the top of the next card, and otherwise the area's centre.
    position: Vec2,
    is_stacked: bool,
}

impl CardColumn {
    /// Returns the centre of the next card.
    pub fn place(&mut self, anchor: CardAnchor, height: f32) -> Vec2 {
        if self.is_stacked {
            let center = self.position + vec2(0.0, height / 2.0);
            self.position.y += height + GAP;
            return center;
        }
        let side = match anchor {
            CardAnchor::Top => -1.0,
            CardAnchor::Middle => 0.0,
            CardAnchor::Bottom => 1.0,
        };
        self.position + vec2(0.0, side * (SPREAD_HALF_HEIGHT - height / 2.0))
    }
}

/// How far a pane has been scrolled.
#[derive(Default)]
pub struct CardScroll {
    offset: f32,
    /// How much of the cards did not fit, which is known only once they have been drawn.
    overflow: Cell<f32>,
}

impl CardScroll {
    /// Scrolls with a finger that came down at `start`. Returns false if that is outside the pane.
    pub fn drag(&mut self, area: CardArea, start: Vec2, distance_down: f32) -> bool {
        let CardArea::Pane { top_left, size } = area else { return false };
        let is_inside = start.cmpge(top_left).all() && start.cmplt(top_left + size).all();
        if is_inside {
            self.offset = (self.offset - distance_down).clamp(0.0, self.overflow.get());
        }
        is_inside
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, area: CardArea, card: &Card, seconds_open: f32) {
        let (top_left, size) = match area {
            CardArea::Pane { top_left, size } => (top_left, size),
            CardArea::Spread { center } => {
                let mut column = CardColumn { position: center, is_stacked: false };
                return card(canvas, &mut column, seconds_open);
            }
        };
        let offset = self.offset.min(self.overflow.get());
        let zoom = ((size.x - 2.0 * GAP) / CARD_WIDTH).min(1.0);
        let start = (top_left + vec2(size.x / 2.0, GAP - offset)) / zoom;
        let mut column = CardColumn { position: start, is_stacked: true };
        canvas.with_clip(top_left.y..top_left.y + size.y, |canvas| {
            canvas.with_zoom(zoom, |canvas| card(canvas, &mut column, seconds_open));
        });

        let height = (column.position.y - start.y) * zoom + GAP;
        self.overflow.set((height - size.y).max(0.0));
        if height > size.y {
            let x = size.x / 2.0 + (CARD_WIDTH * zoom + GAP) / 2.0;
            let top = top_left + vec2(x, offset / height * size.y);
            canvas.line(top, top + vec2(0.0, size.y / height * size.y), 3.0, MUTED);
        }
    }
}
