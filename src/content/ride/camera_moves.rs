//! Adds up a level's camera moves, to give their effect on the camera at any beat.

use std::ops::Range;

use glam::{DVec3, dvec3};

use super::interval_index::IntervalIndex;
use crate::content::format::CameraShot;
use crate::content::motion::smoothstep;
use crate::content::{Placed, TrackTimeline};

/// A launch starts this many radians round the ship, and at this offset from the chase camera.
const LAUNCH_ORBIT: f64 = 2.6;
const LAUNCH_OFFSET: DVec3 = dvec3(0.0, -3.2, -3.5);
/// A fly-by's camera stands at this x and y, before the move's own are added.
const FLYBY_POSITION: DVec3 = dvec3(7.0, 5.0, 0.0);

/// The definition of a camera move. Its angles are in radians, and nothing is mirrored yet.
#[derive(Debug, PartialEq)]
pub struct CameraMoveDef {
    pub duration_beats: f64,
    pub ease_in_beats: f64,
    pub ease_out_beats: f64,
    pub shot: CameraShot,
    /// How far the camera moves to the right, up and back.
    pub offset: DVec3,
    pub orbit: f64,
    pub zoom: f64,
    pub roll: f64,
    pub shake: f64,
}

impl CameraMoveDef {
    /// Returns whether the move changes the camera's position, and not only its zoom or its roll.
    pub fn moves_the_eye(&self) -> bool {
        self.shot != CameraShot::Chase || self.offset != DVec3::ZERO || self.orbit != 0.0
    }

    /// Returns the beats that the move takes to ease in and to ease out. A move that is too short
    /// for its easing has both parts shortened alike.
    pub fn fitted_easing_beats(&self) -> (f64, f64) {
        let squeeze = (self.duration_beats / (self.ease_in_beats + self.ease_out_beats)).min(1.0);
        (self.ease_in_beats * squeeze, self.ease_out_beats * squeeze)
    }

    /// Returns how far the move has eased in, and how much of it is still to ease out. Each runs
    /// from 0 to 1.
    fn easing_at(&self, elapsed_beats: f64) -> (f64, f64) {
        let (ease_in_beats, ease_out_beats) = self.fitted_easing_beats();
        let ease = |beats: f64, duration: f64| {
            if beats >= duration { 1.0 } else { smoothstep(beats / duration) }
        };
        let beats_left = self.duration_beats - elapsed_beats;
        (ease(elapsed_beats, ease_in_beats), ease(beats_left, ease_out_beats))
    }
}

/// What all the moves in progress do to the chase camera. Positions are in track space, with z
/// pointing back from the ship.
#[derive(Clone, Copy, Debug)]
pub struct CameraAdjustment {
    pub offset: DVec3,
    pub orbit: f64,
    pub zoom: f64,
    pub roll: f64,
    pub shake: f64,
    /// A place for the camera to stand in, and how far it has gone there, from 0 to 1.
    pub fixed_position: Option<(DVec3, f64)>,
}

/// A level's camera moves, in order of beat.
#[derive(Clone, Debug, Default)]
pub struct CameraMoves {
    pub all: Vec<Placed<CameraMoveDef>>,
    index: IntervalIndex,
}

impl CameraMoves {
    pub fn new(moves: Vec<Placed<CameraMoveDef>>) -> Self {
        let beats: Vec<Range<f64>> = moves
            .iter()
            .map(|camera_move| camera_move.placement.beats(camera_move.duration_beats))
            .collect();
        Self { all: moves, index: IntervalIndex::new(&beats) }
    }

    pub fn in_progress_at(&self, beat: f64) -> impl Iterator<Item = &Placed<CameraMoveDef>> {
        self.index.containing(beat).iter().map(|&index| &self.all[index])
    }

    /// Adds up the moves at `beat`, when the ship has flown `distance`.
    pub(super) fn adjustment_at(
        &self,
        beat: f64,
        distance: f64,
        timeline: &TrackTimeline,
    ) -> CameraAdjustment {
        let mut sum = CameraAdjustment {
            offset: DVec3::ZERO,
            orbit: 0.0,
            zoom: 1.0,
            roll: 0.0,
            shake: 0.0,
            fixed_position: None,
        };
        for camera_move in self.in_progress_at(beat) {
            let placement = &camera_move.placement;
            let mirror_sign = placement.mirror_sign();
            let mirror = dvec3(mirror_sign, 1.0, 1.0);
            let elapsed_beats = beat - placement.beat;
            let (eased_in, not_eased_out) = camera_move.easing_at(elapsed_beats);
            // The other shots start with a cut.
            let is_chase = camera_move.shot == CameraShot::Chase;
            let weight = if is_chase { eased_in * not_eased_out } else { not_eased_out };

            sum.orbit += camera_move.orbit * mirror_sign * weight;
            sum.zoom *= libm::pow(camera_move.zoom, weight);
            sum.roll += camera_move.roll * mirror_sign * weight;
            sum.shake += camera_move.shake * weight;
            match camera_move.shot {
                CameraShot::Chase => sum.offset += camera_move.offset * mirror * weight,
                CameraShot::Launch => {
                    let swing_left = 1.0 - smoothstep(elapsed_beats / camera_move.duration_beats);
                    sum.orbit += LAUNCH_ORBIT * mirror_sign * swing_left;
                    sum.offset += LAUNCH_OFFSET * swing_left + camera_move.offset * mirror * weight;
                }
                CameraShot::Flyby => {
                    let passing_beat = placement.beat + camera_move.duration_beats / 2.0;
                    let behind_ship = distance - timeline.distance_at(passing_beat);
                    let position = (FLYBY_POSITION + camera_move.offset) * mirror;
                    sum.fixed_position = Some((position + DVec3::Z * behind_ship, weight));
                }
            }
        }
        sum
    }
}
