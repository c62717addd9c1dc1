//! The path that a level's bends give its track through the world.
//!
//! The track never goes underground. The ground is put at the track's lowest point, so a level that
//! dives starts in the air. And where a roll would dig a side of the corridor into the ground, the
//! track lifts off before the roll and lands after it.

use std::ops::Range;

use glam::{DVec2, dvec2, dvec3};

use super::bends::{Bend, BendDef, BendSum, Bends};
use super::frame::PIVOT_HEIGHT;
use super::{RIBBON_HALF_WIDTH, TrackFrame};
use crate::content::{Placed, TrackTimeline};

/// A lift for a roll takes this much track to rise, and as much to land.
pub const LIFT_RAMP_LENGTH: f64 = 120.0;
/// A lift is this many times the least that would do, so that the ground is never grazed.
const LIFT_MARGIN: f64 = 1.4;
/// A smaller lift than this is a rounding error, such as is left after a roll of 360°.
const MIN_LIFT: f64 = 0.001;

/// A point at which the path's position is known.
#[derive(Clone, Copy, Debug, Default)]
struct Knot {
    distance: f64,
    /// The x and z in world space.
    ground_position: DVec2,
}

/// Maps a distance along the track to a frame in world space.
///
/// Heading, height and roll have closed forms. The position over the ground has none, so it is
/// integrated once to a list of knots, and then only from the nearest knot. That keeps it exact and
/// quick anywhere in a level that is hours long.
#[derive(Clone, Debug, Default)]
pub struct TrackPath {
    bends: Bends,
    knots: Vec<Knot>,
    /// The altitude of the track before any bend.
    start_altitude: f64,
}

impl TrackPath {
    /// Returns the altitude at which a track with these bends has to start, to stay above ground.
    pub fn altitude_for(placed_bends: &[Placed<BendDef>], timeline: &TrackTimeline) -> f64 {
        let bends = Bends::new(placed_bends.iter().map(|bend| Bend::new(bend, timeline)).collect());
        let heights = bends.sample_distances().into_iter().map(|at| bends.sum_at(at).height);
        -heights.fold(0.0, f64::min)
    }

    /// Lays out a path from the given altitude. All the forks of a level share one, so that the
    /// ground stays where it is when the ship takes one of them.
    pub fn starting_at(
        start_altitude: f64,
        placed_bends: &[Placed<BendDef>],
        timeline: &TrackTimeline,
    ) -> Self {
        let mut bends: Vec<Bend> =
            placed_bends.iter().map(|bend| Bend::new(bend, timeline)).collect();
        let unlifted = Bends::new(bends.clone());
        bends.extend(lifts_for_rolls(&unlifted, start_altitude));

        let mut path = Self { bends: Bends::new(bends), knots: Vec::new(), start_altitude };
        for distance in path.bends.sample_distances() {
            let ground_position = path.ground_position_at(distance);
            path.knots.push(Knot { distance, ground_position });
        }
        path
    }

    pub fn start_altitude(&self) -> f64 {
        self.start_altitude
    }

    pub fn is_straight(&self) -> bool {
        self.bends.is_empty()
    }

    /// Returns the frame at `distance`. The track runs on straight before its start and after its
    /// end, so any distance has one.
    pub fn frame_at(&self, distance: f64) -> TrackFrame {
        let sum = self.bends.sum_at(distance);
        let ground = self.ground_position_at(distance);
        // The lowest point was found by sampling, so the true one may be a little lower.
        let altitude = (self.start_altitude + sum.height).max(0.0);
        TrackFrame {
            position: dvec3(ground.x, altitude, ground.y),
            heading: sum.heading,
            pitch: libm::atan2(sum.slope, ground_speed(&sum)),
            roll: sum.roll,
        }
    }

    fn ground_position_at(&self, distance: f64) -> DVec2 {
        /// Three-point Gauss-Legendre quadrature: each point of the interval, and its weight.
        const QUADRATURE: [(f64, f64); 3] = [
            (0.112_701_665_379_258_3, 5.0 / 18.0),
            (0.5, 8.0 / 18.0),
            (0.887_298_334_620_741_7, 5.0 / 18.0),
        ];

        let passed_count = self.knots.partition_point(|knot| knot.distance <= distance);
        let Some(knot) = self.knots[..passed_count].last() else { return dvec2(0.0, -distance) };
        let length = distance - knot.distance;
        let weighted_velocities = QUADRATURE.map(|(fraction, weight)| {
            let sum = self.bends.sum_at(knot.distance + length * fraction);
            let (right, ahead) = libm::sincos(sum.heading);
            dvec2(right, -ahead) * ground_speed(&sum) * weight
        });
        knot.ground_position + weighted_velocities.iter().sum::<DVec2>() * length
    }
}

/// Returns how far the track moves over the ground for each unit of distance along it.
///
/// On a gentle slope this keeps the track's length, as √(1 - slope²) would. Unlike that, it has a
/// value for any slope, so a cliff that is taller than its bend is long just stretches the track.
fn ground_speed(sum: &BendSum) -> f64 {
    (1.0 + sum.slope * sum.slope).sqrt().recip()
}

/// Returns the altitude that keeps the ribbon, the corridor and the camera above the ground.
fn altitude_needed(roll: f64) -> f64 {
    /// The camera can be this far above the corridor's pivot, and so below it when upside down.
    const HEADROOM: f64 = PIVOT_HEIGHT + 3.0;

    let (sin, cos) = libm::sincos(roll);
    RIBBON_HALF_WIDTH * sin.abs() + (PIVOT_HEIGHT * cos).max(-HEADROOM * cos) - PIVOT_HEIGHT
}

/// Returns a climb before, and a dive after, each stretch that rolls too near the ground.
fn lifts_for_rolls(bends: &Bends, start_altitude: f64) -> Vec<Bend> {
    let mut stretches: Vec<(Range<f64>, f64)> = Vec::new();
    let distances = bends.sample_distances();
    for (index, &distance) in distances.iter().enumerate() {
        let sum = bends.sum_at(distance);
        let lift = altitude_needed(sum.roll) - (start_altitude + sum.height).max(0.0);
        if lift < MIN_LIFT {
            continue;
        }
        // The need is taken to reach the samples on each side. After the last it never ends.
        let start = distances[index.saturating_sub(1)];
        let end = distances.get(index + 1).copied().unwrap_or(f64::INFINITY);
        match stretches.last_mut() {
            // With no room to land and lift off again, the track stays up.
            Some((stretch, most_lift)) if start - stretch.end < 2.0 * LIFT_RAMP_LENGTH => {
                stretch.end = end;
                *most_lift = most_lift.max(lift);
            }
            _ => stretches.push((start..end, lift)),
        }
    }

    let ramp = |start: f64, climb: f64| Bend {
        distances: start..start + LIFT_RAMP_LENGTH,
        climb: climb * LIFT_MARGIN,
        turn: 0.0,
        roll: 0.0,
    };
    let mut lifts = Vec::new();
    for (stretch, lift) in stretches {
        lifts.push(ramp(stretch.start - LIFT_RAMP_LENGTH, lift));
        if stretch.end.is_finite() {
            lifts.push(ramp(stretch.end, -lift));
        }
    }
    lifts
}
