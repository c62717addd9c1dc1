//! The camera that follows the ship, and the ship's lean.

use glam::{Quat, Vec2, Vec3, dvec2, vec2, vec3};

use super::scene::Camera;
use super::{Comfort, SECONDS_PER_TICK};
use crate::content::START_HEIGHT;
use crate::content::tuning::Tuning;
use crate::sim::ShipState;

/// The camera takes this much of the ship's offset and of its bank: Star Fox 64's proportions.
const FOLLOW_FRACTION: f32 = 0.78;
const ROLL_FRACTION: f32 = 0.25;
/// It sits this far above and behind, so that the ship never hides what it aims at.
const HEIGHT_ABOVE_SHIP: f32 = 2.5;
const DISTANCE_BEHIND_SHIP: f32 = 9.0;
const PITCH: f32 = -0.09;
/// Radians of bank at full steering.
const MAX_BANK: f32 = 0.55;

#[derive(Clone, Copy, Debug)]
pub struct FollowCamera {
    /// Where the camera takes the ship to be. It lags a little.
    focus: Vec2,
    /// The ship's steering, smoothed, from -1 to 1.
    ship_lean: Vec2,
    /// The camera's share of it, smoothed further.
    camera_lean: f32,
    /// From 1 at a blow to 0.
    pub shake: f32,
}

impl FollowCamera {
    pub fn new(ship: &ShipState) -> Self {
        Self { focus: ship.position.as_vec2(), ship_lean: Vec2::ZERO, camera_lean: 0.0, shake: 0.0 }
    }

    /// One tick later.
    pub fn follow(&self, ship: &ShipState, tuning: &Tuning) -> Self {
        let max_step =
            (dvec2(tuning.ship.speed_across, tuning.ship.speed_up) * SECONDS_PER_TICK).as_vec2();
        let steering = ((ship.position - ship.previous_position).as_vec2() / max_step)
            .clamp(Vec2::NEG_ONE, Vec2::ONE);
        Self {
            focus: self.focus.lerp(ship.position.as_vec2(), 0.3),
            ship_lean: self.ship_lean.lerp(steering, 0.2),
            camera_lean: self.camera_lean + (self.ship_lean.x - self.camera_lean) * 0.09,
            shake: (self.shake - 1.0 / 30.0).max(0.0),
        }
    }

    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        Self {
            focus: self.focus.lerp(to.focus, share),
            ship_lean: self.ship_lean.lerp(to.ship_lean, share),
            camera_lean: self.camera_lean + (to.camera_lean - self.camera_lean) * share,
            shake: to.shake,
        }
    }

    pub fn ship_rotation(&self) -> Quat {
        Quat::from_rotation_y(-0.2 * self.ship_lean.x)
            * Quat::from_rotation_x(0.26 * self.ship_lean.y)
            * Quat::from_rotation_z(-MAX_BANK * self.ship_lean.x)
    }

    pub fn camera(&self, seconds: f64, speed: f32, aspect: f32, comfort: &Comfort) -> Camera {
        let rest = vec2(0.0, START_HEIGHT as f32);
        let wobble = |rate: f64| {
            libm::sin(seconds * rate) as f32 * self.shake * self.shake * comfort.shake as f32
        };
        let jolt = vec3(wobble(61.0), wobble(47.0), 0.0) * 0.22;
        let eye = (rest + (self.focus - rest) * FOLLOW_FRACTION).extend(DISTANCE_BEHIND_SHIP)
            + Vec3::Y * HEIGHT_ABOVE_SHIP
            + jolt;
        let roll = Quat::from_rotation_z(
            -MAX_BANK * ROLL_FRACTION * self.camera_lean * comfort.camera_roll as f32
                + wobble(39.0) * 0.012,
        );
        // Speed widens the view. A narrow window widens it too, so that it loses none of the track.
        let field = comfort.field_of_view as f32 + 14.0 * super::smoothstep(40.0, 200.0, speed);
        let half_height = (field / 2.0).to_radians().tan() * (1.3 / aspect).max(1.0);
        Camera {
            eye,
            rotation: roll * Quat::from_rotation_x(PITCH),
            tan_half_fov: half_height,
            aspect,
        }
    }
}
