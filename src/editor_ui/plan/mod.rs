//! Draws the plan: a timeline of the track, seen from above or from the side, with beats running to
//! the right. [`layout`] decides where everything on it goes. Objects without a shape are [`bars`]
//! in [`lanes`] above the track.

mod bars;
mod flag_painting;
mod lane_painting;
mod lanes;
mod layout;
mod song_painting;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use egui_macroquad::egui::panel::PanelState;
use egui_macroquad::egui::{
    self, Align2, Color32, FontId, Painter, Rangef, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2,
};
use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};

use super::Editor;
use super::painting::{SMALL_FONT, draw_stuck_marker, painter_for, team_color};
use super::regions::Region;
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT};
use crate::editor::{BEATS_PER_BAR, ObjectInstance, ObjectKind, round_off_noise};
use crate::screens::panels::{ERROR, MUTED, NIGHT, PINK, SUCCESS, TEXT};
pub use layout::PlanLayout;

/// The panel's heights without its lanes. It grows to hold them, so the track area keeps its size.
const DEFAULT_PANEL_HEIGHT: f32 = 210.0;
const PANEL_HEIGHT_RANGE: Rangef = Rangef { min: 156.0, max: 446.0 };
/// The panel takes at most this share of the height that it and the view have between them.
const MAX_PANEL_SHARE: f32 = 0.8;

const CORRIDOR_COLOR: Color32 = Color32::from_rgb(27, 13, 60);
const GRID_COLOR: Color32 = Color32::from_rgb(84, 54, 150);
/// The font of the words in the corridor's corners.
const CAPTION_FONT: FontId = FontId::proportional(10.0);
/// The space between a word and the corner or the edge that it is written beside.
const TEXT_INSET: egui::Vec2 = vec2(5.0, 3.0);

/// Beat lines are at least this many points apart, however far the plan is zoomed out.
const MIN_BEAT_LINE_SPACING: f64 = 9.0;
/// The ruler's numbers are at least this many points apart.
const MIN_BEAT_NUMBER_SPACING: f64 = 40.0;
/// Beat lines reach this far up into the ruler.
const RULER_TICK_LENGTH: f32 = 5.0;

/// More instances than this would only cover each other.
const MAX_DRAWN_INSTANCES: usize = 6000;
/// The radius of the ring round a selected enemy or pickup.
const SELECTION_RING_RADIUS: f32 = 9.0;
/// Each straight segment of the route is about this wide on screen, in egui points.
const ROUTE_SEGMENT_LENGTH: f64 = 3.0;
/// So is each segment of a flyer's line.
const FLIGHT_SEGMENT_LENGTH: f64 = 6.0;
const KEYFRAME_MARK_RADIUS: f32 = 4.5;
/// An object without a shape is previewed at this size in world units, which fills the track area.
const FULL_HEIGHT_PREVIEW_SIZE: DVec2 = DVec2::splat(100.0);
/// The overview's marks for objects are at least this many points apart.
const MIN_OVERVIEW_MARK_SPACING: f32 = 2.0;

impl Editor {
    pub(super) fn show_plan_panel(&mut self, context: &egui::Context) {
        self.plan_panel(context).show(context, |ui| {
            self.show_plan_toolbar(ui);
            let (_, rect) = ui.allocate_space(ui.available_size());
            self.plan.rect = rect;

            let painter = &ui.painter_at(rect);
            self.draw_plan_corridor(painter);
            self.draw_lane_backgrounds(painter);
            self.draw_song(ui, painter);
            self.draw_beat_lines(painter);
            self.draw_tempo_changes(painter);
            self.draw_plan_captions(painter);
            self.draw_track_instances(painter);
            self.draw_lanes(painter);
            self.draw_flags_on_plan(painter);
            self.draw_path_beats(painter);
            self.draw_route_on_plan(painter);
            self.draw_cursor(painter);
            self.draw_template_preview_on_plan(ui, painter);
            self.draw_overview(painter);
            self.draw_mouse_feedback(ui, painter, Region::Plan);
        });
    }

