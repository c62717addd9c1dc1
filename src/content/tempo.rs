//! Converts between beats and seconds, through a level's changes of tempo.

use std::sync::Arc;

const SECONDS_PER_MINUTE: f64 = 60.0;

/// A level's tempo over time. Cloning it is cheap.
///
/// Within one tempo each conversion is a single multiplication and division. Replays depend on the
/// exact rounding of those, so a duration that crosses no change is never found as the difference
/// of two times.
#[derive(Clone, Debug, PartialEq)]
pub struct TempoMap(Arc<[TempoSegment]>);

/// A stretch of steady tempo, which lasts until the next. The first also covers negative beats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TempoSegment {
    pub beat: f64,
    pub seconds: f64,
    pub bpm: f64,
}

impl TempoSegment {
    fn beats_to_seconds(self, beats: f64) -> f64 {
        beats * SECONDS_PER_MINUTE / self.bpm
    }

    fn seconds_to_beats(self, seconds: f64) -> f64 {
        seconds * self.bpm / SECONDS_PER_MINUTE
    }
}

impl TempoMap {
    pub fn steady(bpm: f64) -> Self {
        Self::new(bpm, [])
    }

    /// Each of `changes` is a beat and the tempo from there on. They must be in order of beat.
    pub fn new(bpm: f64, changes: impl IntoIterator<Item = (f64, f64)>) -> Self {
        let mut latest = TempoSegment { beat: 0.0, seconds: 0.0, bpm };
        let mut segments = vec![latest];
        for (beat, bpm) in changes {
            let seconds = latest.seconds + latest.beats_to_seconds(beat - latest.beat);
            latest = TempoSegment { beat, seconds, bpm };
            segments.push(latest);
        }
        Self(segments.into())
    }

    /// Returns every stretch but the first, in order.
    pub fn changes(&self) -> &[TempoSegment] {
        &self.0[1..]
    }

    pub fn starting_bpm(&self) -> f64 {
        self.0[0].bpm
    }

    pub fn fastest_bpm(&self) -> f64 {
        self.0.iter().map(|segment| segment.bpm).fold(0.0, f64::max)
    }

    pub fn segment_at(&self, beat: f64) -> TempoSegment {
        self.0[self.changes().partition_point(|change| change.beat <= beat)]
    }

    pub fn segment_at_seconds(&self, seconds: f64) -> TempoSegment {
        self.0[self.changes().partition_point(|change| change.seconds <= seconds)]
    }

    /// Returns the time from beat 0 to `beat`.
    pub fn seconds_at(&self, beat: f64) -> f64 {
        let segment = self.segment_at(beat);
        segment.seconds + segment.beats_to_seconds(beat - segment.beat)
    }

    pub fn beat_at(&self, seconds: f64) -> f64 {
        let segment = self.segment_at_seconds(seconds);
        segment.beat + segment.seconds_to_beats(seconds - segment.seconds)
    }

    /// Returns how long `beats` last if they start at `from_beat`. A negative count goes back.
    pub fn seconds_in(&self, beats: f64, from_beat: f64) -> f64 {
        let segment = self.segment_at(from_beat);
        if segment == self.segment_at(from_beat + beats) {
            segment.beats_to_seconds(beats)
        } else {
            self.seconds_at(from_beat + beats) - self.seconds_at(from_beat)
        }
    }

    /// Returns the time from one beat to another, which is negative if `to` is the earlier.
    pub fn seconds_between(&self, from: f64, to: f64) -> f64 {
        self.seconds_in(to - from, from)
    }

    /// Returns how many beats pass in `seconds` from `from_beat`. A negative time goes back.
    pub fn beats_in(&self, seconds: f64, from_beat: f64) -> f64 {
        let segment = self.segment_at(from_beat);
        let beats = segment.seconds_to_beats(seconds);
        if segment == self.segment_at(from_beat + beats) {
            beats
        } else {
            self.beat_at(self.seconds_at(from_beat) + seconds) - from_beat
        }
    }

    /// Returns the beat that comes `seconds` after `beat`, or before it if they are negative.
    pub fn beat_after(&self, beat: f64, seconds: f64) -> f64 {
        beat + self.beats_in(seconds, beat)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded_config;

    #[test]
    fn a_duration_takes_each_tempo_that_it_crosses() {
        let tempo = TempoMap::new(120.0, [(8.0, 60.0), (10.0, 240.0)]);
        assert_eq!(
            [-2.0, 8.0, 9.0, 14.0].map(|beat| tempo.seconds_at(beat)),
            [-1.0, 4.0, 5.0, 7.0]
        );
        assert_eq!(tempo.seconds_between(6.0, 14.0), 4.0);
        assert_eq!(tempo.beat_after(6.0, 4.0), 14.0);
        assert_eq!(tempo.beat_after(14.0, -4.0), 6.0);
        assert_eq!(tempo.fastest_bpm(), 240.0);
    }

    proptest! {
        #![proptest_config(seeded_config(128))]

        #[test]
        fn beats_and_seconds_convert_both_ways(
            steps in prop::collection::vec((0.01..20.0, 20.0..400.0), 0..8),
            from in -10.0..100.0_f64,
            seconds in -30.0..30.0_f64,
        ) {
            let changes = steps.into_iter().scan(0.0, |beat: &mut f64, (step, bpm): (f64, f64)| {
                *beat += step;
                Some((*beat, bpm))
            });
            let tempo = TempoMap::new(97.0, changes);
            prop_assert!((tempo.beat_at(tempo.seconds_at(from)) - from).abs() < 1e-9);
            let to = tempo.beat_after(from, seconds);
            prop_assert!((tempo.seconds_at(to) - tempo.seconds_at(from) - seconds).abs() < 1e-9);
            prop_assert!((tempo.seconds_between(from, to) - seconds).abs() < 1e-9);
        }
    }
}
