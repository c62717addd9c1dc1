//! Finds a steady tempo exactly, by laying one comb of evenly spaced teeth over the whole song.
//!
//! A comb that is out by 0.01% has slipped by 24 ms after four minutes, so the longer the song, the
//! more exact the result. Breaks and syncopation, which mislead a tracker, only add a little noise.

use super::onsets::{OnsetCurve, best_by};

/// The rough period may be out by this fraction.
const ROUGH_ERROR: f64 = 0.015;
/// The first pass combs pieces of this many beats, and each later pass longer ones.
const FIRST_PIECE_BEATS: f64 = 24.0;
const GROWTH: f64 = 3.0;
/// Each pass tries this many periods on either side of the best so far.
const STEPS: i32 = 24;
/// A beat is divided into this many phases.
const PHASES: usize = 96;
const SWING_WEIGHT: f32 = 0.35;

/// Returns the length of a beat in frames.
///
/// To try every period finely enough for the whole song would take time in step with the square of
/// its length. So each pass narrows the range for the next, and only the last combs the whole.
pub fn exact_period(curve: &OnsetCurve, rough_period: f64) -> f64 {
    let mut period = rough_period;
    let mut piece_frames = FIRST_PIECE_BEATS * period;
    let mut error = ROUGH_ERROR;
    loop {
        let piece_count = (curve.0.len() as f64 / piece_frames).floor().max(1.0) as usize;
        let pieces = curve.0.chunks(curve.0.len().div_ceil(piece_count).max(1));
        let periods = (-STEPS..=STEPS)
            .map(|step| period * (1.0 + error * f64::from(step) / f64::from(STEPS)));
        let sharpness = |period: &f64| {
            let folds = pieces.clone().flat_map(|piece| fold(piece, *period));
            folds.map(|strength| strength * strength).sum()
        };
        period = best_by(periods, sharpness).unwrap_or(period);
        if piece_count == 1 && error < ROUGH_ERROR {
            return period;
        }
        piece_frames *= GROWTH;
        error /= GROWTH;
    }
}

/// Returns the frame, within the first beat, on which the comb's teeth meet the most onsets. Those
/// alone cannot tell the beat from a stressed off-beat, so `likelihood` weighs each such frame.
pub fn best_phase(curve: &OnsetCurve, period: f64, likelihood: impl Fn(f64) -> f32) -> f64 {
    let frame_of = |phase: usize| (phase as f64 + 0.5) / PHASES as f64 * period;
    let strengths = fold(&curve.0, period);
    let strength = |phase: usize| strengths[phase % PHASES];
    let score = |&phase: &usize| {
        // In swing, a note a third of a beat before the beat can be the louder of the two.
        let swing = strength(phase + 2 * PHASES / 3) - strength(phase + PHASES / 3);
        (strength(phase) + SWING_WEIGHT * swing) * likelihood(frame_of(phase))
    };
    let is_peak =
        |&phase: &usize| strength(phase) >= strength(phase + 1).max(strength(phase + PHASES - 1));
    frame_of(best_by((0..PHASES).filter(is_peak), score).unwrap_or_default())
}

/// Adds up the values that fall on each phase of the beat, and smooths the sums over a frame or so.
fn fold(values: &[f32], period: f64) -> [f32; PHASES] {
    let mut sums = [0.0; PHASES];
    let mut counts = [0.0; PHASES];
    let step = PHASES as f64 / period;
    let mut phase = 0.0;
    for value in values {
        sums[phase as usize] += value;
        counts[phase as usize] += 1.0;
        phase += step;
        if phase >= PHASES as f64 {
            phase -= PHASES as f64;
        }
    }
    // Some phases are met more often than others, so each sum is divided by its count.
    std::array::from_fn(|phase| {
        let (mut sum, mut count) = (0.0, f32::MIN_POSITIVE);
        for (offset, weight) in [1.0, 2.0, 3.0, 2.0, 1.0].into_iter().enumerate() {
            let neighbour = (phase + PHASES + offset - 2) % PHASES;
            sum += weight * sums[neighbour];
            count += weight * counts[neighbour];
        }
        sum / count
    })
}