    /// Fits the lanes to the level, and returns a panel that is tall enough for them and the song.
    fn plan_panel(&mut self, context: &egui::Context) -> egui::TopBottomPanel {
        let old_lanes_height = self.plan.strips_height();
        // Rows that came and went during a drag would move the bar away from the pointer.
        if !self.pointer.is_dragging() {
            self.plan.lanes.fit_to(&self.session.draft);
        }
        self.plan.has_song = self.session.draft.level.music.recording().is_some();
        let lanes_height = self.plan.strips_height();

        let id = egui::Id::new("plan");
        let mut range = Rangef::new(
            PANEL_HEIGHT_RANGE.min + lanes_height,
            PANEL_HEIGHT_RANGE.max + lanes_height,
        );
        // egui remembers a panel's height, and only a range that leaves no choice overrides that.
        if let Some(old) =
            PanelState::load(context, id).filter(|_| lanes_height != old_lanes_height)
        {
            range = Rangef::point(range.clamp(old.rect.height() + lanes_height - old_lanes_height));
        }
        let limit = context.available_rect().height() * MAX_PANEL_SHARE;
        egui::TopBottomPanel::bottom(id)
            .resizable(true)
            .default_height(DEFAULT_PANEL_HEIGHT + lanes_height)
            .height_range(Rangef::new(range.min.min(limit), range.max.min(limit)))
    }

    /// The rectangle of the corridor, from beat 0 or the plan's left edge to its right edge.
    fn corridor_rect(&self) -> Rect {
        let center = dvec2(0.0, CORRIDOR_HEIGHT / 2.0);
        let size = dvec2(2.0 * CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT);
        let beats = self.plan.visible_beats();
        self.plan.box_rect(center, size, beats.start.max(0.0)..beats.end)
    }

    /// Draws the ruler's background, and the corridor, which is filled as far as the level's end.
    fn draw_plan_corridor(&self, painter: &Painter) {
        painter.rect_filled(self.plan.ruler_rect(), 0.0, CORRIDOR_COLOR);

        let corridor = self.corridor_rect();
        let end_x = self.plan.beat_to_x(self.session.draft.level.length);
        painter.rect_filled(corridor.with_max_x(end_x.min(corridor.right())), 0.0, CORRIDOR_COLOR);

        let edge = Stroke::new(1.0, GRID_COLOR);
        let center_line = Stroke::new(1.0, GRID_COLOR.gamma_multiply(0.3));
        painter.hline(corridor.x_range(), corridor.top(), edge);
        painter.hline(corridor.x_range(), corridor.center().y, center_line);
        painter.hline(corridor.x_range(), corridor.bottom(), edge);
    }

    /// Draws the vertical lines, with every fourth brighter, and their numbers on the ruler.
    fn draw_beat_lines(&self, painter: &Painter) {
        let plan = &self.plan;
        let ruler = plan.ruler_rect();
        let y_range = Rangef::new(ruler.bottom() - RULER_TICK_LENGTH, plan.rect.bottom());
        let beats_per_line = beats_spanning(MIN_BEAT_LINE_SPACING, plan.points_per_beat);
        let beats_per_bright_line = i64::from(BEATS_PER_BAR) * beats_per_line;
        let beats_per_number = beats_spanning(MIN_BEAT_NUMBER_SPACING, plan.points_per_beat);

        let visible = plan.visible_beats();
        let whole_beats = visible.start.max(0.0) as i64..=visible.end as i64;
        for beat in whole_beats.filter(|beat| beat % beats_per_line == 0) {
            let x = plan.beat_to_x(beat as f64);
            let opacity = if beat % beats_per_bright_line == 0 { 0.75 } else { 0.28 };
            painter.vline(x, y_range, Stroke::new(1.0, GRID_COLOR.gamma_multiply(opacity)));
            if beat % beats_per_number == 0 {
                let position = pos2(x, ruler.top() + 2.0);
                painter.text(position, Align2::CENTER_TOP, beat, SMALL_FONT, MUTED);
            }
        }
    }

    /// Marks the level's end, and names the corridor's two edges.
    fn draw_plan_captions(&self, painter: &Painter) {
        let level = &self.session.draft.level;
        let corridor = self.corridor_rect();

        let end_x = self.plan.beat_to_x(level.length);
        painter.vline(end_x, self.plan.track_rect().y_range(), Stroke::new(1.5, MUTED));
        let end_caption = if level.boss.is_some() { "BOSS" } else { "END" };
        let position = pos2(end_x, corridor.top()) + TEXT_INSET;
        painter.text(position, Align2::LEFT_TOP, end_caption, CAPTION_FONT, MUTED);

        let [top_caption, bottom_caption] =
            if self.plan.is_side_view { ["CEILING", "GROUND"] } else { ["LEFT", "RIGHT"] };
        let color = MUTED.gamma_multiply(0.6);
        let inset = corridor.shrink2(TEXT_INSET);
        painter.text(inset.left_top(), Align2::LEFT_TOP, top_caption, CAPTION_FONT, color);
        painter.text(inset.left_bottom(), Align2::LEFT_BOTTOM, bottom_caption, CAPTION_FONT, color);
    }

