//! The HUD's top right corner in a level that has links: the three slots, the links that the next
//! step of the multiplier needs, and the multiplier.
//!
//! It keeps to one row, because a touch screen's pause button is just below it.

use glam::{Vec2, vec2};

use super::{Hud, LABEL_TEXT_SIZE, TOP_LABEL_Y, TOP_VALUE_Y};
use crate::content::format::Team;
use crate::content::tuning::{KILLS_PER_LINK, LinkTuning};
use crate::render::Align;
use crate::screens::colors::DANGER;
use crate::screens::style::*;
use crate::sim::LinkSlots;
use crate::view::{LinkEnding, smoothstep};

const SLOT_SIZE: Vec2 = vec2(34.0, 30.0);
const SLOT_SPACING: f32 = 40.0;
const ROW_SIZE: Vec2 = vec2(2.0 * SLOT_SPACING + SLOT_SIZE.x, SLOT_SIZE.y);
/// The middle slot is this far to the left of the multiplier's right end.
const ROW_OFFSET: f32 = 146.0;
/// The column that counts links towards the next step stands between the slots and the multiplier.
const STEP_COLUMN_OFFSET: f32 = 77.0;
const STEP_COLUMN_WIDTH: f32 = 7.0;
/// A step of more links than this is shown in this many parts.
const MAX_STEP_SEGMENTS: u32 = 5;

const FILL_SECONDS: f32 = 0.18;
const ENDING_SECONDS: f32 = 0.7;
const RAISE_SECONDS: f32 = 0.45;

impl Hud<'_, '_> {
    pub(super) fn draw_links(&mut self, rules: &LinkTuning) {
        let right = self.canvas_size.x - MARGIN;
        let row_center = vec2(right - ROW_OFFSET, TOP_VALUE_Y);
        let tuning = &self.view.level().tuning;
        // Nothing fills a slot while only the boss is worth points.
        let is_suspended = tuning.quick_kill.is_some() && self.view.snapshot().boss.is_some();
        if !is_suspended {
            self.draw_link_row(row_center);
        }
        self.draw_multiplier(rules, right, is_suspended);
    }

    fn draw_link_row(&mut self, row_center: Vec2) {
        let ending = self.view.hud_events().link_ended.and_then(|(tick, ending)| {
            Some((ending, self.animation_progress(Some(tick), ENDING_SECONDS)?))
        });
        let slots = self.view.snapshot().link;
        // A link that has been made gives way at once to the next, or its count could not be read.
        let ending =
            ending.filter(|(it, _)| slots.kills == 0 || matches!(it, LinkEnding::Broken(_)));
        let (label, color) = match ending {
            Some((LinkEnding::Made(_), _)) => ("LINKED", WHITE),
            Some((LinkEnding::Broken(_), _)) => ("BROKEN", DANGER),
            None => ("", MUTED),
        };
        let label_left = vec2(row_center.x - ROW_SIZE.x / 2.0 + 6.0, TOP_LABEL_Y);
        self.canvas.text(label, label_left, label_style(LABEL_TEXT_SIZE, color));

        for index in 0..KILLS_PER_LINK {
            let frame = slanted_rect(slot_center(row_center, index), SLOT_SIZE);
            self.canvas.polygon(&frame, faded(NIGHT, 0.6));
            self.canvas.outline(&frame, 1.2, faded(MUTED, 0.45));
        }
        match ending {
            Some((LinkEnding::Made(team), progress)) => {
                self.draw_made_link(row_center, team, progress);
            }
            Some((LinkEnding::Broken(lost), progress)) => {
                self.draw_broken_link(row_center, lost, progress);
            }
            None => {}
        }
        // These go on top, because the kill that breaks one link begins the next.
        self.draw_filled_slots(row_center, slots);
    }

    /// Draws the emblem of the team in each filled slot. The newest one lands in its slot.
    fn draw_filled_slots(&mut self, row_center: Vec2, slots: LinkSlots) {
        let color = self.color_of(slots.team);
        let landing = self.freshness(self.view.hud_events().slot_filled, FILL_SECONDS);
        for index in 0..slots.kills {
            let center = slot_center(row_center, index);
            let freshness = if index + 1 == slots.kills { landing } else { 0.0 };
            let frame = slanted_rect(center, SLOT_SIZE);
            self.canvas.polygon(&frame, NIGHT.lerp(color, 0.2 + 0.4 * freshness));
            self.canvas.outline(&frame, 1.6, color);
            let scale = 1.0 + 0.7 * freshness * freshness;
            self.draw_team_emblem(slots.team, center, scale, color.lerp(WHITE, freshness));
        }
    }

