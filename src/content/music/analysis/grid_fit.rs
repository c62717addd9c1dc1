//! Reduces a list of tracked beats to as few stretches of steady tempo as will fit it.

use std::ops::RangeInclusive;

use super::beat_grid::{BeatGrid, Knot};

/// A change of tempo must lower the sum of the beats' squared errors by this much, in seconds
/// squared. It is what six beats that are 30 ms out add up to.
const CHANGE_COST: f64 = 0.0054;
/// The search for knots looks back this many beats, which keeps its time in step with the song's
/// length. Longer stretches are joined up afterwards.
const MAX_LOOK_BACK: usize = 96;

pub struct TrackedBeat {
    pub seconds: f64,
    /// How far the time can be trusted, from near 0 in a silence to 1 on a clear hit.
    pub weight: f64,
}

/// Returns `None` if there are fewer than two beats.
pub fn fit_grid(beats: &[TrackedBeat]) -> Option<BeatGrid> {
    let last = beats.len().checked_sub(1).filter(|last| *last > 0)?;
    let sums = PrefixSums::new(beats);

    // For each beat, this is the cost of the best fit that ends there, and its last knot before.
    let mut best_fits = vec![(0.0, 0)];
    for end in 1..=last {
        let fits = (end.saturating_sub(MAX_LOOK_BACK)..end)
            .map(|start| (best_fits[start].0 + sums.line(start..=end).error + CHANGE_COST, start));
        best_fits.push(fits.min_by(|a, b| a.0.total_cmp(&b.0))?);
    }
    let mut ends: Vec<usize> =
        std::iter::successors(Some(last), |end| (*end > 0).then(|| best_fits[*end].1)).collect();
    ends.reverse();

    let mut kept = vec![0];
    for pair in ends[1..].windows(2) {
        let (start, middle, end) = (*kept.last()?, pair[0], pair[1]);
        let split_error = sums.line(start..=middle).error + sums.line(middle..=end).error;
        if sums.line(start..=end).error > split_error + CHANGE_COST {
            kept.push(middle);
        }
    }
    kept.push(last);

    // Each stretch has a line of its own. A knot goes between the two that meet there, nearer to
    // the one that rests on more beats.
    let lines: Vec<Line> = kept.windows(2).map(|pair| sums.line(pair[0]..=pair[1])).collect();
    let knot = |(index, &beat): (usize, &usize)| {
        let meeting = &lines[index.saturating_sub(1)..lines.len().min(index + 1)];
        let weighted: f64 = meeting.iter().map(|line| line.weight * line.seconds_at(beat)).sum();
        let total_weight: f64 = meeting.iter().map(|line| line.weight).sum();
        Knot { beat: beat as i64, seconds: weighted / total_weight }
    };
    Some(BeatGrid { knots: kept.iter().enumerate().map(knot).collect() })
}

/// The least-squares line through some beats' times.
struct Line {
    mean_beat: f64,
    mean_seconds: f64,
    seconds_per_beat: f64,
    /// The weighted sum of the squared distances from the line.
    error: f64,
    weight: f64,
}

impl Line {
    fn seconds_at(&self, beat: usize) -> f64 {
        self.mean_seconds + (beat as f64 - self.mean_beat) * self.seconds_per_beat
    }
}

/// Running totals from which the line through any run of beats follows in constant time. With `x`
/// for the beat and `y` for its time, they are the weighted sums of 1, x, y, x², xy and y².
struct PrefixSums(Vec<[f64; 6]>);

impl PrefixSums {
    fn new(beats: &[TrackedBeat]) -> Self {
        let mut totals = vec![[0.0; 6]];
        for (index, beat) in beats.iter().enumerate() {
            let (x, y) = (index as f64, beat.seconds);
            let terms = [1.0, x, y, x * x, x * y, y * y];
            totals
                .push(std::array::from_fn(|term| totals[index][term] + beat.weight * terms[term]));
        }
        Self(totals)
    }

    fn line(&self, beats: RangeInclusive<usize>) -> Line {
        let (before, after) = (self.0[*beats.start()], self.0[beats.end() + 1]);
        let [weight, x, y, xx, xy, yy] = std::array::from_fn(|term| after[term] - before[term]);
        let spread = xx - x * x / weight;
        let covariance = xy - x * y / weight;
        Line {
            mean_beat: x / weight,
            mean_seconds: y / weight,
            seconds_per_beat: covariance / spread,
            error: (yy - y * y / weight - covariance * covariance / spread).max(0.0),
            weight,
        }
    }
}
