//! Converts between beats, ticks and distance along the track.

use super::TICKS_PER_SECOND;

/// The least distance, and the least time, for which things are in sight before they arrive.
const SIGHT_DISTANCE: f64 = 230.0;
const SIGHT_SECONDS: f64 = 4.0;

/// Forward speed as straight ramps over time, so that distance is exact at any beat and never
/// gathers rounding from tick to tick.
#[derive(Clone, Debug, PartialEq)]
pub struct TrackTimeline {
    bpm: f64,
    ramps: Vec<SpeedRamp>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct SpeedRamp {
    second: f64,
    distance: f64,
    speed: f64,
    acceleration: f64,
}

impl SpeedRamp {
    /// The same ramp, taken up at a later time.
    fn at(self, second: f64) -> Self {
        let elapsed = second - self.second;
        let speed = self.speed + self.acceleration * elapsed;
        let distance = self.distance + (self.speed + speed) / 2.0 * elapsed;
        Self { second, distance, speed, ..self }
    }
}

impl TrackTimeline {
    pub fn new(bpm: f64, speed: f64) -> Self {
        Self {
            bpm,
            ramps: vec![SpeedRamp { second: 0.0, distance: 0.0, speed, acceleration: 0.0 }],
        }
    }

    /// Adds a change, no earlier than the last one. It takes over from one still under way.
    pub fn change_speed(&mut self, beat: f64, speed: f64, over: f64) {
        let (second, duration) = (self.beats_to_seconds(beat), self.beats_to_seconds(over));
        let mut ramp = self.ramp_at(second);
        self.ramps.truncate(self.ramps.partition_point(|ramp| ramp.second <= second));
        if duration >= 1.0 / TICKS_PER_SECOND {
            ramp.acceleration = (speed - ramp.speed) / duration;
            self.ramps.push(ramp);
            ramp = ramp.at(second + duration);
        }
        self.ramps.push(SpeedRamp { speed, acceleration: 0.0, ..ramp });
    }

    pub fn bpm(&self) -> f64 {
        self.bpm
    }

    pub fn beats_to_seconds(&self, beats: f64) -> f64 {
        beats * 60.0 / self.bpm
    }

    pub fn seconds_to_beats(&self, seconds: f64) -> f64 {
        seconds * self.bpm / 60.0
    }

    pub fn beat_at_tick(&self, tick: u32) -> f64 {
        f64::from(tick) * self.bpm / (60.0 * TICKS_PER_SECOND)
    }

    /// The first tick that is not before `beat`.
    pub fn tick_at_beat(&self, beat: f64) -> u32 {
        (self.beats_to_seconds(beat) * TICKS_PER_SECOND - 1e-6).ceil() as u32
    }

    pub fn distance_at(&self, beat: f64) -> f64 {
        self.ramp_at(self.beats_to_seconds(beat)).distance
    }

    /// The beat at which the ship has flown `distance`.
    pub fn beat_at_distance(&self, distance: f64) -> f64 {
        let ramp = self.ramps
            [self.ramps.partition_point(|ramp| ramp.distance <= distance).saturating_sub(1)];
        let ahead = distance - ramp.distance;
        let final_speed =
            (ramp.speed * ramp.speed + 2.0 * ramp.acceleration * ahead).max(0.0).sqrt();
        self.seconds_to_beats(ramp.second + 2.0 * ahead / (ramp.speed + final_speed))
    }

    pub fn speed_at(&self, beat: f64) -> f64 {
        self.ramp_at(self.beats_to_seconds(beat)).speed
    }

    /// The distance up to which things are in sight at `beat`. It never falls.
    pub fn horizon_at(&self, beat: f64) -> f64 {
        let by_time = self.distance_at(beat + self.seconds_to_beats(SIGHT_SECONDS));
        by_time.max(self.distance_at(beat) + SIGHT_DISTANCE)
    }

    fn ramp_at(&self, second: f64) -> SpeedRamp {
        let next = self.ramps.partition_point(|ramp| ramp.second <= second);
        self.ramps[next.saturating_sub(1)].at(second)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ramp_covers_the_mean_of_its_speeds() {
        let mut track = TrackTimeline::new(120.0, 40.0);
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
    fn a_change_takes_over_from_one_under_way() {
        let mut track = TrackTimeline::new(60.0, 10.0);
        track.change_speed(0.0, 110.0, 10.0);
        track.change_speed(5.0, 20.0, 0.0);
        assert_eq!(track.distance_at(5.0), 175.0);
        assert_eq!(track.speed_at(12.0), 20.0);
        assert_eq!(track.distance_at(12.0), 315.0);
    }
}