    /// The outline of an instance, which is white if it is selected.
    fn outline_stroke(&self, instance: &ObjectInstance, unselected_color: Color32) -> Stroke {
        let is_selected = self.session.is_selected(instance);
        Stroke::new(1.0, if is_selected { Color32::WHITE } else { unselected_color })
    }

    fn draw_track_instances(&self, painter: &Painter) {
        let mut instances: Vec<&ObjectInstance> =
            self.plan.track_instances(&self.session.draft).take(MAX_DRAWN_INSTANCES).collect();
        // The kinds that a click prefers are drawn last, so that they are on top.
        instances.sort_by_key(|instance| (instance.is_on_branch, Reverse(instance.kind)));
        for instance in instances {
            self.draw_track_instance(&painter_for(painter, instance), instance);
        }
    }

    /// Draws an obstacle as a rectangle, an enemy as a triangle, and anything else as a circle.
    fn draw_track_instance(&self, painter: &Painter, instance: &ObjectInstance) {
        let rect = self.plan.instance_rect(instance);
        let color = instance_color(instance);
        let is_selected = self.session.is_selected(instance);
        match instance.kind {
            ObjectKind::Obstacle => {
                let fill = color.gamma_multiply(if is_selected { 0.95 } else { 0.5 });
                let outline = self.outline_stroke(instance, color);
                painter.rect(rect, 1.0, fill, outline, StrokeKind::Middle);
            }
            ObjectKind::Enemy => {
                let opacity = if is_selected { 1.0 } else { 0.5 };
                self.draw_stay(painter, instance, Stroke::new(1.0, color.gamma_multiply(opacity)));
                let triangle = vec![rect.left_center(), rect.right_top(), rect.right_bottom()];
                let outline = self.outline_stroke(instance, NIGHT);
                painter.add(Shape::convex_polygon(triangle, color, outline));
            }
            _ => {
                let outline = self.outline_stroke(instance, color);
                let radius = (rect.width() - outline.width) / 2.0;
                painter.circle(rect.center(), radius, color, outline);
            }
        }

        if is_selected && matches!(instance.kind, ObjectKind::Pickup | ObjectKind::Enemy) {
            let ring = Stroke::new(1.0, Color32::WHITE);
            painter.circle_stroke(rect.center(), SELECTION_RING_RADIUS, ring);
        }
    }

    /// Draws a line for as long as an enemy is ahead of the ship. A flyer's follows its flight.
    fn draw_stay(&self, painter: &Painter, enemy: &ObjectInstance, stroke: Stroke) {
        let visible = self.plan.visible_beats();
        let (start, end) = (enemy.start_beat.max(visible.start), enemy.end_beat.min(visible.end));
        if start >= end {
            return;
        }
        let steps = ((end - start) * self.plan.points_per_beat / FLIGHT_SEGMENT_LENGTH).ceil();
        let point_at = |step: u32| {
            let beat = start + (end - start) * f64::from(step) / steps;
            let position = enemy.flight_position(beat).map(DVec3::xy);
            self.plan.project(beat, position.unwrap_or(enemy.placement.position))
        };
        painter.line((0..=steps as u32).map(point_at).collect(), stroke);
    }

    /// Marks the beat of each point of the selection's paths with a diamond on the ruler.
    fn draw_path_beats(&self, painter: &Painter) {
        let mut paths = self.selected_paths();
        paths.dedup_by(|a, b| a.array == b.array);
        for path in paths {
            for point in path.points(&self.session.draft) {
                let x = self.plan.beat_to_x(path.origin_beat + point.beat);
                let center = pos2(x, self.plan.ruler_rect().bottom() - KEYFRAME_MARK_RADIUS);
                let corners =
                    [egui::Vec2::UP, egui::Vec2::RIGHT, egui::Vec2::DOWN, egui::Vec2::LEFT]
                        .map(|direction| center + direction * KEYFRAME_MARK_RADIUS);
                let color = team_color(path.team);
                painter.add(Shape::convex_polygon(corners.into(), color, Stroke::new(1.0, NIGHT)));
            }
        }
    }

    /// Draws the solver's route, in the colour of the ship's team.
    fn draw_route_on_plan(&self, painter: &Painter) {
        let Some(route) = &self.solver.last_route else { return };
        let plan = &self.plan;
        let track = &self.session.draft.level.track;
        let opacity = self.route_opacity();
        let tick_at = |beat: f64| track.tick_at_beat(beat) as usize;
        let point_at = |tick: usize| {
            plan.project(track.beat_at_tick(tick as u32), route.points[tick].position)
        };

        // Segments start on multiples of their length, so that they keep still as the plan scrolls.
        let segment_ticks = tick_at(ROUTE_SEGMENT_LENGTH / plan.points_per_beat).max(1);
        let visible = plan.visible_beats();
        let first_tick = tick_at(visible.start.max(0.0)) / segment_ticks * segment_ticks;
        let last_tick = route.points.len() - 1;
        for tick in (first_tick..tick_at(visible.end).min(last_tick)).step_by(segment_ticks) {
            let color = team_color(route.points[tick].team).gamma_multiply(0.85 * opacity);
            let segment = [point_at(tick), point_at(last_tick.min(tick + segment_ticks))];
            painter.line_segment(segment, Stroke::new(1.5, color));
        }

        if route.stuck_beat.is_some() {
            draw_stuck_marker(painter, point_at(last_tick), opacity);
        }
    }

