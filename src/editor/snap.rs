//! Rounds positions and sizes to numbers that a designer would type.

use glam::DVec3;

/// The step that is used when snapping is off. Nobody would type a finer number.
const FINEST_STEP: f64 = 0.01;
/// [`round_off_noise`] keeps six decimal places.
const NOISE_SCALE: f64 = 1e6;

/// The grid that objects snap to when they are placed, moved or resized.
#[derive(Clone, Copy, PartialEq)]
pub struct SnapGrid {
    /// The step of x and y in world units, or `None` if they do not snap.
    pub units: Option<f64>,
    /// The step along the track in beats, or `None` if beats do not snap.
    pub beats: Option<f64>,
}

impl SnapGrid {
    /// The step on each axis of (x, y, beat).
    pub fn steps(self) -> DVec3 {
        [self.units, self.units, self.beats].map(|step| step.unwrap_or(FINEST_STEP)).into()
    }

    /// The grid for an (x, y, z) whose depth is in world units too, and not in beats.
    pub fn in_units(self) -> Self {
        Self { beats: self.units, ..self }
    }

    /// The nearest point of the grid.
    pub fn round(self, position: DVec3) -> DVec3 {
        let steps = self.steps();
        (position / steps).round() * steps
    }

    pub fn round_beat(self, beat: f64) -> f64 {
        self.round(DVec3::Z * beat).z
    }

    /// Adjusts `delta` so that `start + delta` lies on the grid. An axis that moves by less than
    /// half a step does not move at all, even if it is off the grid.
    pub fn snap_delta(self, start: DVec3, delta: DVec3) -> DVec3 {
        let is_too_small = self.round(delta).cmpeq(DVec3::ZERO);
        DVec3::select(is_too_small, DVec3::ZERO, self.round(start + delta) - start)
    }
}

/// Does what [`round_off_noise`] does, and also keeps thirds of a beat from drifting. A third has
/// to be written as 0.333333, and three of those should come to 1.
pub fn round_off_beat(beat: f64) -> f64 {
    const DIVISIONS: f64 = 24.0;
    let nearest = (beat * DIVISIONS).round() / DIVISIONS;
    round_off_noise(if (beat - nearest).abs() < 2.0 / NOISE_SCALE { nearest } else { beat })
}

/// Rounds away floating-point error, so that 0.1 + 0.2 is written as 0.3.
pub fn round_off_noise(number: f64) -> f64 {
    (number * NOISE_SCALE).round() / NOISE_SCALE
}
