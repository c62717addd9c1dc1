//! Small maths functions for drawing: a change of coordinates, hashes and easing curves.

use glam::{DVec3, Vec3, vec3};

/// Converts from the simulation's space, where +z is ahead of the ship, to the scene's track space,
/// where -z is ahead.
pub fn to_track_space(position: DVec3) -> Vec3 {
    position.as_vec3() * vec3(1.0, 1.0, -1.0)
}

/// Returns a pseudo-random number in `0.0..1.0` that depends only on `seed`. The mixing is a
/// variant of MurmurHash3's finaliser.
pub fn hash01(seed: u32) -> f32 {
    // Without an offset, a seed of 0 would hash to 0.
    const SEED_OFFSET: u32 = 0x9e37_79b9;
    const MULTIPLIERS: [u32; 2] = [0x85eb_ca6b, 0xc2b2_ae35];

    let mut bits = seed.wrapping_add(SEED_OFFSET);
    for multiplier in MULTIPLIERS {
        bits = (bits ^ (bits >> 15)).wrapping_mul(multiplier);
    }
    bits ^= bits >> 16;
    // Only the bits that an `f32` holds exactly are kept, so the result never rounds up to 1.
    let top_bits = bits >> (u32::BITS - f32::MANTISSA_DIGITS);
    top_bits as f32 / (1 << f32::MANTISSA_DIGITS) as f32
}

/// Returns a pseudo-random unit vector that depends only on `seed`.
pub fn random_direction(seed: u32) -> Vec3 {
    let component = |axis: u32| hash01(seed.wrapping_mul(3).wrapping_add(axis)) - 0.5;
    vec3(component(0), component(1), component(2)).normalize_or(Vec3::Y)
}

/// Returns how far `x` is from `start` to `end`, as a fraction from 0 to 1.
pub fn progress_between(start: f32, end: f32, x: f32) -> f32 {
    ((x - start) / (end - start)).clamp(0.0, 1.0)
}

/// Maps 0 to 1 onto the same range, with a cubic curve that starts fast and slows to a stop.
pub fn ease_out(t: f32) -> f32 {
    let left = 1.0 - t;
    1.0 - left * left * left
}

/// Returns a value that eases from 0, where `x` is `start`, to 1, where `x` is `end`. It matches
/// GLSL's function of the same name.
pub fn smoothstep(start: f32, end: f32, x: f32) -> f32 {
    let t = progress_between(start, end, x);
    t * t * (3.0 - 2.0 * t)
}
