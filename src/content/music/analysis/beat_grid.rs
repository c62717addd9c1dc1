//! The times of a song's beats, as stretches of steady tempo.

use std::ops::Range;

use super::onsets::{AttackCurve, best_by};

/// A beat whose time is known. The beats between two knots are evenly spaced.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Knot {
    pub beat: i64,
    pub seconds: f64,
}

/// It has at least two knots, in order. Its first and last tempos go on for ever.
#[derive(Clone, Debug, PartialEq)]
pub struct BeatGrid {
    pub knots: Vec<Knot>,
}

impl BeatGrid {
    /// Returns a steady grid that covers `seconds`, and has a beat at the time `on_beat`.
    pub fn steady(on_beat: f64, seconds_per_beat: f64, seconds: &Range<f64>) -> Self {
        let knot =
            |beat: f64| Knot { beat: beat as i64, seconds: on_beat + beat * seconds_per_beat };
        let first = ((seconds.start - on_beat) / seconds_per_beat).round();
        let last = ((seconds.end - on_beat) / seconds_per_beat).round().max(first + 1.0);
        Self { knots: vec![knot(first), knot(last)] }
    }

    pub fn seconds_at(&self, beat: f64) -> f64 {
        let [from, to] = self.knots_around(|knot| knot.beat as f64 <= beat);
        from.seconds + (beat - from.beat as f64) * seconds_per_beat(from, to)
    }

    pub fn beat_at(&self, seconds: f64) -> f64 {
        let [from, to] = self.knots_around(|knot| knot.seconds <= seconds);
        from.beat as f64 + (seconds - from.seconds) / seconds_per_beat(from, to)
    }

    /// Lists the beats after beat 0 at which the tempo changes.
    pub fn tempo_changes(&self) -> impl Iterator<Item = f64> {
        let inner_knots = &self.knots[1..self.knots.len() - 1];
        inner_knots.iter().map(|knot| knot.beat as f64).filter(|beat| *beat > 0.0)
    }

    /// Returns the whole beats between two times.
    pub fn beats_in(&self, seconds: &Range<f64>) -> Range<i64> {
        self.beat_at(seconds.start).ceil() as i64..self.beat_at(seconds.end).ceil() as i64
    }

    /// Renumbers the beats so that `beat` becomes beat 0.
    pub fn start_at(&mut self, beat: i64) {
        self.knots.iter_mut().for_each(|knot| knot.beat -= beat);
    }

    /// Adds a beat half way between each two.
    pub fn double_tempo(&mut self) {
        self.knots.iter_mut().for_each(|knot| knot.beat *= 2);
    }

    /// Moves the knots by a few milliseconds, to where the beats fall on the sharpest attacks.
    pub(super) fn align_to(&mut self, attacks: &AttackCurve) {
        const STEP_SECONDS: f64 = 0.0007;
        /// The steps that all knots may move together, and then that each may move in one round.
        const MAX_SHARED_STEPS: i32 = 30;
        const MAX_OWN_STEPS: i32 = 10;
        const ROUNDS: usize = 3;

        let knot_count = self.knots.len();
        let mut shift_knots = |moved: Range<usize>, max_steps: i32| {
            let affected = moved.start.saturating_sub(1)..(moved.end + 1).min(knot_count);
            let shifted = |steps: i32| {
                let mut knots = self.knots[affected.clone()].to_vec();
                for knot in &mut knots[moved.start - affected.start..moved.end - affected.start] {
                    knot.seconds += f64::from(steps) * STEP_SECONDS;
                }
                knots
            };
            // Staying put is tried first, so that it wins if nothing is heard near the beats.
            let candidates = [0].into_iter().chain(-max_steps..=max_steps).map(shifted);
            if let Some(best) = best_by(candidates, |knots| attack_on_beats(knots, attacks)) {
                self.knots[affected].copy_from_slice(&best);
            }
        };
        shift_knots(0..knot_count, MAX_SHARED_STEPS);
        for _ in 0..ROUNDS {
            for index in 0..knot_count {
                shift_knots(index..index + 1, MAX_OWN_STEPS);
            }
        }
    }

    fn knots_around(&self, is_passed: impl Fn(&Knot) -> bool) -> [Knot; 2] {
        let next = self.knots.partition_point(is_passed).clamp(1, self.knots.len() - 1);
        [self.knots[next - 1], self.knots[next]]
    }
}

fn seconds_per_beat(from: Knot, to: Knot) -> f64 {
    (to.seconds - from.seconds) / (to.beat - from.beat) as f64
}

fn attack_on_beats(knots: &[Knot], attacks: &AttackCurve) -> f32 {
    let times = knots.windows(2).flat_map(|pair| {
        let step = seconds_per_beat(pair[0], pair[1]);
        (0..pair[1].beat - pair[0].beat).map(move |beat| pair[0].seconds + beat as f64 * step)
    });
    times.chain(knots.last().map(|knot| knot.seconds)).map(|time| attacks.at(time)).sum()
}
