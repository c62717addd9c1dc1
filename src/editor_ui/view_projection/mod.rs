//! Converts between points in the 3D view and positions in the level, and picks objects there.
//!
//! A position in this file is (x, y, distance ahead of the ship), in world units, as if the track
//! were straight. [`TrackSpace`] bends it into the scene.

use egui_macroquad::egui::{Pos2, Rect, Vec2, pos2};
use glam::{DVec2, DVec3, dvec2};

use super::regions::{EditRegion, ResizeHandle};
use super::track_space::{Ray, TrackSpace};
use crate::editor::{Draft, Hitbox, ObjectInstance, ObjectKind, PointerPosition};
use crate::sim::Moment;
use crate::view::scene::Camera;

/// A click may miss an object by this many points.
const CLICK_TOLERANCE: f32 = 3.0;
/// Handles stand this many points outside an obstacle, so that a small one can still be grabbed.
const HANDLE_GAP: f32 = 5.0;
/// The pointer places or drags nothing further from the camera than this many world units.
const MAX_POINTER_DISTANCE: f64 = 2000.0;
/// A drag in depth takes at least this many points for each world unit. Seen from behind the ship,
/// depth is so foreshortened that following the pointer exactly would be too coarse.
const MIN_POINTS_PER_UNIT_OF_DEPTH: f32 = 4.0;
/// Lines are cut off this far in front of the camera, which is just beyond its near plane.
const LINE_CLIP_DEPTH: f64 = Camera::NEAR as f64 * 1.01;

/// The sides that each resize handle moves: first the four corners, and then the four edges.
const HANDLE_SIDES: [DVec2; 8] = [
    dvec2(-1.0, -1.0),
    dvec2(1.0, -1.0),
    dvec2(1.0, 1.0),
    dvec2(-1.0, 1.0),
    dvec2(-1.0, 0.0),
    dvec2(1.0, 0.0),
    dvec2(0.0, -1.0),
    dvec2(0.0, 1.0),
];

/// How the view shows the level in one frame.
pub struct ViewProjection {
    /// The part of the window that the view fills.
    pub rect: Rect,
    pub camera: Camera,
    pub track: TrackSpace,
    /// The moment that is shown, which is one tick before the cursor.
    pub now: Moment,
    pub cursor_beat: f64,
}

impl ViewProjection {
    /// The point of the window at which a position appears, or `None` if it is behind the camera.
    pub fn project(&self, position: DVec3) -> Option<Pos2> {
        self.project_from_scene(self.track.to_scene(position, None))
    }

    /// Where a point of a hitbox appears. `fraction` is as for [`Hitbox::point`].
    pub fn project_hitbox_point(&self, hitbox: &Hitbox, fraction: DVec3) -> Option<Pos2> {
        self.project_from_scene(self.track.to_scene(hitbox.point(fraction), hitbox.rigid_at_z))
    }

    /// The straight segments in the window that make up a line, which follows the track's bends
    /// unless it has a `rigid_at_z`, as a [`Hitbox`] can. What is behind the camera is left out.
    pub fn project_line(&self, from: DVec3, to: DVec3, rigid_at_z: Option<f64>) -> Vec<[Pos2; 2]> {
        let points = self.track.line_to_scene(from, to, rigid_at_z);
        points.windows(2).filter_map(|pair| self.project_segment(pair[0], pair[1])).collect()
    }

    /// Like [`Self::project_line`], for a line that is too short to be bent by the track.
    pub fn project_short_line(&self, from: DVec3, to: DVec3) -> Option<[Pos2; 2]> {
        self.project_segment(self.track.to_scene(from, None), self.track.to_scene(to, None))
    }

    fn project_segment(&self, from: DVec3, to: DVec3) -> Option<[Pos2; 2]> {
        let forward = self.camera.view_rays()[0].as_dvec3();
        let clearance =
            |point: DVec3| (point - self.camera.eye.as_dvec3()).dot(forward) - LINE_CLIP_DEPTH;
        let project_end = |end: DVec3, other: DVec3| {
            let visible_end = match (clearance(end), clearance(other)) {
                (own, _) if own >= 0.0 => end,
                (own, others) if others > 0.0 => end.lerp(other, own / (own - others)),
                _ => return None,
            };
            self.project_from_scene(visible_end)
        };
        Some([project_end(from, to)?, project_end(to, from)?])
    }

    fn project_from_scene(&self, point: DVec3) -> Option<Pos2> {
        let fraction = self.camera.project(point.as_vec3())?;
        Some(pos2(
            self.rect.left() + fraction.x * self.rect.width(),
            self.rect.bottom() - fraction.y * self.rect.height(),
        ))
    }

    /// How far ahead of the ship `beat` is, in world units.
    pub fn distance_ahead(&self, draft: &Draft, beat: f64) -> f64 {
        draft.level.track.distance_at(beat) - self.now.distance
    }

