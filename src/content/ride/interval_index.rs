//! Finds the intervals that contain a point, in time that does not grow with their number.

use std::ops::Range;

/// A list of intervals, cut at every start and end into pieces in which the same ones are active.
/// Its size is the number of intervals times the most that overlap, which levels have to limit.
#[derive(Clone, Debug, Default)]
pub struct IntervalIndex {
    /// The start of each piece, in order, with the indices of the intervals that cover the piece.
    pieces: Vec<(f64, Vec<usize>)>,
}

impl IntervalIndex {
    pub fn new(intervals: &[Range<f64>]) -> Self {
        let mut pieces: Vec<(f64, Vec<usize>)> = Vec::new();
        let mut active = Vec::new();
        for (position, index) in boundaries(intervals) {
            if position == intervals[index].start {
                active.push(index);
            } else {
                active.retain(|other| *other != index);
            }
            pieces.pop_if(|(start, _)| *start == position);
            pieces.push((position, active.clone()));
        }
        Self { pieces }
    }

    /// Returns the indices of the intervals that contain `point`, in the order of their starts.
    pub fn containing(&self, point: f64) -> &[usize] {
        let started = self.pieces.partition_point(|(start, _)| *start <= point);
        self.pieces[..started].last().map_or(&[], |(_, active)| active)
    }

    /// Lists the pieces that any interval covers, in order, each with those that cover it.
    pub fn covered_pieces(&self) -> impl Iterator<Item = (Range<f64>, &[usize])> {
        let pieces = self.pieces.windows(2).map(|pair| (pair[0].0..pair[1].0, &*pair[0].1));
        pieces.filter(|(_, active)| !active.is_empty())
    }
}

/// Returns the index of the first interval that starts while `limit` others are active.
pub fn first_overcrowded(intervals: &[Range<f64>], limit: usize) -> Option<usize> {
    let mut active_count = 0;
    for (position, index) in boundaries(intervals) {
        if position != intervals[index].start {
            active_count -= 1;
        } else if active_count == limit {
            return Some(index);
        } else {
            active_count += 1;
        }
    }
    None
}

/// Lists the start and the end of each interval that is not empty, with the interval's index, in
/// order. An end comes before a start at the same position, so intervals that touch do not overlap.
fn boundaries(intervals: &[Range<f64>]) -> Vec<(f64, usize)> {
    let intervals = || intervals.iter().enumerate().filter(|(_, interval)| !interval.is_empty());
    let ends = intervals().map(|(index, interval)| (interval.end, index));
    let starts = intervals().map(|(index, interval)| (interval.start, index));
    let mut boundaries: Vec<(f64, usize)> = ends.chain(starts).collect();
    boundaries.sort_by(|a, b| a.0.total_cmp(&b.0));
    boundaries
}
