//! The head-up display (HUD) of a run. Score, progress and chain are along the top; team, shield
//! and volley charge are along the bottom; reticles and score popups follow the scene.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec2};

use super::style::*;
use super::{approach_markers, boss_warning, caption, popups};
use crate::content::format::{PaletteShade, Team};
use crate::content::tuning::seconds_to_ticks;
use crate::controls::Prompts;
use crate::render::{Align, Canvas};
use crate::sim::MAX_CHARGE;
use crate::view::View;
use crate::view::scene::Scene;

const LABEL_TEXT_SIZE: f32 = 11.0;
const PROGRESS_BAR_SIZE: Vec2 = vec2(300.0, 4.0);
const BOSS_BAR_SIZE: Vec2 = vec2(PROGRESS_BAR_SIZE.x * 1.3, 9.0);
/// A longer level shows the distance flown instead, because its progress bar would hardly move.
const MAX_PROGRESS_BAR_SECONDS: f64 = 1200.0;
const MAX_CHECKPOINT_MARKS: usize = 32;
/// A boss's countdown turns amber when this few seconds are left.
const COUNTDOWN_WARNING_SECONDS: f64 = 15.0;
/// The reticles are placed as if the ship flew at least this fast, in metres a second.
const MIN_RETICLE_SPEED: f32 = 20.0;
/// The distance from the bottom of the canvas to the middle of the shield and charge gauges.
const GAUGE_BOTTOM_MARGIN: f32 = 38.0;
const GAUGE_HEIGHT: f32 = 14.0;
/// How far a gauge's label is above the gauge.
const GAUGE_LABEL_OFFSET: f32 = 24.0;

/// What all parts of the HUD need to draw one frame.
struct Hud<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    view: &'a View,
    scene: &'a Scene,
    tick_fraction: f64,
    canvas_size: Vec2,
    /// The colour of the ship's current team.
    team_color: Vec4,
}

/// Draws the HUD over `scene`, which `view` built for the same `tick_fraction`. `max_shield` is
/// how many shields the ship started with.
pub fn draw(
    canvas: &mut Canvas<'_>,
    view: &View,
    scene: &Scene,
    tick_fraction: f64,
    max_shield: u32,
    prompts: &Prompts,
) {
    let team_color =
        scene.color(view.team_palette(view.snapshot().ship.team), PaletteShade::Glow).extend(1.0);
    let canvas_size = canvas.size();
    let mut hud = Hud { canvas, view, scene, tick_fraction, canvas_size, team_color };

    if view.snapshot().outcome.is_none() {
        hud.draw_reticles();
    }
    approach_markers::draw(hud.canvas, view, scene, tick_fraction);
    popups::draw(hud.canvas, view, scene, tick_fraction);
    hud.draw_score();
    hud.draw_chain();
    hud.draw_level_status();
    hud.draw_shield(max_shield);
    hud.draw_team();
    hud.draw_volley_charge();
    if let Some(warning) = view.boss_warning(tick_fraction) {
        boss_warning::draw(canvas, &warning);
    }
    if let Some((text, opacity)) = view.caption() {
        caption::draw(canvas, text, opacity, prompts);
    }
}

impl Hud<'_, '_> {
    /// Projects a point of track space onto the canvas, unless it is behind the camera.
    fn track_to_canvas(&self, point: Vec3) -> Option<Vec2> {
        self.scene.project(point).map(|uv| vec2(uv.x, 1.0 - uv.y) * self.canvas_size)
    }

    /// Draws a bright polyline over a wider dark one, so that it shows against the sun too.
    fn draw_outlined_polyline(&mut self, points: &[Vec2], color: Vec4) {
        for (width, color) in [(4.5, faded(NIGHT, 0.45)), (2.0, color)] {
            for segment in points.windows(2) {
                self.canvas.line(segment[0], segment[1], width, color);
            }
        }
    }

