//! Turns frames of any length into whole simulation ticks.

use crate::content::TICKS_PER_SECOND;

/// The accumulator of a fixed-timestep loop.
#[derive(Default)]
pub struct FixedTimestep {
    /// The time since the last whole tick, from 0 to 1 of a tick. Drawing interpolates by it.
    pub tick_fraction: f64,
}

impl FixedTimestep {
    /// Adds `seconds` of game time, and returns how many ticks to run.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        let ticks_due = self.tick_fraction + seconds * TICKS_PER_SECOND;
        self.tick_fraction = ticks_due.fract();
        ticks_due as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_3600_ticks_at_any_frame_rate() {
        for frame_rate in [20, 60, 144, 240, 1000] {
            let mut timestep = FixedTimestep::default();
            let frame_seconds = 1.0 / f64::from(frame_rate);
            let ticks: u32 = (0..60 * frame_rate).map(|_| timestep.advance(frame_seconds)).sum();
            let error = f64::from(ticks) + timestep.tick_fraction - 3600.0;
            assert!(error.abs() < 1e-6, "at {frame_rate} frames a second");
        }
    }
}
