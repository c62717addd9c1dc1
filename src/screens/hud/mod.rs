//! The head-up display (HUD) of a run. Score, progress and multiplier are along the top; the state
//! of the ship is along the bottom; reticles and score popups follow the scene. A rule that the
//! level does not have takes no room. On an upright phone, the top and the bottom have two rows.

mod gates;
mod links;
mod score;
mod ship;
mod ship_marks;
mod status;

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec4, vec2};

use super::style::*;
use super::{approach_markers, boss_warning, caption, level_title, popups};
use crate::content::format::{LessonGoal, PaletteShade, Team};
use crate::controls::{Prompts, TouchScreen};
use crate::render::Canvas;
use crate::sim::{Outcome, RunSetup};
use crate::view::View;
use crate::view::scene::Scene;

pub use score::draw_campaign_total;

const LABEL_TEXT_SIZE: f32 = 11.0;
/// The two rows of the top corners: a small label, and its value under it.
const TOP_LABEL_Y: f32 = 32.0;
const TOP_VALUE_Y: f32 = 64.0;
/// A HUD that is narrower than this has two rows at its top and at its bottom.
const MIN_ONE_ROW_WIDTH: f32 = 940.0;
/// How far the second row at the top is below the first.
const SECOND_TOP_ROW_OFFSET: f32 = 88.0;
/// A phone's caption is at this height, and lower by the second figure while a title is shown.
const PHONE_CAPTION_Y: f32 = 120.0;
const TITLE_CLEARANCE: f32 = 136.0;
/// The reticles are placed as if the ship flew at least this fast, in metres a second.
const MIN_RETICLE_SPEED: f32 = 20.0;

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

/// Draws the HUD over `scene`, which `view` built for the same `tick_fraction`.
pub fn draw(
    canvas: &mut Canvas<'_>,
    view: &View,
    scene: &Scene,
    tick_fraction: f64,
    setup: &RunSetup,
    prompts: &Prompts,
) {
    let is_small = canvas.is_small();
    with_hud_zoom(canvas, |canvas| {
        if view.level().has_hud {
            if is_small {
                darken_top_and_bottom(canvas);
            }
            draw_instruments(canvas, view, scene, tick_fraction, setup);
        }
        let title = view.title(tick_fraction);
        if let Some(title) = &title {
            level_title::draw(canvas, title, top_offset(canvas.size()));
        }
        if let Some((text, opacity)) = view.caption() {
            // A phone has buttons and thumbs at the bottom, so its captions go under the top rows.
            let below_title = if title.is_some() { TITLE_CLEARANCE } else { 0.0 };
            let top = is_small.then_some(PHONE_CAPTION_Y + top_offset(canvas.size()) + below_title);
            caption::draw(canvas, text, opacity, top, prompts);
        }
    });
}

/// Shrinks the HUD to fit a phone. The canvas keeps its labels from shrinking with it.
fn with_hud_zoom(canvas: &mut Canvas<'_>, draw: impl FnOnce(&mut Canvas<'_>)) {
    canvas.with_zoom(TouchScreen::hud_scale(canvas.size()), draw);
}

/// Returns how far down the status, and whatever is under it, is moved in a HUD of this size.
fn top_offset(canvas_size: Vec2) -> f32 {
    if canvas_size.x < MIN_ONE_ROW_WIDTH { SECOND_TOP_ROW_OFFSET } else { 0.0 }
}

/// A phone's labels are too small for their halos alone to set them off from a bright wall.
fn darken_top_and_bottom(canvas: &mut Canvas<'_>) {
    let size = canvas.size();
    let height = 100.0 + top_offset(size);
    let [dark, clear] = [faded(NIGHT, 0.6), faded(NIGHT, 0.0)];
    canvas.gradient_rect(Vec2::ZERO, size.with_y(height), [dark, clear]);
    canvas.gradient_rect(vec2(0.0, size.y - height), size, [clear, dark]);
}

fn draw_instruments(
    canvas: &mut Canvas<'_>,
    view: &View,
    scene: &Scene,
    tick_fraction: f64,
    setup: &RunSetup,
) {
    let team_color =
        scene.color(view.team_palette(view.snapshot().ship.team), PaletteShade::Glow).extend(1.0);
    let canvas_size = canvas.size();
    let mut hud = Hud { canvas, view, scene, tick_fraction, canvas_size, team_color };

    if view.snapshot().outcome.is_none() {
        hud.draw_hidden_obstacles();
        hud.draw_reticles();
        hud.draw_ship_outline();
        hud.draw_beat_marks();
        hud.draw_gate_labels();
    }
    approach_markers::draw(hud.canvas, view, scene, tick_fraction);
    let list_position = hud.bonus_list_position();
    popups::draw(hud.canvas, view, scene, tick_fraction, list_position);
    hud.draw_score();
    match &view.level().tuning.link {
        Some(_) if !hud.has_been_taught(LessonGoal::Links) => {}
        Some(rules) => hud.draw_links(rules),
        None => hud.draw_chain(),
    }
    hud.draw_ship_state(setup.max_shield(view.snapshot().ship.upgrades));
    // The warning names the boss, and stands in for a health bar that would not yet mean anything.
    match view.boss_warning(tick_fraction) {
        Some(warning) => boss_warning::draw(canvas, &warning, top_offset(canvas_size)),
        None if view.snapshot().outcome == Some(Outcome::Cleared) => {}
        None => hud.draw_level_status(),
    }
}

