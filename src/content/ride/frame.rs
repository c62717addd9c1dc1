//! The position and the orientation of one cross-section of the track.

use glam::{DQuat, DVec2, DVec3, dvec3};

use crate::content::CORRIDOR_HEIGHT;

/// The track pitches and rolls about the middle of the corridor, which is this far above its floor.
pub const PIVOT_HEIGHT: f64 = CORRIDOR_HEIGHT / 2.0;

/// One cross-section of the track in world space. Angles are in radians, and are never wrapped, so
/// the difference between two frames is how far the track has really turned.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TrackFrame {
    /// Where the middle of the floor would be with no pitch or roll. Its y is the altitude.
    pub position: DVec3,
    /// How far the track has turned to the right.
    pub heading: f64,
    /// How steeply the track climbs.
    pub pitch: f64,
    /// How far the track has rolled anticlockwise.
    pub roll: f64,
}

impl TrackFrame {
    /// Returns the frame of a track with no bends, at `distance` from its start.
    pub fn straight(distance: f64) -> Self {
        Self { position: dvec3(0.0, 0.0, -distance), ..Self::default() }
    }

    /// Returns the rotation that takes x to the track's right, y to its up, and -z to its forward.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(-self.heading)
            * DQuat::from_rotation_x(self.pitch)
            * DQuat::from_rotation_z(self.roll)
    }

    /// Returns the world position of a point of this cross-section.
    pub fn to_world(self, point: DVec2) -> DVec3 {
        let pivot = DVec3::Y * PIVOT_HEIGHT;
        self.position + pivot + self.rotation() * (point.extend(0.0) - pivot)
    }

    /// Returns the frame on the ground below this one, which has only its heading.
    pub fn on_ground(self) -> Self {
        Self { position: self.position.with_y(0.0), heading: self.heading, ..Self::default() }
    }
}
