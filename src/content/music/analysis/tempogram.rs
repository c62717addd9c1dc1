//! Estimates the tempo roughly, for the whole song and for each second of it, from how well the
//! onset curve matches itself a few beats later.

use super::features::FRAME_RATE;
use super::onsets::{OnsetCurve, best_by, mean};

const MIN_BPM: f64 = 56.0;
/// Each tempo that is tried is this many times faster than the one before, up to 210 bpm.
const TEMPO_STEP: f64 = 1.005;
const TEMPO_COUNT: usize = 266;
/// Of tempos that fit alike, such as one and its double, that nearest to this is preferred.
const LIKELIEST_BPM: f64 = 128.0;
const PREFERENCE_OCTAVES: f64 = 1.1;

/// The curve is matched in blocks of about a second, at delays of up to four of the slowest beats.
pub const BLOCK_FRAMES: usize = 86;
const MAX_LAG: usize = 372;
/// The tempo at one moment is judged over this many blocks on each side.
const WINDOW_RADIUS: usize = 3;

/// What it costs the local tempo to drift by one step, and to jump. A block in which a tempo fits
/// perfectly earns about 1.
const DRIFT_COST: f32 = 0.08;
const JUMP_COST: f32 = 2.5;

pub struct Tempogram {
    /// For each block, the autocorrelation of the curve at each lag.
    blocks: Vec<Vec<f32>>,
}

impl Tempogram {
    pub fn new(curve: &OnsetCurve) -> Self {
        let average = mean(curve.0.iter().copied());
        let mut values: Vec<f32> = curve.0.iter().map(|value| value - average).collect();
        values.resize(values.len() + MAX_LAG, 0.0);
        let correlate = |start: usize| {
            let mut sums = vec![0.0; MAX_LAG];
            for frame in start..(start + BLOCK_FRAMES).min(curve.0.len()) {
                for (sum, later) in sums.iter_mut().zip(&values[frame..]) {
                    *sum += values[frame] * later;
                }
            }
            sums
        };
        Self { blocks: (0..curve.0.len()).step_by(BLOCK_FRAMES).map(correlate).collect() }
    }

    /// Returns the length of a beat in frames, for the song as a whole.
    pub fn overall_period(&self) -> f64 {
        let fits = tempo_fits(&self.blocks);
        period_of(best_by(0..TEMPO_COUNT, |tempo| fits[*tempo]).unwrap_or_default())
    }

    /// Returns how well the best tempo fits a typical stretch of the song, from 0 to 1.
    pub fn clarity(&self) -> f32 {
        const STRETCH_BLOCKS: usize = 12;
        let best_fit = |blocks| tempo_fits(blocks).into_iter().fold(0.0, f32::max);
        mean(self.blocks.chunks(STRETCH_BLOCKS).map(best_fit))
    }

    /// Returns the length of a beat in frames, for each block. It is the best path through the
    /// tempos by the Viterbi algorithm, so it changes only where the evidence lasts.
    pub fn local_periods(&self) -> Vec<f64> {
        let mut scores = vec![0.0_f32; TEMPO_COUNT];
        // A short song cannot hold much evidence, so less is asked of it.
        let jump_cost = JUMP_COST.min(self.blocks.len() as f32 / 16.0);
        let mut came_from: Vec<Vec<usize>> = Vec::new();
        for block in 0..self.blocks.len() {
            // A block is matched with later ones, so the window that describes it starts earlier.
            let first = block.saturating_sub(WINDOW_RADIUS + 1);
            let fits =
                tempo_fits(&self.blocks[first..(block + WINDOW_RADIUS).min(self.blocks.len())]);
            let leader = best_by(0..TEMPO_COUNT, |tempo| scores[*tempo]).unwrap_or_default();
            let best_step = |tempo: usize| {
                let (slower, faster) = (tempo.saturating_sub(1), (tempo + 1).min(TEMPO_COUNT - 1));
                let steps =
                    [(tempo, 0.0), (slower, DRIFT_COST), (faster, DRIFT_COST), (leader, jump_cost)];
                let steps = steps.map(|(from, cost)| (from, scores[from] - cost + fits[tempo]));
                best_by(steps, |(_, score)| *score).unwrap_or(steps[0])
            };
            let (sources, new_scores) = (0..TEMPO_COUNT).map(best_step).unzip();
            scores = new_scores;
            came_from.push(sources);
        }

        let mut tempo = best_by(0..TEMPO_COUNT, |tempo| scores[*tempo]).unwrap_or_default();
        let mut periods = Vec::new();
        for sources in came_from.iter().rev() {
            periods.push(period_of(tempo));
            tempo = sources[tempo];
        }
        periods.reverse();
        periods
    }
}

fn period_of(tempo: usize) -> f64 {
    60.0 * FRAME_RATE / (MIN_BPM * libm::pow(TEMPO_STEP, tempo as f64))
}

/// Returns how likely a listener is to hear a beat of this many frames as the beat, from 0 to 1.
pub fn preference(period: f64) -> f32 {
    let octaves = libm::log2(60.0 * FRAME_RATE / period / LIKELIEST_BPM) / PREFERENCE_OCTAVES;
    libm::exp(-0.5 * octaves * octaves) as f32
}

/// Scores each tempo from about 0 to 1 over some blocks.
fn tempo_fits(blocks: &[Vec<f32>]) -> Vec<f32> {
    let mut correlation = vec![0.0; MAX_LAG];
    for block in blocks {
        correlation.iter_mut().zip(block).for_each(|(total, value)| *total += value);
    }
    // The floor keeps a stretch with almost no onsets from having an opinion.
    let energy = correlation[0].max(0.2 * (blocks.len() * BLOCK_FRAMES) as f32).max(1.0);
    let at = |lag: f64| {
        let (here, next) = (correlation[lag as usize], correlation[lag as usize + 1]);
        (here + (next - here) * lag.fract() as f32) / energy
    };
    let fit = |tempo: usize| {
        let period = period_of(tempo);
        let [one, two, three, four] = [1.0, 2.0, 3.0, 4.0].map(|beats| at(beats * period));
        // Music repeats after a beat, and after a bar of four or of three.
        let repetition = (one + (two + four).max(three + (two + four) / 4.0)) / 3.0;
        // If nothing at all repeats after one beat, the tempo is twice the real one.
        repetition.min(0.3 + 4.0 * one.max(0.0)) * preference(period)
    };
    (0..TEMPO_COUNT).map(fit).collect()
}
