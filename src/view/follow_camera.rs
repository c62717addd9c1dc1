//! The part of the chase camera that depends on the run: it lags behind the ship, keeps out of
//! walls, and shakes at a hit. It also smooths the ship's steering into a lean, which tilts both
//! the ship's model and the camera. `content::ride` adds the track's bends and the level's moves.

use glam::{DVec2, Quat, Vec2, dvec2};

use super::SECONDS_PER_TICK;
use crate::content::TICKS_PER_SECOND;
use crate::content::ride::chase_position;
use crate::content::tuning::Tuning;
use crate::sim::ShipState;

/// The camera rolls by this fraction of the ship's bank.
const ROLL_FRACTION: f32 = 0.25;

// The ship's model turns by these angles at full steering.
const MAX_SHIP_YAW_RADIANS: f32 = 0.2;
const MAX_SHIP_PITCH_RADIANS: f32 = 0.26;
const MAX_SHIP_BANK_RADIANS: f32 = 0.55;

// In each tick, a smoothed value covers this fraction of the way to its target.
const FOCUS_SMOOTHING: f32 = 0.3;
/// The camera gets out of a wall's way quickly, and drifts back afterwards.
const DODGE_SMOOTHING: f32 = 0.22;
const RETURN_SMOOTHING: f32 = 0.06;
const SHIP_LEAN_SMOOTHING: f32 = 0.2;
const CAMERA_LEAN_SMOOTHING: f32 = 0.09;

const SHAKE_SECONDS: f32 = 0.5;
const SHAKE_DECAY_PER_TICK: f32 = 1.0 / (SHAKE_SECONDS * TICKS_PER_SECOND as f32);

/// The state of the chase camera at one tick.
#[derive(Clone, Copy, Debug)]
pub struct FollowCamera {
    /// The point that the camera follows, which lags a little behind the ship's x and y.
    focus: Vec2,
    /// How far the camera has moved from its usual place, to keep out of a wall.
    clearance_offset: Vec2,
    /// The ship's smoothed steering on each axis, from -1 to 1.
    ship_lean: Vec2,
    /// The ship's sideways lean, smoothed a second time. It rolls the camera.
    camera_lean: f32,
    /// The strength of the camera shake, which falls from 1 at an impact to 0.
    shake: f32,
}

impl FollowCamera {
    pub fn new(ship: &ShipState, clearance_offset: DVec2) -> Self {
        Self {
            focus: ship.position.as_vec2(),
            clearance_offset: clearance_offset.as_vec2(),
            ship_lean: Vec2::ZERO,
            camera_lean: 0.0,
            shake: 0.0,
        }
    }

    /// Advances by one tick, easing towards the ship's position and steering.
    pub fn follow(&mut self, ship: &ShipState, clearance_offset: DVec2, tuning: &Tuning) {
        // A snapshot holds no input, so the steering is worked out from how far the ship moved.
        let max_step =
            (dvec2(tuning.ship.speed_across, tuning.ship.speed_up) * SECONDS_PER_TICK).as_vec2();
        let step = (ship.position - ship.previous_position).as_vec2();
        let steering = (step / max_step).clamp(Vec2::NEG_ONE, Vec2::ONE);

        self.focus = self.focus.lerp(ship.position.as_vec2(), FOCUS_SMOOTHING);
        let is_dodging = clearance_offset.length() as f32 > self.clearance_offset.length();
        let smoothing = if is_dodging { DODGE_SMOOTHING } else { RETURN_SMOOTHING };
        self.clearance_offset = self.clearance_offset.lerp(clearance_offset.as_vec2(), smoothing);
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
            clearance_offset: self.clearance_offset.lerp(next.clearance_offset, t),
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

    /// Returns the camera's x and y in track space.
    pub fn chase_position(&self) -> DVec2 {
        chase_position(self.focus.as_dvec2()) + self.clearance_offset.as_dvec2()
    }

    /// Returns the anticlockwise roll that follows the ship's steering.
    pub fn lean_radians(&self) -> f32 {
        -MAX_SHIP_BANK_RADIANS * ROLL_FRACTION * self.camera_lean
    }

    /// Returns how hard the last impact still shakes the camera, from 0 to 1.
    pub fn shake_strength(&self) -> f32 {
        self.shake * self.shake
    }
}
