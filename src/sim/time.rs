//! Time in a run, measured in ticks, in beats of the music and in distance along the track.

use crate::content::Level;

/// One instant of a run, on all three scales. Each counts from the level's start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub tick: u32,
    pub beat: f64,
    /// How far along the track the ship is, in world units.
    pub distance: f64,
}

impl Moment {
    pub fn at(level: &Level, tick: u32) -> Self {
        let beat = level.track.beat_at_tick(tick);
        Self { tick, beat, distance: level.track.distance_at(beat) }
    }
}

/// The current tick and the one before it. Collisions are swept between the two.
#[derive(Clone, Copy, Debug)]
pub struct TickClock {
    pub previous: Moment,
    pub now: Moment,
}

impl TickClock {
    pub fn starting_at(level: &Level, tick: u32) -> Self {
        let now = Moment::at(level, tick);
        Self { previous: now, now }
    }

    /// Moves on by one tick.
    pub fn advance(&mut self, level: &Level) {
        self.previous = self.now;
        self.now = Moment::at(level, self.now.tick + 1);
    }
}
