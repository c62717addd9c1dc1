//! Chooses which of a song's related pulses is its beat.
//!
//! A rhythm of three sixteenths, or of three eighths, repeats as surely as the beat does. What
//! tells them apart is that only the true beat also divides in two, and adds up to the song's
//! phrases.

use super::features::FRAME_RATE;
use super::onsets::{OnsetCurve, best_by, mean};
use super::tempogram::preference;

/// The lengths of the pulses that are compared with the first guess, as multiples of it.
const RIVALS: [f64; 4] = [2.0 / 3.0, 3.0 / 4.0, 4.0 / 3.0, 3.0 / 2.0];
/// The numbers of beats after which music in four, and music in three, repeats.
const REPEATS_IN_FOUR: [f64; 5] = [1.0, 2.0, 4.0, 8.0, 16.0];
const REPEATS_IN_THREE: [f64; 5] = [1.0, 3.0, 6.0, 12.0, 24.0];
/// Threes are rarer than twos and fours, so they count for less.
const THREE_WEIGHT: f32 = 0.8;
const DIVISION_WEIGHT: f32 = 0.3;
const MAX_BPM: f64 = 210.0;

/// Returns the length of the beat in frames, given the exact length of some pulse of the song.
pub fn choose_period(curve: &OnsetCurve, pulse: f64) -> f64 {
    let average = mean(curve.0.iter().copied());
    let values: Vec<f32> = curve.0.iter().map(|value| value - average).collect();
    let correlation = |lag: f64| {
        let later = values.get(lag as usize..).unwrap_or_default().windows(2);
        let between = |pair: &[f32]| pair[0] + (pair[1] - pair[0]) * lag.fract() as f32;
        mean(values.iter().zip(later).map(|(value, pair)| value * between(pair)))
    };
    let fit = |period: &f64| {
        let repetition = |beats: [f64; 5]| mean(beats.map(|beats| correlation(beats * period)));
        let phrases = repetition(REPEATS_IN_FOUR).max(THREE_WEIGHT * repetition(REPEATS_IN_THREE));
        let division = correlation(period / 2.0).max(THREE_WEIGHT * correlation(period / 3.0));
        (phrases + DIVISION_WEIGHT * division) * preference(*period)
    };
    let rivals = RIVALS.map(|multiple| multiple * pulse);
    let rivals = rivals.into_iter().filter(|period| 60.0 * FRAME_RATE / period <= MAX_BPM);
    best_by([pulse].into_iter().chain(rivals), fit).unwrap_or(pulse)
}
