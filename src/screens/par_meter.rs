//! The bar that shows a score against a level's par, in the HUD and on the result card.

use glam::{Vec2, Vec4, vec2};

use super::style::*;
use crate::render::Canvas;
use crate::sim::Rank;

/// The ranks that have a mark on the bar, from left to right.
pub const MARKED_RANKS: [Rank; 3] = [Rank::B, Rank::A, Rank::S];

/// Draws a bar that is full at par, with a mark where each rank begins.
pub fn draw_par_meter(
    canvas: &mut Canvas<'_>,
    center: Vec2,
    size: Vec2,
    score: u64,
    par: u64,
    color: Vec4,
) {
    draw_meter(canvas, center, size, fraction_of_par(score, par), color);
    for rank in MARKED_RANKS {
        let color = if score >= rank.score_needed(par) { EMBER } else { MUTED };
        let mark_center = center + vec2(mark_offset(rank, par, size.x), 0.0);
        canvas.polygon(&slanted_rect(mark_center, vec2(2.0, size.y + 6.0)), color);
    }
}

/// Returns how far a rank's mark is to the right of the middle of a bar that is `width` wide.
pub fn mark_offset(rank: Rank, par: u64, width: f32) -> f32 {
    width * (fraction_of_par(rank.score_needed(par), par) - 0.5)
}

fn fraction_of_par(score: u64, par: u64) -> f32 {
    if score >= par { 1.0 } else { score as f32 / par as f32 }
}
