//! The panel at the end of a run.

use glam::vec2;

use super::style::*;
use crate::render::{Align, Canvas};
use crate::sim::{Outcome, RunReport};

/// Where a menu under it starts, below the middle of the canvas.
pub const MENU_TOP: f32 = 150.0;

pub fn draw(canvas: &mut Canvas<'_>, report: &RunReport, opacity: f32) {
    let center = canvas.size() / 2.0;
    let (title, color) = match report.outcome {
        Some(Outcome::Cleared) => ("CLEARED", ICE),
        Some(Outcome::Timeout) => ("OUT OF TIME", EMBER),
        _ => ("DESTROYED", PINK),
    };
    dim(canvas, 0.68 * opacity);
    canvas.text(title, center - vec2(0.0, 205.0), heading(64.0, faded(color, opacity)).centered());
    rule(canvas, center - vec2(0.0, 155.0), vec2(760.0, 2.0), faded(color, opacity));

    let rows = [
        ("SCORE", grouped(report.score)),
        ("KILLS", format!("{} / {}", report.kills, report.targets)),
        ("WALLS PHASED", report.phases.to_string()),
        ("NEAR MISSES", report.near_misses.to_string()),
        ("BEST CHAIN", report.best_chain.to_string()),
        ("HITS TAKEN", report.hits.to_string()),
    ];
    let middle = center.x - if report.rank.is_some() { 100.0 } else { 0.0 };
    for (index, (name, value)) in rows.iter().enumerate() {
        let y = center.y - 112.0 + 37.0 * index as f32;
        canvas.text(name, vec2(middle - 200.0, y), label(14.0, faded(MUTED, opacity)));
        let style =
            heading(if index == 0 { 28.0 } else { 20.0 }, faded(if index == 0 { color } else { WHITE }, opacity));
        canvas.text(value, vec2(middle + 200.0, y), style.aligned(Align::Right));
    }
    if let Some(rank) = report.rank {
        let at = center + vec2(235.0, -10.0);
        canvas.outline(&slab(at - vec2(0.0, 10.0), vec2(150.0, 190.0)), 2.0, faded(EMBER, opacity));
        canvas.text("RANK", at + vec2(18.0, -78.0), label(14.0, faded(MUTED, opacity)).centered());
        canvas.text(&format!("{rank:?}"), at + vec2(-12.0, 10.0), heading(110.0, faded(EMBER, opacity)).centered());
    }
}
