//! Follows the beat through a song whose tempo changes or drifts.
//!
//! The method is dynamic programming, after Ellis, "Beat Tracking by Dynamic Programming" (2007):
//! of all chains of beats, take the one that meets the most onsets with the most even steps.

use super::onsets::{OnsetCurve, best_by};
use super::tempogram::BLOCK_FRAMES;

/// A step that is 10% too long or too short costs a hundredth of this. A clear onset earns about 3.
const TIGHTNESS: f32 = 900.0;
/// A step may differ from the local period by up to this factor.
const MAX_STRETCH: f64 = 1.4;
/// A change of tempo is only placed to within this many blocks, so near one both tempos are
/// allowed.
const UNCERTAIN_BLOCKS: usize = 4;

/// Returns the time in seconds of each beat. `periods` has the length of a beat for each block.
pub fn track_beats(curve: &OnsetCurve, periods: &[f64]) -> Vec<f64> {
    let mut scores: Vec<f32> = Vec::with_capacity(curve.0.len());
    let mut previous_beats: Vec<Option<usize>> = Vec::with_capacity(curve.0.len());
    for (block, strengths) in curve.0.chunks(BLOCK_FRAMES).enumerate() {
        let steps = step_costs(periods, block);
        for strength in strengths {
            let frame = scores.len();
            let chains = steps.iter().filter_map(|(step, cost)| {
                let previous = frame.checked_sub(*step)?;
                Some((Some(previous), scores[previous] - cost))
            });
            let fresh_start = ((frame as f64) < periods[0]).then_some((None, 0.0));
            let best = best_by(fresh_start.into_iter().chain(chains), |(_, score)| *score);
            let (previous, score) = best.unwrap_or((None, 0.0));
            scores.push(score + strength);
            previous_beats.push(previous);
        }
    }

    let last_period = periods.last().copied().unwrap_or_default() as usize;
    let last = best_by(scores.len().saturating_sub(last_period)..scores.len(), |it| scores[*it]);
    let frames = std::iter::successors(last, |frame| previous_beats[*frame]);
    let mut times: Vec<f64> = frames.map(|frame| OnsetCurve::seconds_of(frame as f64)).collect();
    times.reverse();
    times
}

/// Lists the steps in frames that a beat in this block can follow the last by, with their costs.
fn step_costs(periods: &[f64], block: usize) -> Vec<(usize, f32)> {
    let nearby = [block.saturating_sub(UNCERTAIN_BLOCKS), block, block + UNCERTAIN_BLOCKS]
        .map(|block| periods[block.min(periods.len() - 1)]);
    let shortest = nearby.into_iter().fold(f64::INFINITY, f64::min) / MAX_STRETCH;
    let longest = nearby.into_iter().fold(0.0, f64::max) * MAX_STRETCH;
    let cost = |step: usize| {
        let errors = nearby.map(|period| libm::log(step as f64 / period).abs() as f32);
        let error = errors.into_iter().fold(f32::INFINITY, f32::min);
        (step, TIGHTNESS * error * error)
    };
    (shortest as usize..=longest as usize).map(cost).collect()
}
