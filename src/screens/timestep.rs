//! Turns frames of any length into whole ticks.

use crate::content::TICKS_PER_SECOND;

#[derive(Default)]
pub struct FixedTimestep {
    /// The part of a tick that has passed since the last whole one.
    pub tick_fraction: f64,
}

impl FixedTimestep {
    /// How many ticks fall in the next `seconds`.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        let due = self.tick_fraction + seconds * TICKS_PER_SECOND;
        self.tick_fraction = due.fract();
        due as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_minute_is_3600_ticks_at_any_frame_rate() {
        for rate in [20, 60, 144, 240, 1000] {
            let mut pace = FixedTimestep::default();
            let ticks: u32 = (0..60 * rate).map(|_| pace.advance(1.0 / f64::from(rate))).sum();
            assert!(
                (f64::from(ticks) + pace.tick_fraction - 3600.0).abs() < 1e-6,
                "at {rate} a second"
            );
        }
    }
}