    /// The three slots fuse into one lit bar, which sends out a ring and drains to the right, into
    /// the multiplier.
    fn draw_made_link(&mut self, row_center: Vec2, team: Team, progress: f32) {
        let color = self.color_of(team);
        let spread = 1.0 - (1.0 - progress).powi(3);
        let ring = slanted_rect(row_center, ROW_SIZE + vec2(26.0, 18.0) * spread);
        self.canvas.outline(&ring, 2.0, faded(color, 1.0 - spread));

        let drained_width = ROW_SIZE.x * smoothstep(0.45, 1.0, progress);
        let bar_center = row_center + vec2(drained_width / 2.0, 0.0);
        let bar = slanted_rect(bar_center, ROW_SIZE - vec2(drained_width, 0.0));
        self.canvas.polygon(&bar, WHITE.lerp(color, smoothstep(0.0, 0.3, progress)));

        let bar_left = row_center.x - ROW_SIZE.x / 2.0 + drained_width;
        for center in (0..KILLS_PER_LINK).map(|index| slot_center(row_center, index)) {
            let opacity = smoothstep(8.0, 16.0, center.x - bar_left);
            self.draw_team_emblem(team, center, 1.0, faded(NIGHT, opacity));
        }
    }

    /// The frames turn red and are struck through, and the lost emblems fall out of them.
    fn draw_broken_link(&mut self, row_center: Vec2, lost: LinkSlots, progress: f32) {
        const FALL_DISTANCE: f32 = 44.0;
        let opacity = 1.0 - smoothstep(0.5, 1.0, progress);
        let danger = faded(DANGER, opacity);
        for index in 0..KILLS_PER_LINK {
            let center = slot_center(row_center, index);
            let frame = slanted_rect(center, SLOT_SIZE);
            self.canvas.polygon(&frame, faded(danger, 0.25));
            self.canvas.outline(&frame, 1.6, danger);
            let [top_left, top_right, bottom_right, bottom_left] =
                slanted_rect(center, SLOT_SIZE * 0.45);
            self.canvas.line(top_left, bottom_right, 2.5, danger);
            self.canvas.line(top_right, bottom_left, 2.5, danger);
            if index < lost.kills {
                let fallen = center + vec2(-SLANT, 1.0) * FALL_DISTANCE * progress.sqrt();
                let color = faded(self.color_of(lost.team), opacity);
                self.draw_team_emblem(lost.team, fallen, 1.0 - 0.3 * progress, color);
            }
        }
    }

    /// Draws the multiplier, and unless it cannot rise, how near its next step is.
    fn draw_multiplier(&mut self, rules: &LinkTuning, right: f32, is_suspended: bool) {
        let snapshot = self.view.snapshot();
        let is_at_top = snapshot.multiplier >= self.view.level().tuning.score.top_multiplier.0;
        let step = rules.step.0;
        let links_in_step = if is_at_top { step } else { snapshot.link_progress % step };

        let label = match (is_at_top, is_suspended) {
            (true, _) => "MAX".to_owned(),
            (false, true) => "MULTIPLIER".to_owned(),
            (false, false) => {
                let links_left = step - links_in_step;
                let noun = if links_left == 1 { "LINK" } else { "LINKS" };
                format!("{links_left} {noun} TO ×{}", snapshot.multiplier + 1)
            }
        };
        let style = label_style(LABEL_TEXT_SIZE, MUTED).aligned(Align::Right);
        self.canvas.text(&label, vec2(right, TOP_LABEL_Y), style);
        if !is_suspended {
            let center = vec2(right - STEP_COLUMN_OFFSET, TOP_VALUE_Y);
            self.draw_step_column(center, links_in_step, step);
        }

        let raised = self.view.hud_events().multiplier_raised;
        let freshness = self.freshness(raised, RAISE_SECONDS);
        let color = if snapshot.multiplier > 1 { PINK } else { faded(MUTED, 0.6) };
        let size = 34.0 + 10.0 * freshness * freshness;
        let style = heading_style(size, color.lerp(WHITE, freshness)).aligned(Align::Right);
        let text = format!("×{}", snapshot.multiplier);
        let max_width = STEP_COLUMN_OFFSET - 12.0;
        self.canvas.text_fitted(&text, vec2(right - 6.0, TOP_VALUE_Y), style, max_width);
    }

    /// Draws a segment for each link of a step, filled from the bottom.
    fn draw_step_column(&mut self, center: Vec2, links: u32, step: u32) {
        const GAP: f32 = 4.0;
        let count = step.min(MAX_STEP_SEGMENTS);
        let spacing = (SLOT_SIZE.y + GAP) / count as f32;
        for index in 0..count {
            let rise = (index as f32 - (count - 1) as f32 / 2.0) * spacing;
            let fraction = if index < links * count / step { 1.0 } else { 0.0 };
            let size = vec2(STEP_COLUMN_WIDTH, spacing - GAP);
            draw_meter(self.canvas, center + vec2(SLANT, -1.0) * rise, size, fraction, PINK);
        }
    }
}

fn slot_center(row_center: Vec2, index: u32) -> Vec2 {
    row_center + vec2(SLOT_SPACING * (index as f32 - 1.0), 0.0)
}
