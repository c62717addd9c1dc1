//! The bottom of the HUD: the ship's team, shield, perfect swaps, gun and volley charge.
//!
//! All but the team share one row, because a touch screen's buttons come down to just above it. An
//! upright phone has the perfect swaps and the gun in a second row, beside the team.

use glam::{Vec2, Vec4, vec2};

use super::{Hud, LABEL_TEXT_SIZE};
use crate::content::format::LessonGoal;
use crate::content::tuning::seconds_to_ticks;
use crate::render::{Align, Canvas};
use crate::screens::colors::DANGER;
use crate::screens::style::*;
use crate::sim::{MAX_CHARGE, MAX_GUN_LEVEL};

/// The distance from the bottom of the canvas to the middle of the shield and charge gauges.
const GAUGE_BOTTOM_MARGIN: f32 = 38.0;
const GAUGE_HEIGHT: f32 = 14.0;
/// How far a gauge's label is above the gauge.
const GAUGE_LABEL_OFFSET: f32 = 24.0;
const MAX_SHIELD_SPACING: f32 = 62.0;
const MAX_SHIELD_GAUGE_WIDTH: f32 = 260.0;
const VOLLEY_SPACING: f32 = 23.0;
/// How far the second row is above the first, and where the perfect swaps are in it.
const SECOND_BOTTOM_ROW_OFFSET: f32 = 56.0;
const SECOND_ROW_INDENT: f32 = 170.0;
/// The space between two gauges that are side by side.
const GAUGE_GAP: f32 = 30.0;

const GUN_CHANGE_SECONDS: f32 = 0.9;
const PERFECT_SWAP_SECONDS: f32 = 0.5;

impl Hud<'_, '_> {
    pub(super) fn draw_ship_state(&mut self, max_shield: u32) {
        self.draw_shield(max_shield);
        self.draw_upgrades();
        self.draw_team();
        if self.has_been_taught(LessonGoal::Volleys) {
            self.draw_volley_charge();
        }

        let level = self.view.level();
        let y = self.canvas_size.y - GAUGE_BOTTOM_MARGIN - self.second_row_offset();
        let [left_indent, right_indent] = if self.has_two_rows() {
            [SECOND_ROW_INDENT, 0.0]
        } else {
            let shield_width = shield_spacing(max_shield) * max_shield as f32;
            [shield_width, VOLLEY_SPACING * MAX_CHARGE as f32].map(|width| width + GAUGE_GAP)
        };
        if level.tuning.perfect_swap.is_some() && self.has_been_taught(LessonGoal::PerfectSwaps) {
            self.draw_perfect_swaps(vec2(MARGIN + left_indent, y));
        }
        if self.view.has_gun_pickups() {
            self.draw_gun(vec2(self.canvas_size.x - MARGIN - right_indent, y));
        }
    }

    fn second_row_offset(&self) -> f32 {
        if self.has_two_rows() { SECOND_BOTTOM_ROW_OFFSET } else { 0.0 }
    }

    /// Draws a segment for each shield. The gauge turns pink when only one is left.
    fn draw_shield(&mut self, max_shield: u32) {
        let shield = self.view.snapshot().ship.shield;
        let is_low = shield == 1;
        let y = self.canvas_size.y - GAUGE_BOTTOM_MARGIN;

        let style = label_style(LABEL_TEXT_SIZE, if is_low { PINK } else { MUTED });
        self.canvas.text("SHIELD", vec2(MARGIN + 6.0, y - GAUGE_LABEL_OFFSET), style);

        let spacing = shield_spacing(max_shield);
        let gauge = SegmentedGauge {
            first_center: vec2(MARGIN + spacing / 2.0 - 2.0, y),
            spacing,
            segment_width: spacing - 8.0,
            segment_count: max_shield.max(shield),
            color: if is_low { PINK } else { WHITE },
        };
        gauge.draw(self.canvas, shield);
    }

