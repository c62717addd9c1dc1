//! Estimates how much each bend or camera move does, to choose which to blame for a hidden threat.

use std::f64::consts::FRAC_PI_2;

use super::viewpoint::Obstruction;
use crate::content::Placed;
use crate::content::format::CameraShot;
use crate::content::ride::{BendDef, CameraMoveDef};

/// Moving the camera by about this many units changes the view as much as a radian of orbit.
const UNITS_PER_RADIAN: f64 = 10.0;
/// A roll spins the picture and moves little, so it counts for this much of its angle.
const ROLL_WEIGHT: f64 = 0.25;

/// A bend that is close enough to the ship to affect what the player sees.
pub struct NearBend<'a> {
    pub bend: &'a Placed<BendDef>,
    pub end_distance: f64,
}

impl NearBend<'_> {
    /// Returns roughly how many radians the bend contributes to an obstruction between two
    /// distances, and the key that contributes most.
    pub fn effect(&self, [from, to]: [f64; 2], obstruction: Obstruction) -> (f64, &'static str) {
        /// A climb pitches up and back down, by about this many times its mean slope in all.
        const PITCH_PER_SLOPE: f64 = 4.0;
        /// A turn hides things behind the floor only on a track that is banked.
        const TURN_WEIGHT_FOR_FLOOR: f64 = 0.1;

        let start = self.bend.placement.distance;
        let length = self.end_distance - start;
        let fraction = (self.end_distance.min(to) - start.max(from)).max(0.0) / length;
        let turn_weight =
            if obstruction == Obstruction::Floor { TURN_WEIGHT_FOR_FLOOR } else { 1.0 };
        let effects = [
            (self.bend.turn * turn_weight, "turn"),
            (self.bend.climb / length * PITCH_PER_SLOPE, "climb"),
            (self.bend.roll * ROLL_WEIGHT, "roll"),
        ];
        let effects = effects.map(|(radians, key)| (radians.abs() * fraction, key));
        effects.into_iter().fold(effects[0], |most, next| if next.0 > most.0 { next } else { most })
    }
}

/// Returns roughly how much a move changes what is in the frame, to choose among those in progress.
pub fn move_strength(camera_move: &CameraMoveDef) -> f64 {
    if camera_move.shot != CameraShot::Chase {
        return f64::INFINITY;
    }
    let roll = camera_move.roll.abs().min(FRAC_PI_2) * ROLL_WEIGHT;
    let zoom = libm::log(camera_move.zoom).max(0.0);
    camera_move.orbit.abs() + camera_move.offset.length() / UNITS_PER_RADIAN + zoom + roll
}
