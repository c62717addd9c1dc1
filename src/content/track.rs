//! Converts between beats, seconds, ticks and distance along the track.

use super::{TICKS_PER_SECOND, TempoMap};

const SECONDS_PER_MINUTE: f64 = 60.0;
/// Things come into sight at least this many world units ahead of the ship.
const MIN_SIGHT_DISTANCE: f64 = 230.0;
/// Things come into sight at least this long before the ship reaches them.
const MIN_SIGHT_SECONDS: f64 = 4.0;
/// A fraction of a tick that is ignored, so that a rounding error cannot push a beat that falls
/// exactly on a tick over to the next one.
const TICK_TOLERANCE: f64 = 1e-6;

/// A level's tempo and forward speed over time.
///
/// The speed is piecewise linear, so the distance at any beat has a closed form. It is never summed
/// tick by tick, and gathers no rounding error. Distances are in world units from the start of the
/// track, and speeds are in world units per second.
#[derive(Clone, Debug, PartialEq)]
pub struct TrackTimeline {
    pub tempo: TempoMap,
    /// The ramps in order of time. Each lasts until the next starts, and the last never ends.
    ramps: Vec<SpeedRamp>,
}

/// A stretch of constant acceleration, described by the ship's state at its start.
#[derive(Clone, Copy, Debug, PartialEq)]
struct SpeedRamp {
    start_seconds: f64,
    distance: f64,
    speed: f64,
    acceleration: f64,
}

impl SpeedRamp {
    /// Returns the rest of this ramp, from the given time onwards.
    fn advanced_to(self, seconds: f64) -> Self {
        let elapsed = seconds - self.start_seconds;
        let speed = self.speed + self.acceleration * elapsed;
        let distance = self.distance + (self.speed + speed) / 2.0 * elapsed;
        Self { start_seconds: seconds, distance, speed, ..self }
    }
}

impl TrackTimeline {
    /// Creates a timeline with a constant speed.
    pub fn new(tempo: TempoMap, speed: f64) -> Self {
        let ramp = SpeedRamp { start_seconds: 0.0, distance: 0.0, speed, acceleration: 0.0 };
        Self { tempo, ramps: vec![ramp] }
    }

    /// Adds a change of speed that starts at `beat`, interrupting any that is still in progress.
    /// Changes must be added in order of beat.
    pub fn change_speed(&mut self, beat: f64, target_speed: f64, duration_beats: f64) {
        let start = self.tempo.seconds_at(beat);
        let duration = self.tempo.seconds_in(duration_beats, beat);
        let mut ramp = self.ramp_at(start);
        self.ramps.truncate(self.count_ramps_started_by(start));

        // A change that takes less than a tick is instant.
        if duration >= 1.0 / TICKS_PER_SECOND {
            ramp.acceleration = (target_speed - ramp.speed) / duration;
            self.ramps.push(ramp);
            ramp = ramp.advanced_to(start + duration);
        }
        self.ramps.push(SpeedRamp { speed: target_speed, acceleration: 0.0, ..ramp });
    }

    pub fn beat_at_tick(&self, tick: u32) -> f64 {
        // This divides once and not twice, so that a beat that falls on a tick comes out exact.
        let segment = self.tempo.segment_at_seconds(f64::from(tick) / TICKS_PER_SECOND);
        let ticks = f64::from(tick) - segment.seconds * TICKS_PER_SECOND;
        segment.beat + ticks * segment.bpm / (SECONDS_PER_MINUTE * TICKS_PER_SECOND)
    }

    /// Returns the first tick at or after `beat`.
    pub fn tick_at_beat(&self, beat: f64) -> u32 {
        (self.tempo.seconds_at(beat) * TICKS_PER_SECOND - TICK_TOLERANCE).ceil() as u32
    }

    /// Returns the distance that the ship has flown by `beat`.
    pub fn distance_at(&self, beat: f64) -> f64 {
        self.ramp_at(self.tempo.seconds_at(beat)).distance
    }

    /// Returns the beat at which the ship has flown `distance`.
    pub fn beat_at_distance(&self, distance: f64) -> f64 {
        let ramps_started = self.ramps.partition_point(|ramp| ramp.distance <= distance);
        let ramp = self.ramps[ramps_started.saturating_sub(1)];
        let remaining = distance - ramp.distance;

        // Under constant acceleration, v² = u² + 2as and t = 2s / (u + v).
        let final_speed_squared = ramp.speed * ramp.speed + 2.0 * ramp.acceleration * remaining;
        let final_speed = final_speed_squared.max(0.0).sqrt();
        let elapsed = 2.0 * remaining / (ramp.speed + final_speed);
        self.tempo.beat_at(ramp.start_seconds + elapsed)
    }

    pub fn speed_at(&self, beat: f64) -> f64 {
        self.ramp_at(self.tempo.seconds_at(beat)).speed
    }

    /// Returns the distance along the track up to which things are in sight at `beat`. It never
    /// decreases, so nothing that has appeared disappears again when the ship slows down.
    pub fn horizon_at(&self, beat: f64) -> f64 {
        let by_time = self.distance_at(self.tempo.beat_after(beat, MIN_SIGHT_SECONDS));
        let by_distance = self.distance_at(beat) + MIN_SIGHT_DISTANCE;
        by_time.max(by_distance)
    }

    /// Returns the ramp that is in force at the given time, advanced to that time.
    fn ramp_at(&self, seconds: f64) -> SpeedRamp {
        let index = self.count_ramps_started_by(seconds).saturating_sub(1);
        self.ramps[index].advanced_to(seconds)
    }

    fn count_ramps_started_by(&self, seconds: f64) -> usize {
        self.ramps.partition_point(|ramp| ramp.start_seconds <= seconds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distance_over_a_ramp_uses_its_average_speed() {
        let mut track = TrackTimeline::new(TempoMap::steady(120.0), 40.0);
        track.change_speed(4.0, 80.0, 4.0);
        assert_eq!(track.distance_at(4.0), 80.0);
        assert_eq!(track.speed_at(6.0), 60.0);
        assert_eq!(track.distance_at(8.0), 200.0);
        assert_eq!(track.distance_at(10.0), 280.0);
        for beat in [0.0, 3.0, 6.0, 11.0] {
            assert_eq!(track.beat_at_distance(track.distance_at(beat)), beat);
        }
    }

    #[test]
    fn a_speed_change_interrupts_one_in_progress() {
        let mut track = TrackTimeline::new(TempoMap::steady(60.0), 10.0);
        track.change_speed(0.0, 110.0, 10.0);
        track.change_speed(5.0, 20.0, 0.0);
        assert_eq!(track.distance_at(5.0), 175.0);
        assert_eq!(track.speed_at(12.0), 20.0);
        assert_eq!(track.distance_at(12.0), 315.0);
    }
}
