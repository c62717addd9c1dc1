//! Works out where a moving thing or boss is at a given time.
//!
//! Motion is a function of the beat alone and keeps no state. The simulation, the autopilot and the
//! map therefore agree on it, and a run can start at any beat.

use std::f64::consts::TAU;

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2, dvec3};

use super::format::{Easing, Orbit, Pulse, Slide, Waypoint};

/// Movement in the track's cross-section. The offsets of the three kinds of movement add up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    pub slide: Option<Slide>,
    pub orbit: Option<Orbit>,
    /// The points to move through, sorted by beat.
    pub path: Vec<Waypoint>,
}

impl Motion {
    pub fn is_static(&self) -> bool {
        self.slide.is_none() && self.orbit.is_none() && self.path.is_empty()
    }

    /// Returns the offset from the position that the level gives. `elapsed_beats` counts from the
    /// beat that the thing is placed at, and is negative before it.
    pub fn offset_at(&self, elapsed_beats: f64) -> DVec2 {
        let mut offset = self.path_point_at(elapsed_beats).xy();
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
        self.path_point_at(elapsed_beats).z.to_radians()
    }

    /// Returns the path's x, y and angle in degrees. It eases between the two nearest waypoints,
    /// and holds still before the first and after the last.
    fn path_point_at(&self, elapsed_beats: f64) -> DVec3 {
        let point_of = |waypoint: &Waypoint| dvec3(waypoint.x, waypoint.y, waypoint.angle);
        let next_index = self.path.partition_point(|waypoint| waypoint.beat <= elapsed_beats);
        let (passed, upcoming) = self.path.split_at(next_index);
        match (passed.last(), upcoming.first()) {
            (Some(from), Some(to)) => {
                let t = (elapsed_beats - from.beat) / (to.beat - from.beat);
                point_of(from).lerp(point_of(to), to.ease.apply(t))
            }
            (Some(end), None) | (None, Some(end)) => point_of(end),
            (None, None) => DVec3::ZERO,
        }
    }
}

impl Easing {
    /// Returns the fraction of the way that is covered in the fraction `t` of the time.
    fn apply(self, t: f64) -> f64 {
        match self {
            Self::Smooth => smoothstep(t),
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
