//! The HUD's score: its total, how it stands against par, and the chain.

use glam::{Vec2, vec2};

use super::{Hud, LABEL_TEXT_SIZE, TOP_LABEL_Y, TOP_VALUE_Y, top_offset, with_hud_zoom};
use crate::render::{Align, Canvas};
use crate::screens::par_meter::draw_par_meter;
use crate::screens::style::*;
use crate::sim::Rank;

const PAR_METER_SIZE: Vec2 = vec2(132.0, 3.0);
const PAR_METER_Y: f32 = 90.0;

/// Draws the total of a campaign run, beside the label of the stage's own score.
pub fn draw_campaign_total(canvas: &mut Canvas<'_>, total: u64) {
    let text = format!("TOTAL {}", format_thousands(total));
    with_hud_zoom(canvas, |canvas| {
        let label_width = canvas.text_width("SCORE", label_style(LABEL_TEXT_SIZE, MUTED));
        let left = vec2(MARGIN + label_width + 28.0, TOP_LABEL_Y);
        canvas.text(&text, left, label_style(LABEL_TEXT_SIZE, EMBER));
    });
}

impl Hud<'_, '_> {
    /// Returns where the first row of the list of bonuses goes, clear of the score and its par.
    pub(super) fn bonus_list_position(&self) -> Vec2 {
        let y = if self.view.level().par.is_some() { PAR_METER_Y + 28.0 } else { 112.0 };
        vec2(MARGIN, y + top_offset(self.canvas_size) / 2.0)
    }

    pub(super) fn draw_score(&mut self) {
        let score = format_thousands(self.view.snapshot().score);
        self.canvas.text(
            "SCORE",
            vec2(MARGIN + 6.0, TOP_LABEL_Y),
            label_style(LABEL_TEXT_SIZE, MUTED),
        );
        self.canvas.text(&score, vec2(MARGIN, TOP_VALUE_Y), heading_style(34.0, self.team_color));
        let level = self.view.level();
        if let Some(par) = level.par.filter(|_| level.lessons.is_empty()) {
            self.draw_par(par);
        }
    }

    /// Draws a thin line that the score fills on its way to par, and the rank that it has reached.
    fn draw_par(&mut self, par: u64) {
        let score = self.view.snapshot().score;
        let center = vec2(MARGIN + PAR_METER_SIZE.x / 2.0, PAR_METER_Y);
        draw_par_meter(self.canvas, center, PAR_METER_SIZE, score, par, faded(MUTED, 0.9));

        let rank = Rank::for_score(score, par);
        let color = if rank == Rank::S { EMBER } else { MUTED };
        let left = center + vec2(PAR_METER_SIZE.x / 2.0 + 10.0, 0.0);
        self.canvas.text(&format!("{rank:?}"), left, heading_style(13.0, color));
    }

    /// Draws the length of the chain, and the score multiplier that it has earned.
    pub(super) fn draw_chain(&mut self) {
        let snapshot = self.view.snapshot();
        let right = self.canvas_size.x - MARGIN;
        let style = label_style(LABEL_TEXT_SIZE, MUTED).aligned(Align::Right);
        self.canvas.text(&format!("CHAIN {}", snapshot.chain), vec2(right, TOP_LABEL_Y), style);

        let color = if snapshot.multiplier > 1 { PINK } else { faded(MUTED, 0.6) };
        let style = heading_style(34.0, color).aligned(Align::Right);
        self.canvas.text(
            &format!("×{}", snapshot.multiplier),
            vec2(right - 6.0, TOP_VALUE_Y),
            style,
        );
    }
}
