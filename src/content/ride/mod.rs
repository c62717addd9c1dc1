//! The ride: the track's path through the world, and the camera that follows it.
//!
//! The rules know nothing of either. They work in *track space*, in which the track is straight:
//! x is across it, y is up from its floor, and z is along it. This module says where each point of
//! track space lies in *world space*, where the ground, the sky and the mountains stay put. World
//! space has the ground at y = 0, and the track sets off along -z, towards the sun.

mod bends;
mod camera;
mod camera_moves;
mod frame;
mod interval_index;
mod path;
mod terrain;
#[cfg(test)]
mod tests;

pub use bends::BendDef;
pub use camera::{
    CameraInputs, CameraPose, DEFAULT_FIELD_OF_VIEW, MIN_UNCROPPED_ASPECT, chase_position,
};
pub use camera_moves::{CameraMoveDef, CameraMoves};
pub use frame::TrackFrame;
pub use interval_index::{IntervalIndex, first_overcrowded};
pub use path::{LIFT_RAMP_LENGTH, TrackPath};
pub use terrain::{TerrainDef, TerrainIndex, tunnel_radii};

/// The distance from the middle of the track to either edge of the ribbon, which is the floor that
/// the corridor has where it is off the ground.
pub const RIBBON_HALF_WIDTH: f64 = super::CORRIDOR_HALF_WIDTH + 1.0;
