//! Where a moving thing is at a given time. Motion is a function of the beat alone, so the rules,
//! the autopilot and the map agree on it, and a run can start anywhere.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::format::{Orbit, Pulse, Slide, Waypoint};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Motion {
    pub slide: Option<Slide>,
    pub orbit: Option<Orbit>,
    pub path: Vec<Waypoint>,
}

impl Motion {
    pub fn is_static(&self) -> bool {
        self.slide.is_none() && self.orbit.is_none() && self.path.is_empty()
    }

    /// The offset from the stated position, `beats` after the thing's own beat.
    pub fn offset_at(&self, beats: f64) -> DVec2 {
        let mut offset = self.along_path(beats);
        if let Some(slide) = &self.slide {
            offset +=
                dvec2(slide.x, slide.y) * libm::sin(TAU * (beats / slide.period + slide.phase));
        }
        if let Some(orbit) = &self.orbit {
            offset += DVec2::from_angle(TAU * (beats / orbit.period + orbit.phase)) * orbit.radius;
        }
        offset
    }

    fn along_path(&self, beats: f64) -> DVec2 {
        let point = |waypoint: &Waypoint| dvec2(waypoint.x, waypoint.y);
        let (passed, coming) =
            self.path.split_at(self.path.partition_point(|next| next.beat <= beats));
        match (passed.last(), coming.first()) {
            (Some(from), Some(to)) => {
                let share = (beats - from.beat) / (to.beat - from.beat);
                point(from).lerp(point(to), share * share * (3.0 - 2.0 * share))
            }
            (Some(end), None) | (None, Some(end)) => point(end),
            (None, None) => DVec2::ZERO,
        }
    }
}

impl Pulse {
    /// What the size is multiplied by, `beats` after the thing's own beat.
    pub fn scale_at(&self, beats: f64) -> f64 {
        1.0 + self.amount * libm::sin(TAU * (beats / self.period + self.phase))
    }
}
