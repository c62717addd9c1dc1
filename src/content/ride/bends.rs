//! Adds up a level's bends, to give the track's heading, height and roll at any distance.

use std::ops::Range;

use super::interval_index::IntervalIndex;
use crate::content::{Placed, TrackTimeline};

/// The definition of a bend. Its angles are in radians, before mirroring.
#[derive(Debug, PartialEq)]
pub struct BendDef {
    pub duration_beats: f64,
    /// The whole change of heading, to the right.
    pub turn: f64,
    /// The whole change of height.
    pub climb: f64,
    /// The whole change of roll, anticlockwise.
    pub roll: f64,
}

/// A bend over a stretch of track, with any mirroring applied.
#[derive(Clone, Debug)]
pub struct Bend {
    pub distances: Range<f64>,
    pub turn: f64,
    pub climb: f64,
    pub roll: f64,
}

impl Bend {
    pub fn new(bend: &Placed<BendDef>, timeline: &TrackTimeline) -> Self {
        let placement = &bend.placement;
        let end = timeline.distance_at(placement.beat + bend.duration_beats);
        Self {
            distances: timeline.distance_at(placement.beat)..end,
            turn: bend.turn * placement.mirror_sign(),
            climb: bend.climb,
            roll: bend.roll * placement.mirror_sign(),
        }
    }

    pub fn length(&self) -> f64 {
        self.distances.end - self.distances.start
    }

    /// Adds what this bend has done by `distance`, which must not be before its start.
    ///
    /// The eye notices a jump in how fast the view turns. So the angles follow smoothstep, whose
    /// rate starts and ends at 0. The pitch is already the rate of the height, so the height needs
    /// the next such curve up, smootherstep.
    fn add_to(&self, sum: &mut BendSum, distance: f64) {
        let t = ((distance - self.distances.start) / self.length()).min(1.0);
        let smoothstep = t * t * (3.0 - 2.0 * t);
        let smootherstep = t * t * t * (10.0 - 15.0 * t + 6.0 * t * t);
        let smootherstep_rate = 30.0 * t * t * (1.0 - t) * (1.0 - t);
        sum.heading += self.turn * smoothstep;
        sum.roll += self.roll * smoothstep;
        sum.height += self.climb * smootherstep;
        sum.slope += self.climb * smootherstep_rate / self.length();
    }
}

/// What all the bends have done between them by one distance along the track.
#[derive(Clone, Copy, Debug, Default)]
pub struct BendSum {
    pub heading: f64,
    pub roll: f64,
    /// The height above that of the track before any bend.
    pub height: f64,
    /// The gain in height for each unit of distance.
    pub slope: f64,
}

/// A set of bends, indexed so that a sum never has to visit more than those in progress.
#[derive(Clone, Debug, Default)]
pub struct Bends {
    bends: Vec<Bend>,
    index: IntervalIndex,
    /// The distance at which each bend ends, in order, with the sum of all that have ended by then.
    finished_sums: Vec<(f64, BendSum)>,
}

impl Bends {
    pub fn new(mut bends: Vec<Bend>) -> Self {
        bends.sort_by(|a, b| a.distances.end.total_cmp(&b.distances.end));
        let mut finished_sums = Vec::new();
        let mut sum = BendSum::default();
        for bend in &bends {
            bend.add_to(&mut sum, bend.distances.end);
            finished_sums.push((bend.distances.end, sum));
        }
        let intervals: Vec<Range<f64>> = bends.iter().map(|bend| bend.distances.clone()).collect();
        Self { bends, index: IntervalIndex::new(&intervals), finished_sums }
    }

    pub fn is_empty(&self) -> bool {
        self.bends.is_empty()
    }

    pub fn sum_at(&self, distance: f64) -> BendSum {
        let finished_count = self.finished_sums.partition_point(|(end, _)| *end <= distance);
        let mut sum = self.finished_sums[..finished_count].last().copied().unwrap_or_default().1;
        for &index in self.index.containing(distance) {
            self.bends[index].add_to(&mut sum, distance);
        }
        sum
    }

    /// Returns distances, in order, that include each bend's start and end, and between which the
    /// track's direction changes little. Where no bend is in progress there are none.
    pub fn sample_distances(&self) -> Vec<f64> {
        /// A bend is cut into this many steps, and one more for each [`RADIANS_PER_STEP`].
        const MIN_STEPS_PER_BEND: f64 = 12.0;
        const RADIANS_PER_STEP: f64 = 0.3;

        let steps_per_unit = |bend: &Bend| {
            let radians = bend.turn.abs().max(bend.roll.abs());
            (MIN_STEPS_PER_BEND + radians / RADIANS_PER_STEP) / bend.length()
        };
        let mut distances = Vec::new();
        for (piece, active) in self.index.covered_pieces() {
            let length = piece.end - piece.start;
            let density: f64 = active.iter().map(|&index| steps_per_unit(&self.bends[index])).sum();
            let step_count = (density * length).ceil() as u32;
            let step_length = length / f64::from(step_count);
            distances
                .extend((0..step_count).map(|step| piece.start + step_length * f64::from(step)));
            distances.push(piece.end);
        }
        distances.dedup();
        distances
    }
}
