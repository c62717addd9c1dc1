//! Picks, drags, adds and removes the points of the selection's paths in the view.

use std::sync::Arc;

use egui_macroquad::egui::Pos2;
use glam::{DVec3, Vec3Swizzles};

use super::Editor;
use super::regions::Region;
use super::view_projection::ViewProjection;
use crate::editor::{Draft, Edit, MotionPath, PathPoint};

/// A point can be grabbed from this many points away, and a curve from this many.
const POINT_GRAB_RADIUS: f32 = 7.0;
const CURVE_GRAB_RADIUS: f32 = 4.0;

/// A path's point that is held by the mouse.
pub struct PointDrag {
    /// The draft from when the drag began. Each movement edits this afresh.
    base: Arc<Draft>,
    /// The view from when the drag began, because moving a point can move the flight camera.
    projection: ViewProjection,
    pub point: PathPoint,
    /// The edits that add the point, if it is being pulled out of the curve.
    edits_to_add: Vec<Edit>,
    /// The beat of the level at which the point is passed.
    pub level_beat: f64,
    /// Whether the drag changes `z`, and not `x` and `y`.
    is_in_depth: bool,
}

impl Editor {
    pub(super) fn view_projection(&self) -> ViewProjection {
        self.viewport.projection(&self.session.draft.level, self.cursor_beat)
    }

    pub(super) fn selected_paths(&self) -> Vec<MotionPath> {
        if self.active_template.is_some() {
            return Vec::new();
        }
        let now = self.view_projection().now;
        MotionPath::of_selection(&self.session.draft, &self.session.selection, now)
    }

    /// The point whose handle is at `pointer`. Keyframes often share a place, and of those it is
    /// the one that is nearest in time to the cursor.
    pub(super) fn path_point_at(&self, pointer: Pos2) -> Option<(MotionPath, PathPoint)> {
        let projection = self.view_projection();
        let mut hits = Vec::new();
        for path in self.selected_paths() {
            for point in path.points(&self.session.draft) {
                let Some(handle) = projection.project(point.position) else { continue };
                let distance = handle.distance(pointer);
                if distance <= POINT_GRAB_RADIUS {
                    let beats_away = (path.origin_beat + point.beat - self.cursor_beat).abs();
                    hits.push((distance.round(), beats_away, path.clone(), point));
                }
            }
        }
        let nearest = hits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        nearest.map(|(.., path, point)| (path, point))
    }

    /// The path whose curve passes under `pointer`, and the beat of the grid at which it does. On
    /// the selected object's own body there is none, so that the body can still be dragged.
    pub(super) fn curve_at(&self, pointer: Pos2) -> Option<(MotionPath, f64)> {
        let projection = self.view_projection();
        let mut hits = Vec::new();
        for path in self.selected_paths() {
            for ends in path.curve().windows(2) {
                let [(from_beat, from), (to_beat, to)] = [ends[0], ends[1]];
                let (Some(from), Some(to)) = (projection.project(from), projection.project(to))
                else {
                    continue;
                };
                let along = (pointer - from).dot(to - from) / (to - from).length_sq().max(1e-6);
                let along = along.clamp(0.0, 1.0);
                let distance = from.lerp(to, along).distance(pointer);
                if distance <= CURVE_GRAB_RADIUS {
                    let beat = from_beat + (to_beat - from_beat) * f64::from(along);
                    hits.push((distance, path.clone(), self.snap.round_beat(beat)));
                }
            }
        }
        let (_, path, beat) = hits.into_iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        let bodies = self.edit_region(Region::View).instances_at(&self.session.draft, pointer);
        (!bodies.iter().any(|body| self.session.is_selected(body))).then_some((path, beat))
    }

    /// Starts to drag the point at `pointer`, or a new one if there is only a curve there.
    pub(super) fn start_point_drag(&self, pointer: Pos2, is_in_depth: bool) -> Option<PointDrag> {
        let base = self.session.draft.clone();
        let (path, beat) = match self.path_point_at(pointer) {
            Some((path, point)) => (path, point.beat),
            None => self.curve_at(pointer)?,
        };
        let (point, edits_to_add) = path.point_at(&base, beat);
        Some(PointDrag {
            base,
            projection: self.view_projection(),
            level_beat: path.origin_beat + point.beat,
            point,
            edits_to_add,
            is_in_depth,
        })
    }

    /// Moves the point to follow the pointer, which has gone from `start` to `end`.
    pub(super) fn drag_point(&mut self, drag: &PointDrag, start: Pos2, end: Pos2) {
        let PointDrag { base, projection, point, .. } = drag;
        let movement = if drag.is_in_depth {
            DVec3::Z * projection.depth_dragged(point.position, end - start)
        } else {
            let [from, to] =
                [start, end].map(|it| projection.hit_plane(it, point.position.z, None));
            let (Some(from), Some(to)) = (from, to) else { return };
            (to - from).xy().extend(0.0)
        };
        let mut edits = drag.edits_to_add.clone();
        edits.extend(point.edits_to_move(base, movement, self.snap));
        self.session.apply_to(base, &edits);
    }

    pub(super) fn remove_point_at(&mut self, pointer: Pos2) {
        if let Some((_, point)) = self.path_point_at(pointer) {
            self.commit(&[point.edit_to_remove(&self.session.draft)]);
        }
    }

    /// Adds a point to the selection's path, at the cursor's beat.
    pub(super) fn add_point_at_cursor(&mut self) {
        let Some(path) = self.selected_paths().into_iter().next() else {
            return self.show_status("Select one enemy, boss part or phase that is in the view.");
        };
        let beat = self.snap.round_beat(self.cursor_beat - path.origin_beat);
        match path.point_at(&self.session.draft, beat) {
            (_, edits) if edits.is_empty() => self.show_status("This beat has a point already."),
            (_, edits) => self.commit(&edits),
        }
    }
}
