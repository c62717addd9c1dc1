//! The instant that a frame shows, which usually lies between two simulation ticks.

use super::SECONDS_PER_TICK;
use super::scene::TIME_WRAP_SECONDS;
use crate::content::TICKS_PER_SECOND;
use crate::sim::TickClock;

/// The time and the ship's progress, interpolated between the previous tick and the current one.
#[derive(Clone, Copy)]
pub struct FrameTime {
    /// The position of the frame between the ticks: 0 at the previous one and 1 at the current one.
    pub tick_fraction: f64,
    /// The game time since the start of the level.
    pub seconds: f64,
    pub beat: f64,
    /// How far along the track the ship is, in world units.
    pub distance: f64,
    /// The ship's forward speed, in world units per second.
    pub speed: f64,
}

impl FrameTime {
    pub fn new(clock: TickClock, tick_fraction: f64) -> Self {
        let TickClock { previous, now } = clock;
        Self {
            tick_fraction,
            seconds: (f64::from(now.tick) - 1.0 + tick_fraction) * SECONDS_PER_TICK,
            beat: previous.beat + (now.beat - previous.beat) * tick_fraction,
            distance: previous.distance + (now.distance - previous.distance) * tick_fraction,
            speed: (now.distance - previous.distance) * TICKS_PER_SECOND,
        }
    }

    /// Returns the time that has passed since `start_seconds`, or 0 if that is still to come.
    pub fn seconds_since(&self, start_seconds: f64) -> f32 {
        (self.seconds - start_seconds).max(0.0) as f32
    }

    /// Returns the game time, wrapped so that it stays precise as an `f32` in a long run.
    pub fn wrapped_seconds(&self) -> f32 {
        (self.seconds % TIME_WRAP_SECONDS) as f32
    }
}
