//! Takes the editor's positions, lines and rays between the straight track that a level is written
//! on and the bent one that the scene shows.
//!
//! The editor's positions are (x, y, distance ahead of the ship). That is the scene's track space
//! with z reversed.

use glam::{DAffine3, DVec3, dvec3};

use crate::editor::Hitbox;
use crate::view::scene::TrackCurve;

/// A piece of track of this many world units is short enough to count as straight.
const PIECE_LENGTH: f64 = 2.0;
/// The pieces of a shape overlap by this much, because they fan apart on the outside of a bend.
const PIECE_OVERLAP: f64 = 0.5;
const FLIP_Z: DVec3 = dvec3(1.0, 1.0, -1.0);

#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: DVec3,
    pub direction: DVec3,
}

impl Ray {
    fn transformed(self, transform: DAffine3) -> Self {
        Self {
            origin: transform.transform_point3(self.origin),
            direction: transform.transform_vector3(self.direction),
        }
    }
}

/// The mapping from the editor's positions to scene space, in one frame.
pub struct TrackSpace {
    curve: TrackCurve,
}

impl TrackSpace {
    pub fn new(curve: TrackCurve) -> Self {
        Self { curve }
    }

    /// The transform into the scene that is exact for the cross-section at `z`.
    fn transform_at(&self, z: f64) -> DAffine3 {
        let columns = self.curve.transform_at(-z as f32).to_cols_array().map(f64::from);
        DAffine3::from_cols_array(&columns) * DAffine3::from_scale(FLIP_Z)
    }

    /// Where a position is in the scene. `rigid_at_z` is as in a [`Hitbox`].
    pub fn to_scene(&self, position: DVec3, rigid_at_z: Option<f64>) -> DVec3 {
        self.transform_at(rigid_at_z.unwrap_or(position.z)).transform_point3(position)
    }

    /// The points in the scene that a line passes through, close enough to be joined straight.
    pub fn line_to_scene(&self, from: DVec3, to: DVec3, rigid_at_z: Option<f64>) -> Vec<DVec3> {
        if rigid_at_z.is_some() || from.z == to.z {
            return vec![self.to_scene(from, rigid_at_z), self.to_scene(to, rigid_at_z)];
        }
        let point_at = |z: f64| self.to_scene(from.lerp(to, (z - from.z) / (to.z - from.z)), None);
        self.cuts(from.z.min(to.z), from.z.max(to.z)).into_iter().map(point_at).collect()
    }

    /// Takes a ray out of the scene. The result is right where it crosses the track at `z`.
    pub fn ray_from_scene(&self, ray: Ray, z: f64) -> Ray {
        ray.transformed(self.transform_at(z).inverse())
    }

    /// Does [`Hitbox::raycast`] for a ray in the scene, whose direction is a unit vector.
    ///
    /// Straightening the track would bend the ray, and a track that doubles back gives it more than
    /// one path. So the shape is cut into short pieces, and the ray is taken to each in turn.
    pub fn raycast(&self, hitbox: &Hitbox, ray: Ray, spread: f64) -> Option<f64> {
        if hitbox.rigid_at_z.is_some() || self.curve.is_straight() {
            let ray = self.ray_from_scene(ray, hitbox.rigid_at_z.unwrap_or(hitbox.near_z));
            return hitbox.raycast(ray.origin, ray.direction, spread);
        }

        let cuts = self.cuts(hitbox.near_z, hitbox.point(DVec3::Z).z);
        let hit_piece = |ends: &[f64]| {
            let [near, far] = [ends[0], ends[1]].map(|z| hitbox.pose.center.extend(z));
            let ray = ray.transformed(self.piece_transform(near, far).inverse());
            let (direction, stretch) = (ray.direction.try_normalize()?, ray.direction.length());
            let z_range = near.z - PIECE_OVERLAP..far.z + PIECE_OVERLAP;
            Some(hitbox.raycast_slice(ray.origin, direction, spread, z_range)? / stretch)
        };
        // As on a straight track, a ray that starts inside the shape misses it.
        cuts.windows(2).filter_map(hit_piece).reduce(f64::min).filter(|&distance| distance > 0.0)
    }

    /// The transform into the scene for a short piece of a shape, whose axis runs from `near` to
    /// `far`. It is not rigid, because a cliff or the outside of a turn stretches the track.
    fn piece_transform(&self, near: DVec3, far: DVec3) -> DAffine3 {
        let mut matrix = self.transform_at(near.midpoint(far).z).matrix3;
        let near_in_scene = self.to_scene(near, None);
        matrix.z_axis = (self.to_scene(far, None) - near_in_scene) / (far.z - near.z);
        DAffine3::from_mat3_translation(matrix, near_in_scene - matrix * near)
    }

    /// Lists `near_z`, `far_z` and enough values between them to cut that stretch into straight
    /// pieces. The track is bent only near the ship, which bounds how many there are.
    fn cuts(&self, near_z: f64, far_z: f64) -> Vec<f64> {
        let bent = self.curve.z_range();
        let first = near_z.max(f64::from(-bent.end));
        let last = far_z.min(f64::from(-bent.start));

        let mut cuts = vec![near_z];
        if first < last {
            let count = ((last - first) / PIECE_LENGTH).ceil() as u32;
            let length = (last - first) / f64::from(count);
            cuts.extend((0..count).map(|index| first + length * f64::from(index)));
            cuts.push(last);
        }
        cuts.push(far_z);
        cuts.dedup();
        cuts
    }
}
