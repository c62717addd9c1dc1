//! Works out where a moving thing or boss is at a given time.
//!
//! Motion is a function of the beat alone and keeps no state. The simulation, the autopilot and the
//! map therefore agree on it, and a run can start at any beat.

use std::f64::consts::TAU;

use std::sync::Arc;

use glam::{DVec2, DVec4, Vec4Swizzles, dvec2, dvec4};

use super::format::{Easing, Orbit, Pulse, Slide, Waypoint};

/// Movement about a position. The offsets of the three kinds of movement add up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    pub slide: Option<Slide>,
    pub orbit: Option<Orbit>,
    /// The points to move through, sorted by beat.
    /// It is shared, because an obstacle whose depth is in beats is copied for each depth.
    pub path: Arc<[Waypoint]>,
}

impl Motion {
    pub fn is_static(&self) -> bool {
        self.slide.is_none() && self.orbit.is_none() && self.path.is_empty()
    }

    /// Returns the offset from the position that the level gives. `elapsed_beats` counts from the
    /// beat that the thing is placed at, and is negative before it.
    pub fn offset_at(&self, elapsed_beats: f64) -> DVec2 {
        self.swing_from(self.path_offset_at(elapsed_beats), elapsed_beats)
    }

    /// Returns the path's share of the offset.
    pub(super) fn path_offset_at(&self, elapsed_beats: f64) -> DVec2 {
        self.path_point_at(elapsed_beats).xy()
    }

    /// Adds the slide's and the orbit's shares to `offset`.
    pub(super) fn swing_from(&self, mut offset: DVec2, elapsed_beats: f64) -> DVec2 {
        if let Some(slide) = &self.slide {
            let angle = cycle_angle(elapsed_beats, slide.period, slide.phase);
            offset += dvec2(slide.x, slide.y) * libm::sin(angle);
        }
        if let Some(orbit) = &self.orbit {
            let angle = cycle_angle(elapsed_beats, orbit.period, orbit.phase);
            offset += DVec2::from_angle(angle) * orbit.radius;
        }
        offset
    }

    /// Returns the radians that the path adds to the thing's rotation.
    pub fn angle_at(&self, elapsed_beats: f64) -> f64 {
        self.path_point_at(elapsed_beats).w.to_radians()
    }

    /// Returns the distance that the path adds to how far ahead of the ship the thing is.
    pub fn depth_at(&self, elapsed_beats: f64) -> f64 {
        self.path_point_at(elapsed_beats).z
    }

    /// Returns the path's x, y, z and angle in degrees. It eases between the two nearest waypoints,
    /// and holds still before the first and after the last.
    fn path_point_at(&self, elapsed_beats: f64) -> DVec4 {
        let next_index = self.path.partition_point(|waypoint| waypoint.beat <= elapsed_beats);
        let (passed, upcoming) = self.path.split_at(next_index);
        match (passed.last(), upcoming.first()) {
            (Some(from), Some(to)) => {
                let beats = to.beat - from.beat;
                let t = (elapsed_beats - from.beat) / beats;
                let eased = point_of(from).lerp(point_of(to), to.ease.apply(t));
                if to.ease != Easing::Curve {
                    return eased;
                }
                // A cubic Hermite spline is the smoothstep between its ends, plus these terms.
                let leaving = self.velocity_through(next_index - 1) * (1.0 - t);
                let arriving = self.velocity_through(next_index) * t;
                eased + (leaving - arriving) * t * (1.0 - t) * beats
            }
            (Some(end), None) | (None, Some(end)) => point_of(end),
            (None, None) => DVec4::ZERO,
        }
    }

    /// Returns the velocity at which a curve passes a waypoint, as in a Catmull-Rom spline. It is
    /// at rest at the path's ends, and where a point is written twice to make a pause.
    fn velocity_through(&self, index: usize) -> DVec4 {
        let neighbours = index.checked_sub(1).and_then(|first| self.path.get(first..index + 2));
        let Some([before, here, after]) = neighbours else { return DVec4::ZERO };
        if point_of(before) == point_of(here) || point_of(after) == point_of(here) {
            return DVec4::ZERO;
        }
        (point_of(after) - point_of(before)) / (after.beat - before.beat)
    }
}

fn point_of(waypoint: &Waypoint) -> DVec4 {
    dvec4(waypoint.x, waypoint.y, waypoint.z, waypoint.angle)
}

impl Easing {
    /// Returns the fraction of the way that is covered in the fraction `t` of the time.
    fn apply(self, t: f64) -> f64 {
        match self {
            Self::Smooth | Self::Curve => smoothstep(t),
            Self::Linear => t,
            Self::In => t * t,
            Self::Out => t * (2.0 - t),
        }
    }
}

impl Pulse {
    /// Returns the factor that multiplies a thing's size. `elapsed_beats` counts from the beat
    /// that the thing is placed at.
    pub fn scale_at(&self, elapsed_beats: f64) -> f64 {
        1.0 + self.amount * libm::sin(cycle_angle(elapsed_beats, self.period, self.phase))
    }
}

/// Returns how far round a repeating cycle is, in radians. `period` is in beats, and `phase` is a
/// fraction of one cycle.
fn cycle_angle(elapsed_beats: f64, period: f64, phase: f64) -> f64 {
    TAU * (elapsed_beats / period + phase)
}

/// Eases from 0 to 1 as `t` goes from 0 to 1, starting and ending at rest.
pub fn smoothstep(t: f64) -> f64 {
    t * t * (3.0 - 2.0 * t)
}
