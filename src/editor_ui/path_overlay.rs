//! Draws the selection's paths over the view: curves with a bead on each beat, and the handles of
//! their points.

use egui_macroquad::egui::{Align2, Color32, CursorIcon, Painter, Shape, Stroke, Ui, Vec2, vec2};
use glam::DVec3;

use super::Editor;
use super::painting::{BODY_FONT, SMALL_FONT, draw_label, team_color};
use super::regions::Region;
use super::view_projection::ViewProjection;
use crate::content::format::Team;
use crate::editor::{MotionPath, PathPoint, round_off_noise};
use crate::screens::panels::{NIGHT, PINK, TEXT};

const CURVE_WIDTH: f32 = 2.0;
/// A dark line this wide lies under each curve, so that it shows against any picture.
const CASING_WIDTH: f32 = 4.5;
/// The opacity of the part of a curve that has been flown by the cursor's beat.
const FLOWN_OPACITY: f32 = 0.45;
const BEAD_RADIUS: f32 = 2.5;
const MAX_BEADS: usize = 64;
const HANDLE_RADIUS: f32 = 5.0;
/// Where a point's beat is written, from its handle.
const BEAT_LABEL_OFFSET: Vec2 = vec2(8.0, -6.0);
/// Where the numbers of the point in hand are written, from its handle.
const READOUT_OFFSET: Vec2 = vec2(0.0, -22.0);

impl Editor {
    pub(super) fn draw_selected_paths(&self, ui: &Ui, painter: &Painter) {
        let projection = self.view_projection();
        let paths = self.selected_paths();
        for path in &paths {
            draw_curve(painter, &projection, path, self.cursor_beat - path.origin_beat);
        }

        // The members of a formation share their points, so only the first has them numbered.
        let mut all_points = Vec::new();
        for (index, path) in paths.iter().enumerate() {
            let is_numbered = paths[..index].iter().all(|other| other.array != path.array);
            let points = path.points(&self.session.draft);
            draw_handles(painter, &projection, &points, is_numbered);
            all_points.extend(points);
        }

        if let Some(held) = self.pointer.dragged_point() {
            let distance = |point: &PathPoint| point.position.distance(held.position);
            all_points.retain(|point| point.table == held.table && point.beat == held.beat);
            if let Some(point) =
                all_points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
            {
                draw_point_in_hand(painter, &projection, point);
            }
        } else if self.is_hovering(ui, Region::View) {
            if let Some((_, point)) = self.path_point_at(self.pointer.position) {
                draw_point_in_hand(painter, &projection, &point);
                ui.ctx().set_cursor_icon(CursorIcon::Move);
            } else if let Some((path, beat)) = self.curve_at(self.pointer.position)
                && let Some(center) = projection.project(path.position_at(beat))
            {
                painter.circle(center, HANDLE_RADIUS, NIGHT, Stroke::new(1.5, PINK));
            }
        }
    }
}

/// `now` is the path's own beat at the cursor.
fn draw_curve(painter: &Painter, projection: &ViewProjection, path: &MotionPath, now: f64) {
    // The neutral colour is too near to that of the grid to show as a thin line.
    let color = if path.team == Team::Neutral { TEXT } else { team_color(path.team) };
    let color_at = |beat: f64| color.gamma_multiply(if beat <= now { FLOWN_OPACITY } else { 1.0 });
    let mut lines = Vec::new();
    for ends in path.curve().windows(2) {
        let [(_, from), (beat, to)] = [ends[0], ends[1]];
        let Some(segment) = projection.project_short_line(from, to) else { continue };
        painter.line_segment(segment, Stroke::new(CASING_WIDTH, NIGHT.gamma_multiply(0.6)));
        lines.push(Shape::line_segment(segment, Stroke::new(CURVE_WIDTH, color_at(beat))));
    }
    painter.extend(lines);

    // The beads are further apart where the mover is faster.
    let whole_beats = path.beats.start.ceil() as i32..=path.beats.end.floor() as i32;
    for beat in whole_beats.take(MAX_BEADS).map(f64::from) {
        if let Some(center) = projection.project(path.position_at(beat)) {
            painter.circle_filled(center, BEAD_RADIUS, color_at(beat));
        }
    }
}

fn draw_handles(
    painter: &Painter,
    projection: &ViewProjection,
    points: &[PathPoint],
    is_numbered: bool,
) {
    // Points in one place share a handle, which lists all of their beats.
    let mut handles: Vec<(_, String)> = Vec::new();
    for point in points {
        let Some(center) = projection.project(point.position) else { continue };
        match handles.iter_mut().find(|(other, _)| center.distance(*other) < HANDLE_RADIUS) {
            Some((_, beats)) => *beats += &format!(", {}", point.beat),
            None => handles.push((center, point.beat.to_string())),
        }
        if is_numbered {
            // A line down to the floor shows how far away the point is.
            let floor = point.position * DVec3::new(1.0, 0.0, 1.0);
            if let Some(line) = projection.project_short_line(point.position, floor) {
                let stroke = Stroke::new(1.0, TEXT.gamma_multiply(0.45));
                painter.extend(Shape::dashed_line(
                    &line.map(|end| projection.rect.clamp(end)),
                    stroke,
                    3.0,
                    3.0,
                ));
            }
        }
    }
    for (center, beats) in handles {
        painter.circle(center, HANDLE_RADIUS, Color32::WHITE, Stroke::new(1.5, NIGHT));
        if is_numbered {
            for (shift, color) in [(Vec2::splat(1.0), NIGHT), (Vec2::ZERO, Color32::WHITE)] {
                let position = center + BEAT_LABEL_OFFSET + shift;
                painter.text(position, Align2::LEFT_CENTER, &beats, SMALL_FONT, color);
            }
        }
    }
}

/// Lights a point's handle, and shows the numbers in its table.
fn draw_point_in_hand(painter: &Painter, projection: &ViewProjection, point: &PathPoint) {
    let Some(center) = projection.project(point.position) else { return };
    painter.circle(center, HANDLE_RADIUS + 1.0, PINK, Stroke::new(1.5, Color32::WHITE));
    let [x, y, z] = point.offset.to_array().map(round_off_noise);
    let text = format!("beat {}   x {x}   y {y}   z {z}", point.beat);
    draw_label(painter, center + READOUT_OFFSET, Align2::CENTER_BOTTOM, &text, BODY_FONT, TEXT);
}