    /// Draws the team's emblem and name. After a roll, a bar above them shows the roll's cooldown.
    fn draw_team(&mut self) {
        let ship = &self.view.snapshot().ship;
        let center = vec2(MARGIN + 16.0, self.canvas_size.y - 94.0);
        self.draw_team_emblem(ship.team, center, 1.0, self.team_color);
        let name = ship.team.name().to_uppercase();
        self.canvas.text(&name, center + vec2(19.0, 0.0), heading_style(18.0, self.team_color));

        if ship.roll_cooldown > 0 {
            let cooldown_ticks = seconds_to_ticks(self.view.level().tuning.roll.cooldown);
            let recovered = 1.0 - ship.roll_cooldown as f32 / cooldown_ticks as f32;
            draw_meter(self.canvas, center + vec2(40.0, -20.0), vec2(100.0, 3.0), recovered, MUTED);
        }
    }

    /// Draws the count of perfect swaps, beside a metronome to time them by: two marks that close
    /// on a diamond, and reach it on each beat.
    fn draw_perfect_swaps(&mut self, left: Vec2) {
        const DIAMOND_RADIUS: f32 = 7.0;
        const MARK_TRAVEL: f32 = 16.0;
        let count = self.view.snapshot().perfect_swaps;
        let center = left + vec2(DIAMOND_RADIUS + MARK_TRAVEL + 4.0, 0.0);
        let diamond = |radius: f32| {
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X].map(|it| center + it * radius)
        };

        let beat_fraction = self.view.beat().fract() as f32;
        let mark_color = faded(WHITE, beat_fraction);
        for side in [-1.0, 1.0] {
            let tip =
                center + Vec2::X * side * (DIAMOND_RADIUS + MARK_TRAVEL * (1.0 - beat_fraction));
            let ends = [-1.0, 1.0].map(|end| tip + vec2(-side, end) * DIAMOND_RADIUS * 0.8);
            self.draw_outlined_polyline(&[ends[0], tip, ends[1]], mark_color);
        }
        let afterglow = (1.0 - 3.0 * beat_fraction).max(0.0);
        self.canvas.polygon(&diamond(DIAMOND_RADIUS)[..4], NIGHT.lerp(WHITE, afterglow));
        self.draw_outlined_polyline(&diamond(DIAMOND_RADIUS), MUTED);

        let latest = self.view.hud_events().perfect_swap;
        let freshness = self.freshness(latest, PERFECT_SWAP_SECONDS);
        if freshness > 0.0 {
            let color = faded(self.team_color, freshness);
            self.canvas.polygon(&diamond(DIAMOND_RADIUS * (1.0 + freshness))[..4], color);
            self.draw_outlined_polyline(&diamond(30.0 - 20.0 * freshness * freshness), color);
        }

