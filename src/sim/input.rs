//! What a player, or anything standing in for one, sends each tick.

use glam::{DVec2, dvec2};

/// Steering is in whole hundredths, so that a replay holds it exactly.
const FULL_STEER: f64 = 100.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Right and up, from -100 to 100.
    pub steer: [i8; 2],
    /// Held.
    pub fire: bool,
    /// This and the next two are presses: each acts once, in this tick.
    pub swap: bool,
    pub volley: bool,
    pub roll: bool,
}

impl Input {
    /// Steering alone, each axis from -1 to 1.
    pub fn from_steering(steer: DVec2) -> Self {
        let steer = steer.to_array().map(|axis| (axis.clamp(-1.0, 1.0) * FULL_STEER).round() as i8);
        Self { steer, ..Self::default() }
    }

    pub fn steer_vector(self) -> DVec2 {
        let [x, y] = self.steer.map(|axis| (f64::from(axis) / FULL_STEER).clamp(-1.0, 1.0));
        dvec2(x, y)
    }
}