impl Hud<'_, '_> {
    fn has_two_rows(&self) -> bool {
        top_offset(self.canvas_size) > 0.0
    }

    /// Projects a point of track space onto the canvas, unless it is behind the camera.
    fn track_to_canvas(&self, point: Vec3) -> Option<Vec2> {
        self.scene.project(point).map(|uv| vec2(uv.x, 1.0 - uv.y) * self.canvas_size)
    }

    /// Draws a bright polyline over a wider dark one, so that it shows against the sun too.
    fn draw_outlined_polyline(&mut self, points: &[Vec2], color: Vec4) {
        for (width, color) in [(4.5, faded(NIGHT, 0.45 * color.w)), (2.0, color)] {
            for segment in points.windows(2) {
                self.canvas.line(segment[0], segment[1], width, color);
            }
        }
    }

    /// Outlines the obstacles that are behind the boss, each with the emblem of its team.
    fn draw_hidden_obstacles(&mut self) {
        /// An obstacle of the ship's own team cannot hurt, so its outline is fainter.
        const FRIENDLY_OPACITY: f32 = 0.45;
        const EMBLEM_SCALE: f32 = 1.3;

        for obstacle in self.view.hidden_obstacles(self.tick_fraction).iter().rev() {
            let is_friendly = obstacle.team == self.view.snapshot().ship.team;
            let opacity = obstacle.opacity * if is_friendly { FRIENDLY_OPACITY } else { 1.0 };
            let is_neutral = obstacle.team == Team::Neutral;
            let color =
                faded(if is_neutral { WHITE } else { self.color_of(obstacle.team) }, opacity);
            for outline in &obstacle.outlines {
                let closed = outline.iter().chain(outline.first());
                let points: Option<Vec<Vec2>> =
                    closed.map(|&point| self.track_to_canvas(point)).collect();
                self.draw_outlined_polyline(&points.unwrap_or_default(), color);
            }
            if let Some(center) = self.track_to_canvas(obstacle.center).filter(|_| !is_neutral) {
                self.draw_team_emblem(obstacle.team, center, EMBLEM_SCALE, color);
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

    /// Returns whether the gauge for `goal` should be shown. It is not while a lesson about that
    /// goal is still to come.
    fn has_been_taught(&self, goal: LessonGoal) -> bool {
        let level = self.view.level();
        let current = self.view.snapshot().lesson(level).map(|(index, _)| index);
        let first = level.lessons.iter().position(|lesson| lesson.goal == Some(goal));
        first.is_none_or(|first| current.is_some_and(|current| current >= first))
    }

    /// Draws a hexagon for ice or two chevrons for ember, so that colour is not the only cue.
    fn draw_team_emblem(&mut self, team: Team, center: Vec2, scale: f32, color: Vec4) {
        const HEXAGON_RADIUS: f32 = 10.0;
        const CHEVRON: [Vec2; 3] = [vec2(-9.0, 4.0), vec2(0.0, -4.0), vec2(9.0, 4.0)];
        if team == Team::Ice {
            // The seventh corner is the first again, which closes the outline.
            let corners: [Vec2; 7] = std::array::from_fn(|corner| {
                let direction = Vec2::from_angle(TAU * (corner as f32 + 0.5) / 6.0);
                center + direction * HEXAGON_RADIUS * scale
            });
            self.draw_outlined_polyline(&corners, color);
        } else {
            for offset_y in [-4.0, 4.0] {
                let chevron = CHEVRON.map(|point| center + (point + vec2(0.0, offset_y)) * scale);
                self.draw_outlined_polyline(&chevron, color);
            }
        }
    }

    fn color_of(&self, team: Team) -> Vec4 {
        self.scene.color(self.view.team_palette(team), PaletteShade::Glow).extend(1.0)
    }

    /// Returns how far an animation that began in `tick` has run, from 0 to 1, while it lasts.
    fn animation_progress(&self, tick: Option<u32>, seconds: f32) -> Option<f32> {
        let progress = self.view.seconds_since_tick(tick?, self.tick_fraction) / seconds;
        (progress < 1.0).then_some(progress)
    }

    /// Returns a value that is 1 in `tick`, and falls to 0 over `seconds`.
    fn freshness(&self, tick: Option<u32>, seconds: f32) -> f32 {
        self.animation_progress(tick, seconds).map_or(0.0, |progress| 1.0 - progress)
    }
}