        let style = label_style(LABEL_TEXT_SIZE, MUTED.lerp(WHITE, freshness));
        self.canvas.text("PERFECT", left + vec2(4.0, -GAUGE_LABEL_OFFSET), style);
        let color = if count > 0 { self.team_color } else { faded(MUTED, 0.6) };
        let style = heading_style(18.0 + 8.0 * freshness * freshness, color);
        self.canvas.text(&count.to_string(), center + vec2(32.0, 0.0), style);
    }

    /// Draws the gun's name over a rising bar for each of its levels. The bar that was just gained
    /// glows white, and the one that was just lost glows red.
    fn draw_gun(&mut self, right: Vec2) {
        const BAR_SPACING: f32 = 19.0;
        const BAR_WIDTH: f32 = 12.0;
        let gun_level = self.view.snapshot().ship.gun_level;
        let events = self.view.hud_events();
        let gain = self.freshness(events.gun_raised, GUN_CHANGE_SECONDS);
        let loss = self.freshness(events.gun_lowered, GUN_CHANGE_SECONDS);

        let color = MUTED.lerp(WHITE, gain).lerp(DANGER, loss.sqrt());
        let style = label_style(LABEL_TEXT_SIZE, color).aligned(Align::Right);
        let name = self.view.snapshot().ship.gun(&self.view.level().tuning).name.to_uppercase();
        self.canvas.text(&name, right - vec2(0.0, GAUGE_LABEL_OFFSET), style);

        for bar in 0..=MAX_GUN_LEVEL {
            let size = vec2(BAR_WIDTH, 6.0 + 4.0 * bar as f32);
            let base = right + vec2(-BAR_SPACING * (MAX_GUN_LEVEL - bar) as f32 - 10.0, 7.0);
            let center = base + vec2(SLANT, -1.0) * size.y / 2.0;
            let fraction = if bar <= gun_level { 1.0 } else { 0.0 };
            draw_meter(self.canvas, center, size, fraction, self.team_color);
            if bar == gun_level && gain > 0.0 {
                self.canvas.polygon(&slanted_rect(center, size + 8.0 * gain), faded(WHITE, gain));
            } else if bar == gun_level + 1 && loss > 0.0 {
                self.canvas.polygon(&slanted_rect(center, size), faded(DANGER, loss));
            }
        }
    }

    /// Lists the upgrades that no gauge shows, above the volley's gauge. A phone has its buttons
    /// there, so it lists them above the team.
    fn draw_upgrades(&mut self) {
        let upgrades = self.view.snapshot().ship.upgrades;
        let counts = [("PAYLOAD", upgrades.payload), ("RAPID FIRE", upgrades.rapid)];
        let (mut position, align) = if self.canvas.is_small() {
            (vec2(MARGIN, self.canvas_size.y - 116.0), Align::Left)
        } else {
            (
                self.canvas_size - vec2(MARGIN, GAUGE_BOTTOM_MARGIN + GAUGE_LABEL_OFFSET),
                Align::Right,
            )
        };
        for (name, count) in counts.into_iter().filter(|(_, count)| *count > 0) {
            position.y -= 20.0;
            let style = label_style(LABEL_TEXT_SIZE, self.team_color).aligned(align);
            self.canvas.text(&format!("{name} ×{count}"), position, style);
        }
    }

    /// Draws the volley's charge, which fills from the right.
    fn draw_volley_charge(&mut self) {
        let charge = self.view.snapshot().ship.charge;
        let right = self.canvas_size.x - MARGIN;
        let y = self.canvas_size.y - GAUGE_BOTTOM_MARGIN;

        let (label, color) =
            if charge == MAX_CHARGE { ("VOLLEY READY", WHITE) } else { ("VOLLEY", MUTED) };
        let style = label_style(LABEL_TEXT_SIZE, color).aligned(Align::Right);
        self.canvas.text(label, vec2(right, y - GAUGE_LABEL_OFFSET), style);

        let gauge = SegmentedGauge {
            first_center: vec2(right - 10.0, y),
            spacing: -VOLLEY_SPACING,
            segment_width: 16.0,
            segment_count: MAX_CHARGE,
            color: self.team_color,
        };
        gauge.draw(self.canvas, charge);
    }
}

fn shield_spacing(max_shield: u32) -> f32 {
    MAX_SHIELD_SPACING.min(MAX_SHIELD_GAUGE_WIDTH / max_shield as f32)
}

/// A row of segments that shows a whole number.
struct SegmentedGauge {
    first_center: Vec2,
    /// The step from one segment's centre to the next. It is negative for a row that runs left.
    spacing: f32,
    segment_width: f32,
    segment_count: u32,
    color: Vec4,
}

impl SegmentedGauge {
    fn draw(&self, canvas: &mut Canvas<'_>, filled_count: u32) {
        for index in 0..self.segment_count {
            let center = self.first_center + vec2(self.spacing * index as f32, 0.0);
            let fraction = if index < filled_count { 1.0 } else { 0.0 };
            let size = vec2(self.segment_width, GAUGE_HEIGHT);
            draw_meter(canvas, center, size, fraction, self.color);
        }
    }
}
