//! Finds where notes start, as a curve for the beat finders and as a list for the editor.

use std::ops::Range;

use super::features::{FRAME_RATE, FeatureFrame, OUTLINE_RATE, SongFeatures, slice_by_time};

/// A curve's mean over this many frames on each side is taken away, so that only its peaks remain.
const MEAN_RADIUS: usize = 16;
/// A curve is divided by its size over this many frames on each side, which is four seconds. A
/// quiet verse then counts about as much as a loud chorus.
const GAIN_RADIUS: usize = 344;
/// That size is never taken for less than this fraction of the whole song's, or the noise in a
/// silence would count too.
const MIN_RELATIVE_SIZE: f32 = 0.4;
/// A peak of the curve is an onset if it is this high, and the highest for this many frames around.
const MIN_ONSET_STRENGTH: f32 = 1.2;
const ONSET_RADIUS: usize = 4;
/// The flux peaks about this long before a note starts, as the note enters the window.
const FLUX_LEAD_SECONDS: f64 = 0.004;

/// The start of a note or a drum hit.
#[derive(Clone, Copy, Debug)]
pub struct Onset {
    pub seconds: f64,
    /// How much it stands out from the music around it. A clear hit is 3 or more.
    pub strength: f32,
}

/// How strongly a note starts in each frame. Its root mean square is about 1.
pub struct OnsetCurve(pub Vec<f32>);

impl OnsetCurve {
    pub fn new(features: &SongFeatures, measure: impl Fn(&FeatureFrame) -> f32) -> Self {
        let raw: Vec<f32> = features.frames.iter().map(measure).collect();
        let means = moving_average(&raw, MEAN_RADIUS);
        let peaks: Vec<f32> =
            raw.iter().zip(means).map(|(it, mean)| (it - mean).max(0.0)).collect();

        let squares: Vec<f32> = peaks.iter().map(|peak| peak * peak).collect();
        let min_size = MIN_RELATIVE_SIZE * mean(squares.iter().copied()).sqrt() + f32::MIN_POSITIVE;
        let sizes = moving_average(&squares, GAIN_RADIUS).into_iter().map(f32::sqrt);
        Self(peaks.iter().zip(sizes).map(|(peak, size)| peak / size.max(min_size)).collect())
    }

    /// Returns a weighted mean of curves.
    pub fn blend(parts: &[(&Self, f32)]) -> Self {
        let total_weight: f32 = parts.iter().map(|(_, weight)| weight).sum();
        let at = |frame: usize| {
            parts.iter().map(|(curve, weight)| curve.0[frame] * weight).sum::<f32>() / total_weight
        };
        Self((0..parts[0].0.0.len()).map(at).collect())
    }

    /// Returns the time of a note that makes the curve peak at `frame`.
    pub fn seconds_of(frame: f64) -> f64 {
        frame / FRAME_RATE + FLUX_LEAD_SECONDS
    }

    /// Returns the curve's highest value within about 17 ms of a time.
    pub fn peak_near(&self, seconds: f64) -> f32 {
        let reach = 1.5 / FRAME_RATE;
        let center = seconds - FLUX_LEAD_SECONDS + 0.5 / FRAME_RATE;
        let near = slice_by_time(&self.0, FRAME_RATE, center - reach..center + reach);
        near.iter().copied().fold(0.0, f32::max)
    }

    pub fn mean_in(&self, seconds: Range<f64>) -> f32 {
        mean(slice_by_time(&self.0, FRAME_RATE, seconds).iter().copied())
    }

    pub fn onsets(&self) -> Vec<Onset> {
        let is_onset = |&(frame, &strength): &(usize, &f32)| {
            let before = &self.0[frame.saturating_sub(ONSET_RADIUS)..frame];
            let after = self.0[frame + 1..].iter().take(ONSET_RADIUS);
            strength >= MIN_ONSET_STRENGTH
                && before.iter().all(|other| *other < strength)
                && after.into_iter().all(|other| *other <= strength)
        };
        let peaks = self.0.iter().enumerate().filter(is_onset);
        peaks
            .map(|(frame, &strength)| Onset { seconds: Self::seconds_of(frame as f64), strength })
            .collect()
    }
}

/// How sharply the sound rises at each point of the outline. It is a poor guide to which notes
/// matter, but it times them eight times more finely than an [`OnsetCurve`].
pub struct AttackCurve(Vec<f32>);

impl AttackCurve {
    pub fn new(features: &SongFeatures) -> Self {
        /// The points on each side that are compared, which is about 4 ms.
        const SPAN: usize = 3;
        let mut rises = vec![0.0; features.outline.len()];
        let levels: Vec<f32> = features.outline.iter().map(|it| it.roughness.sqrt()).collect();
        for (window, rise) in levels.windows(2 * SPAN).zip(rises.iter_mut().skip(SPAN)) {
            let (before, after) = window.split_at(SPAN);
            *rise = (after.iter().sum::<f32>() - before.iter().sum::<f32>()).max(0.0);
        }
        Self(rises)
    }

    pub fn at(&self, seconds: f64) -> f32 {
        let position = seconds * OUTLINE_RATE;
        match self.0.get(position as usize..) {
            Some([here, next, ..]) if position >= 0.0 => {
                here + (next - here) * position.fract() as f32
            }
            _ => 0.0,
        }
    }

    /// Returns the time of the sharpest attack within `reach` seconds of a time.
    pub fn sharpest_near(&self, seconds: f64, reach: f64) -> f64 {
        let steps = (reach * OUTLINE_RATE) as i32;
        let times = (-steps..=steps).map(|step| seconds + f64::from(step) / OUTLINE_RATE);
        times.fold(seconds, |best, time| if self.at(time) > self.at(best) { time } else { best })
    }
}

/// Returns 0 if there are no values.
pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0_u32), |(sum, count), it| (sum + f64::from(it), count + 1));
    (sum / f64::from(count.max(1))) as f32
}

/// Returns the item with the highest score. Of equals, it is the first.
pub fn best_by<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).map(|(_, item)| item)
}

fn moving_average(values: &[f32], radius: usize) -> Vec<f32> {
    let mut sums = vec![0.0; values.len() + 1];
    for (index, value) in values.iter().enumerate() {
        sums[index + 1] = sums[index] + f64::from(*value);
    }
    let around = |index: usize| {
        let (from, to) = (index.saturating_sub(radius), (index + radius + 1).min(values.len()));
        ((sums[to] - sums[from]) / (to - from) as f64) as f32
    };
    (0..values.len()).map(around).collect()
}
