//! Converts between floating-point numbers and the integers that a recorded frame stores.

use glam::{DVec3, IVec3};

use crate::replay::format_v1::FIXED_POINT_SCALE;

/// The byte that stands for a fraction of 1.
const BYTE_SCALE: f32 = u8::MAX as f32;

pub fn vector_to_fixed(vector: DVec3) -> [i32; 3] {
    (vector * FIXED_POINT_SCALE).round().as_ivec3().to_array()
}

pub fn vector_from_fixed(fixed: [i32; 3]) -> DVec3 {
    IVec3::from(fixed).as_dvec3() / FIXED_POINT_SCALE
}

/// Rounds up, so that only a fraction of 0 is stored as 0.
pub fn fraction_to_byte_rounding_up(fraction: f32) -> u8 {
    (fraction * BYTE_SCALE).ceil() as u8
}

/// Rounds to the nearest byte, or very nearly.
pub fn fraction_to_byte(fraction: f32) -> u8 {
    /// About half of the 1/255 between two bytes.
    const HALF_STEP: f32 = 0.002;
    fraction_to_byte_rounding_up(fraction - HALF_STEP)
}

pub fn fraction_from_byte(byte: u8) -> f32 {
    f32::from(byte) / BYTE_SCALE
}