    /// Draws the cursor as a line down the plan, with an arrowhead on the ruler.
    fn draw_cursor(&self, painter: &Painter) {
        let tip = pos2(self.plan.beat_to_x(self.cursor_beat), self.plan.ruler_rect().bottom());
        painter.vline(tip.x, Rangef::new(tip.y, self.plan.rect.bottom()), Stroke::new(1.0, PINK));
        let arrowhead = vec![tip + vec2(-6.0, -7.0), tip + vec2(6.0, -7.0), tip];
        painter.add(Shape::convex_polygon(arrowhead, PINK, Stroke::NONE));
    }

    /// Shows where a click would place the active template, and on which beat.
    fn draw_template_preview_on_plan(&self, ui: &Ui, painter: &Painter) {
        let Some((template, center)) = self.template_preview(ui, Region::Plan) else { return };
        let size =
            if template.kind.has_shape() { template.size() } else { FULL_HEIGHT_PREVIEW_SIZE };
        let beat = center.z;
        let rect = self.plan.box_rect(center.xy(), size, beat..beat).expand(1.0);
        let fill = PINK.gamma_multiply(0.4);
        painter.rect(rect, 1.0, fill, Stroke::new(1.0, PINK), StrokeKind::Outside);

        let text = format!("beat {}", round_off_noise(beat));
        painter.text(rect.right_top() + vec2(6.0, 0.0), Align2::LEFT_TOP, text, SMALL_FONT, TEXT);
    }

    /// Draws the whole level in one strip, with a frame round the part that the plan shows.
    fn draw_overview(&self, painter: &Painter) {
        let draft = &self.session.draft;
        let strip = self.plan.overview_rect().shrink2(vec2(0.0, 2.0));
        let max_beat = self.max_cursor_beat();
        let beat_to_x =
            |beat: f64| strip.left() + strip.width() * (beat / max_beat).clamp(0.0, 1.0) as f32;
        let rect_between = |from: f64, to: f64| {
            Rect::from_x_y_ranges(Rangef::new(beat_to_x(from), beat_to_x(to)), strip.y_range())
        };
        painter.rect_filled(rect_between(0.0, draft.level.length), 2.0, CORRIDOR_COLOR);

        let mut next_free_x = strip.left();
        for instance in &draft.instances {
            let gets_mark = matches!(
                instance.kind,
                ObjectKind::Obstacle | ObjectKind::Enemy | ObjectKind::Pickup
            ) && instance.is_on_branch;
            let x = beat_to_x(instance.placement.beat);
            if gets_mark && x >= next_free_x {
                let stroke = Stroke::new(1.0, instance_color(instance));
                painter.vline(x, strip.y_range().shrink(3.0), stroke);
                next_free_x = x + MIN_OVERVIEW_MARK_SPACING;
            }
        }

        if let Some(beat) = self.solver.stuck_beat() {
            painter.circle_filled(pos2(beat_to_x(beat), strip.center().y), 4.0, ERROR);
        }

        let visible = self.plan.visible_beats();
        let frame = rect_between(visible.start, visible.end);
        let outline = Stroke::new(1.0, MUTED.gamma_multiply(0.7));
        painter.rect(frame, 2.0, TEXT.gamma_multiply(0.07), outline, StrokeKind::Inside);
        painter.vline(beat_to_x(self.cursor_beat), strip.y_range(), Stroke::new(2.0, PINK));
    }
}

/// The colour of an instance that has a shape. The others have the colour of their lane.
fn instance_color(instance: &ObjectInstance) -> Color32 {
    match instance.kind {
        ObjectKind::Obstacle | ObjectKind::Enemy => team_color(instance.placement.team),
        ObjectKind::Pickup => SUCCESS,
        _ => GRID_COLOR,
    }
}

/// The smallest power of two of beats that is at least `min_points` wide.
fn beats_spanning(min_points: f64, points_per_beat: f64) -> i64 {
    let mut beats = 1;
    while beats as f64 * points_per_beat < min_points {
        beats *= 2;
    }
    beats
}