    /// Draws brackets where the ship will be in one second, and a cross where it will be in two.
    fn draw_reticles(&mut self) {
        const RIGHT_BRACKET: [Vec2; 3] = [vec2(17.0, -13.0), vec2(26.0, 0.0), vec2(17.0, 13.0)];
        let ship = self.view.ship_position_at(self.tick_fraction);
        let speed = self.view.speed().max(MIN_RETICLE_SPEED);
        let color = self.team_color.lerp(WHITE, 0.35);

        if let Some(near) = self.track_to_canvas(ship - Vec3::Z * speed) {
            for side in [-1.0, 1.0] {
                self.draw_outlined_polyline(&RIGHT_BRACKET.map(|point| near + point * side), color);
            }
        }
        if let Some(far) = self.track_to_canvas(ship - Vec3::Z * speed * 2.0) {
            for axis in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
                self.draw_outlined_polyline(&[far + axis * 5.0, far + axis * 10.0], color);
            }
        }
    }

    fn draw_score(&mut self) {
        let score = format_thousands(self.view.snapshot().score);
        self.canvas.text("SCORE", vec2(MARGIN + 6.0, 32.0), label_style(LABEL_TEXT_SIZE, MUTED));
        self.canvas.text(&score, vec2(MARGIN, 64.0), heading_style(34.0, self.team_color));
    }

    /// Draws the length of the chain, and the score multiplier that it has earned.
    fn draw_chain(&mut self) {
        let snapshot = self.view.snapshot();
        let right = self.canvas_size.x - MARGIN;
        let style = label_style(LABEL_TEXT_SIZE, MUTED).aligned(Align::Right);
        self.canvas.text(&format!("CHAIN {}", snapshot.chain), vec2(right, 32.0), style);

        let color = if snapshot.multiplier > 1 { PINK } else { faded(MUTED, 0.6) };
        let style = heading_style(34.0, color).aligned(Align::Right);
        self.canvas.text(&format!("×{}", snapshot.multiplier), vec2(right - 6.0, 64.0), style);
    }

    /// Draws the level's name and progress or, during a boss fight, the boss's name and health.
    fn draw_level_status(&mut self) {
        let level = self.view.level();
        let beat = level.track.beat_at_tick(self.view.snapshot().tick);
        let center = vec2(self.canvas_size.x / 2.0, 44.0);

        let mut title = &level.name;
        if let (Some(boss), Some(status)) = (&level.boss, self.view.snapshot().boss) {
            title = &boss.name;
            let seconds_left = level.track.beats_to_seconds(level.last_beat() - beat);
            self.draw_boss_bar(center, status.health_fraction, seconds_left.max(0.0).ceil());
        } else if level.track.beats_to_seconds(level.length) > MAX_PROGRESS_BAR_SECONDS {
            let distance = format!("{:.1} KM", level.track.distance_at(beat) / 1000.0);
            let style = heading_style(20.0, WHITE).centered();
            self.canvas.text(&distance, center + vec2(0.0, 6.0), style);
        } else {
            self.draw_progress_bar(center, beat);
        }

        let style = label_style(12.0, MUTED).centered();
        let title_center = center - vec2(0.0, 19.0);
        self.canvas.text_fitted(&title.to_uppercase(), title_center, style, BOSS_BAR_SIZE.x);
    }

    fn draw_boss_bar(&mut self, center: Vec2, health_fraction: f32, seconds_left: f64) {
        draw_meter(self.canvas, center, BOSS_BAR_SIZE, health_fraction, PINK);
        let color = if seconds_left <= COUNTDOWN_WARNING_SECONDS { EMBER } else { MUTED };
        let countdown_left = center + vec2(BOSS_BAR_SIZE.x / 2.0 + 14.0, 0.0);
        self.canvas.text(&seconds_left.to_string(), countdown_left, label_style(13.0, color));
    }

    /// Draws how much of the level has been flown, with a mark at each checkpoint.
    fn draw_progress_bar(&mut self, center: Vec2, beat: f64) {
        let level = self.view.level();
        let fraction_at = |beat: f64| (beat / level.length) as f32;
        draw_meter(self.canvas, center, PROGRESS_BAR_SIZE, fraction_at(beat), faded(WHITE, 0.9));

        let checkpoint_beats = level
            .checkpoints
            .iter()
            .map(|checkpoint| checkpoint.placement.beat)
            .filter(|checkpoint_beat| *checkpoint_beat <= level.length);
        for checkpoint_beat in checkpoint_beats.take(MAX_CHECKPOINT_MARKS) {
            let offset = PROGRESS_BAR_SIZE.x * (fraction_at(checkpoint_beat) - 0.5);
            let color = if checkpoint_beat <= beat { WHITE } else { PINK };
            self.canvas.polygon(&slanted_rect(center + vec2(offset, 0.0), vec2(3.0, 12.0)), color);
        }
    }

    /// Draws a segment for each shield. The gauge turns pink when only one is left.
    fn draw_shield(&mut self, max_shield: u32) {
        const MAX_SEGMENT_SPACING: f32 = 62.0;
        const MAX_GAUGE_WIDTH: f32 = 260.0;
        let shield = self.view.snapshot().ship.shield;
        let is_low = shield == 1;
        let y = self.canvas_size.y - GAUGE_BOTTOM_MARGIN;

        let style = label_style(LABEL_TEXT_SIZE, if is_low { PINK } else { MUTED });
        self.canvas.text("SHIELD", vec2(MARGIN + 6.0, y - GAUGE_LABEL_OFFSET), style);

        let spacing = MAX_SEGMENT_SPACING.min(MAX_GAUGE_WIDTH / max_shield as f32);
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
        self.draw_team_emblem(ship.team, center);
        let name = ship.team.name().to_uppercase();
        self.canvas.text(&name, center + vec2(19.0, 0.0), heading_style(18.0, self.team_color));

        if ship.roll_cooldown > 0 {
            let cooldown_ticks = seconds_to_ticks(self.view.level().tuning.roll.cooldown);
            let recovered = 1.0 - ship.roll_cooldown as f32 / cooldown_ticks as f32;
            draw_meter(self.canvas, center + vec2(40.0, -20.0), vec2(100.0, 3.0), recovered, MUTED);
        }
    }

    /// Draws a hexagon for ice or two chevrons for ember, so that colour is not the only cue.
    fn draw_team_emblem(&mut self, team: Team, center: Vec2) {
        const HEXAGON_RADIUS: f32 = 10.0;
        const CHEVRON: [Vec2; 3] = [vec2(-9.0, 4.0), vec2(0.0, -4.0), vec2(9.0, 4.0)];
        if team == Team::Ice {
            // The seventh corner is the first again, which closes the outline.
            let corners: [Vec2; 7] = std::array::from_fn(|corner| {
                center + Vec2::from_angle(TAU * (corner as f32 + 0.5) / 6.0) * HEXAGON_RADIUS
            });
            self.draw_outlined_polyline(&corners, self.team_color);
        } else {
            for offset_y in [-4.0, 4.0] {
                let chevron = CHEVRON.map(|point| center + point + vec2(0.0, offset_y));
                self.draw_outlined_polyline(&chevron, self.team_color);
            }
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
            spacing: -23.0,
            segment_width: 16.0,
            segment_count: MAX_CHARGE,
            color: self.team_color,
        };
        gauge.draw(self.canvas, charge);
    }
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
