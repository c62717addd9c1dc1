//! The input that a player, a pilot or a replay sends to the rules in each tick.

use glam::{DVec2, dvec2};

/// The state of the controls for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Input {
    /// Steering to the right and upwards, each within plus or minus [`Self::MAX_STEER`].
    pub steer: [i8; 2],
    /// Whether the fire button is held down.
    pub fire: bool,
    /// Whether swap was pressed in this tick. A press acts once, and is not remembered.
    pub swap: bool,
    /// Whether volley was pressed in this tick.
    pub volley: bool,
    /// Whether roll was pressed in this tick.
    pub roll: bool,
}

impl Input {
    /// Full steering on one axis. Steering is a whole number so that a replay holds it exactly.
    pub const MAX_STEER: i8 = 100;

    /// Returns an input that only steers. Each axis of `steer` runs from -1 to 1.
    pub fn from_steering(steer: DVec2) -> Self {
        let quantize =
            |axis: f64| (axis.clamp(-1.0, 1.0) * f64::from(Self::MAX_STEER)).round() as i8;
        Self { steer: steer.to_array().map(quantize), ..Self::default() }
    }

    /// Returns the steering with each axis from -1 to 1.
    pub fn steer_vector(self) -> DVec2 {
        let normalize = |axis: i8| (f64::from(axis) / f64::from(Self::MAX_STEER)).clamp(-1.0, 1.0);
        let [x, y] = self.steer.map(normalize);
        dvec2(x, y)
    }
}
