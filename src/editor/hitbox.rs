//! The shapes that a click in the 3D view is tested against.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::content::format::ObstacleShape;
use crate::content::{ObstacleGeometry, ObstaclePose};
use crate::sim::shapes;

/// A ray misses once it has travelled this many world units.
const MAX_RAY_LENGTH: f64 = 700.0;
/// A ray misses once it has been marched this many times.
const MAX_RAY_STEPS: u32 = 200;

/// An object's shape at one moment. Its z axis is the distance ahead of the ship, not a beat.
#[derive(Clone, Copy)]
pub struct Hitbox {
    pub geometry: ObstacleGeometry,
    pub pose: ObstaclePose,
    /// The z of the face that is nearest to the ship.
    pub near_z: f64,
    /// On a bend, a model keeps its shape and turns as the track does at this z. It is `None` for a
    /// shape that bends with the track, as obstacles do.
    pub rigid_at_z: Option<f64>,
}

impl Hitbox {
    /// An axis-aligned box.
    pub fn cuboid(center: DVec2, size: DVec3, near_z: f64) -> Self {
        Self {
            geometry: ObstacleGeometry { shape: ObstacleShape::Box, size, thickness: 0.0 },
            pose: ObstaclePose { center, angle: 0.0, scale: 1.0 },
            near_z,
            rigid_at_z: None,
        }
    }

    /// A point of the shape's rotated bounding box. In `fraction`, x and y run from -1 to 1 across
    /// the box, and z runs from 0 at the near face to 1 at the far face.
    pub fn point(&self, fraction: DVec3) -> DVec3 {
        let size = self.geometry.size;
        let local_offset = fraction.xy() * size.xy() * self.pose.scale / 2.0;
        let offset = DVec2::from_angle(self.pose.angle).rotate(local_offset);
        (self.pose.center + offset).extend(self.near_z + fraction.z * size.z)
    }

    /// The distance along a ray at which it hits the shape, found by sphere tracing. The ray's
    /// radius grows by `spread` for each unit travelled, so that thin shapes can be clicked.
    pub fn raycast(&self, origin: DVec3, direction: DVec3, spread: f64) -> Option<f64> {
        let everywhere = f64::NEG_INFINITY..f64::INFINITY;
        // A ray that starts inside the shape misses, or else every click would select it.
        self.raycast_slice(origin, direction, spread, everywhere).filter(|&distance| distance > 0.0)
    }

    /// Like [`Self::raycast`], but only the part of the shape within `z_range` can be hit, and a
    /// ray that starts inside that part hits it at 0.
    pub fn raycast_slice(
        &self,
        origin: DVec3,
        direction: DVec3,
        spread: f64,
        z_range: Range<f64>,
    ) -> Option<f64> {
        let mut travelled = 0.0;
        for _ in 0..MAX_RAY_STEPS {
            let point = origin + direction * travelled;
            let gap_to_slice = (z_range.start - point.z).max(point.z - z_range.end);
            let gap = self.signed_distance(point).max(gap_to_slice);
            if gap <= spread * travelled {
                return Some(travelled);
            }
            travelled += gap;
            if travelled >= MAX_RAY_LENGTH {
                break;
            }
        }
        None
    }

    fn signed_distance(&self, point: DVec3) -> f64 {
        let local_z = point.z - self.near_z - self.geometry.size.z / 2.0;
        let local_point = self.pose.to_local(point.xy()).extend(local_z);
        shapes::signed_distance(&self.geometry, self.pose.scale, local_point)
    }
}