    /// The instance's shape at the moment that is shown, if it is in sight.
    pub fn hitbox(&self, draft: &Draft, instance: &ObjectInstance) -> Option<Hitbox> {
        instance.hitbox(&draft.flown_level, self.now)
    }

    /// The position under a point of the window, in the plane across the track at `z`.
    /// `rigid_at_z` is as in a [`Hitbox`].
    pub fn hit_plane(&self, point: Pos2, z: f64, rigid_at_z: Option<f64>) -> Option<DVec3> {
        let Ray { origin, direction } =
            self.track.ray_from_scene(self.ray_through(point), rigid_at_z.unwrap_or(z));
        let distance = (z - origin.z) / direction.z;
        (0.0..MAX_POINTER_DISTANCE).contains(&distance).then(|| origin + direction * distance)
    }

    /// How much further from the ship a drag takes something at `position`. Seen from the side, it
    /// follows the pointer along the track. Seen from behind, up is away.
    pub fn depth_dragged(&self, position: DVec3, drag: Vec2) -> f64 {
        let one_unit = self.project_short_line(position, position + DVec3::Z);
        let axis = one_unit
            .map(|[near, far]| far - near)
            .filter(|axis| axis.length() >= MIN_POINTS_PER_UNIT_OF_DEPTH)
            .unwrap_or(Vec2::UP * MIN_POINTS_PER_UNIT_OF_DEPTH);
        f64::from(drag.dot(axis) / axis.length_sq())
    }

    /// The ray from the camera through a point of the window, in scene space.
    fn ray_through(&self, point: Pos2) -> Ray {
        let [forward, right, up] = self.camera.view_rays();
        let from_center = (point - self.rect.center()) / self.rect.size() * 2.0;
        let direction = (forward + right * from_center.x - up * from_center.y).normalize();
        Ray { origin: self.camera.eye.as_dvec3(), direction: direction.as_dvec3() }
    }
}

impl EditRegion for ViewProjection {
    fn instances_at<'a>(&self, draft: &'a Draft, point: Pos2) -> Vec<&'a ObjectInstance> {
        let ray = self.ray_through(point);
        let spread = 2.0 * self.camera.tan_half_fov * CLICK_TOLERANCE / self.rect.height();

        let mut hits = Vec::new();
        for instance in &draft.instances {
            let hitboxes = instance.clickable_hitboxes(&draft.flown_level, self.now);
            let distances = hitboxes
                .iter()
                .filter_map(|hitbox| self.track.raycast(hitbox, ray, f64::from(spread)));
            if let Some(distance) = distances.reduce(f64::min) {
                hits.push((instance, distance));
            }
        }

        // The nearest comes first. Scenery goes last, because its boxes are only a rough fit.
        hits.sort_by(|(_, a), (_, b)| a.total_cmp(b));
        hits.sort_by_key(|(instance, _)| instance.kind == ObjectKind::Scenery);
        hits.into_iter().map(|(instance, _)| instance).collect()
    }

    fn instances_in<'a>(&self, draft: &'a Draft, selection_box: Rect) -> Vec<&'a ObjectInstance> {
        let has_center_in_box = |instance: &&ObjectInstance| {
            self.hitbox(draft, instance)
                .and_then(|hitbox| self.project_hitbox_point(&hitbox, DVec3::ZERO))
                .is_some_and(|center| selection_box.contains(center))
        };
        draft.instances.iter().filter(has_center_in_box).collect()
    }

    /// The pointer moves in a plane across the track, at the dragged object or else at the cursor.
    fn unproject(
        &self,
        draft: &Draft,
        point: Pos2,
        dragged: Option<&ObjectInstance>,
    ) -> Option<PointerPosition> {
        let (plane_z, rigid_at_z) = match dragged.and_then(|instance| self.hitbox(draft, instance))
        {
            Some(hitbox) => (hitbox.near_z, hitbox.rigid_at_z),
            None => (self.distance_ahead(draft, self.cursor_beat), None),
        };
        let hit = self.hit_plane(point, plane_z, rigid_at_z)?;
        Some(PointerPosition { x: Some(hit.x), y: Some(hit.y), beat: self.cursor_beat })
    }

    fn resize_handles(&self, draft: &Draft, obstacle: &ObjectInstance) -> Vec<ResizeHandle> {
        // The pose is taken exactly at the cursor. A spinning obstacle on that beat then has just
        // the angle that its table gives it.
        let now = Moment { beat: self.cursor_beat, ..self.now };
        let Some(hitbox) = obstacle.hitbox(&draft.level, now) else {
            return Vec::new();
        };
        let handle_for = |sides: DVec2| {
            let sides = sides.extend(0.0);
            let center = self.project_hitbox_point(&hitbox, DVec3::ZERO)?;
            let edge = self.project_hitbox_point(&hitbox, sides)?;
            let position = edge + (edge - center).normalized() * HANDLE_GAP;
            Some(ResizeHandle { position, sides, angle: hitbox.pose.angle })
        };
        HANDLE_SIDES.into_iter().filter_map(handle_for).collect()
    }
}

#[cfg(test)]
mod tests;
