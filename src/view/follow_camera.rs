//! The chase camera behind the ship. It also smooths the ship's steering into a lean, which tilts
//! both the ship's model and the camera.

use glam::{Quat, Vec2, Vec3, dvec2, vec2, vec3};

use super::scene::Camera;
use super::{Comfort, SECONDS_PER_TICK, smoothstep};
use crate::content::tuning::Tuning;
use crate::content::{START_HEIGHT, TICKS_PER_SECOND};
use crate::sim::ShipState;

/// The camera moves by this fraction of the ship's offset from its starting position, so the ship
/// still moves within the frame. This and the next fraction are modelled on Star Fox 64.
const FOLLOW_FRACTION: f32 = 0.78;
/// The camera rolls by this fraction of the ship's bank.
const ROLL_FRACTION: f32 = 0.25;
/// The camera is above the ship, so that the ship does not hide what it is aiming at.
const HEIGHT_ABOVE_SHIP: f32 = 2.5;
const DISTANCE_BEHIND_SHIP: f32 = 9.0;
const CAMERA_PITCH_RADIANS: f32 = -0.09;

// The ship's model turns by these angles at full steering.
const MAX_SHIP_YAW_RADIANS: f32 = 0.2;
const MAX_SHIP_PITCH_RADIANS: f32 = 0.26;
const MAX_SHIP_BANK_RADIANS: f32 = 0.55;

// In each tick, a smoothed value covers this fraction of the way to its target.
const FOCUS_SMOOTHING: f32 = 0.3;
const SHIP_LEAN_SMOOTHING: f32 = 0.2;
const CAMERA_LEAN_SMOOTHING: f32 = 0.09;

const SHAKE_SECONDS: f32 = 0.5;
const SHAKE_DECAY_PER_TICK: f32 = 1.0 / (SHAKE_SECONDS * TICKS_PER_SECOND as f32);
const MAX_SHAKE_OFFSET: f32 = 0.22;
const MAX_SHAKE_ROLL_RADIANS: f32 = 0.012;
/// The rates of the shake's x, y and roll. They differ so that the motion looks irregular.
const SHAKE_RADIANS_PER_SECOND: [f64; 3] = [61.0, 47.0, 39.0];

/// The field of view widens by up to this angle, to give a sense of speed.
const MAX_FOV_BOOST_DEGREES: f32 = 14.0;
const FOV_BOOST_START_SPEED: f32 = 40.0;
const FOV_BOOST_FULL_SPEED: f32 = 200.0;
/// A frame that is narrower than this gets a taller field of view, so that the sides of the track
/// stay visible.
const MIN_UNCROPPED_ASPECT: f32 = 1.3;

/// The state of the chase camera at one tick.
#[derive(Clone, Copy, Debug)]
pub struct FollowCamera {
    /// The point that the camera follows, which lags a little behind the ship's x and y.
    focus: Vec2,
    /// The ship's smoothed steering on each axis, from -1 to 1.
    ship_lean: Vec2,
    /// The ship's sideways lean, smoothed a second time. It rolls the camera.
    camera_lean: f32,
    /// The strength of the camera shake, which falls from 1 at an impact to 0.
    shake: f32,
}

impl FollowCamera {
    pub fn new(ship: &ShipState) -> Self {
        Self { focus: ship.position.as_vec2(), ship_lean: Vec2::ZERO, camera_lean: 0.0, shake: 0.0 }
    }

    /// Advances by one tick, easing towards the ship's position and steering.
    pub fn follow(&mut self, ship: &ShipState, tuning: &Tuning) {
        // A snapshot holds no input, so the steering is worked out from how far the ship moved.
        let max_step =
            (dvec2(tuning.ship.speed_across, tuning.ship.speed_up) * SECONDS_PER_TICK).as_vec2();
        let step = (ship.position - ship.previous_position).as_vec2();
        let steering = (step / max_step).clamp(Vec2::NEG_ONE, Vec2::ONE);

        self.focus = self.focus.lerp(ship.position.as_vec2(), FOCUS_SMOOTHING);
        self.camera_lean += (self.ship_lean.x - self.camera_lean) * CAMERA_LEAN_SMOOTHING;
        self.ship_lean = self.ship_lean.lerp(steering, SHIP_LEAN_SMOOTHING);
        self.shake = (self.shake - SHAKE_DECAY_PER_TICK).max(0.0);
    }

    pub fn start_shake(&mut self) {
        self.shake = 1.0;
    }

    pub fn stop_shake(&mut self) {
        self.shake = 0.0;
    }

    /// Interpolates towards `next`. The shake is not interpolated, so that it starts abruptly.
    pub fn lerp(&self, next: &Self, t: f32) -> Self {
        Self {
            focus: self.focus.lerp(next.focus, t),
            ship_lean: self.ship_lean.lerp(next.ship_lean, t),
            camera_lean: self.camera_lean + (next.camera_lean - self.camera_lean) * t,
            shake: next.shake,
        }
    }

    /// Returns the rotation that tilts the ship's model into the direction of its steering.
    pub fn ship_rotation(&self) -> Quat {
        Quat::from_rotation_y(-MAX_SHIP_YAW_RADIANS * self.ship_lean.x)
            * Quat::from_rotation_x(MAX_SHIP_PITCH_RADIANS * self.ship_lean.y)
            * Quat::from_rotation_z(-MAX_SHIP_BANK_RADIANS * self.ship_lean.x)
    }

    /// Returns the camera to draw with, at the game time `seconds` and the forward speed `speed`.
    pub fn camera(&self, seconds: f64, speed: f32, aspect: f32, comfort: &Comfort) -> Camera {
        let [shake_x, shake_y, shake_roll] = SHAKE_RADIANS_PER_SECOND.map(|rate| {
            libm::sin(seconds * rate) as f32 * self.shake * self.shake * comfort.shake as f32
        });

        let ship_start = vec2(0.0, START_HEIGHT as f32);
        let followed_point = ship_start + (self.focus - ship_start) * FOLLOW_FRACTION;
        let eye = followed_point.extend(DISTANCE_BEHIND_SHIP)
            + Vec3::Y * HEIGHT_ABOVE_SHIP
            + vec3(shake_x, shake_y, 0.0) * MAX_SHAKE_OFFSET;

        let lean_radians =
            -MAX_SHIP_BANK_RADIANS * ROLL_FRACTION * self.camera_lean * comfort.camera_roll as f32;
        let roll = Quat::from_rotation_z(lean_radians + shake_roll * MAX_SHAKE_ROLL_RADIANS);
        let rotation = roll * Quat::from_rotation_x(CAMERA_PITCH_RADIANS);

        let fov_boost = smoothstep(FOV_BOOST_START_SPEED, FOV_BOOST_FULL_SPEED, speed);
        let fov_degrees = comfort.field_of_view as f32 + MAX_FOV_BOOST_DEGREES * fov_boost;
        let narrow_frame_scale = (MIN_UNCROPPED_ASPECT / aspect).max(1.0);
        let tan_half_fov = (fov_degrees / 2.0).to_radians().tan() * narrow_frame_scale;
        Camera { eye, rotation, tan_half_fov, aspect }
    }
}
