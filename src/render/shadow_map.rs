//! The layout of the shadow map, and which objects are worth drawing into it.
//!
//! The map shows the ground, with each object projected onto it along the light. It covers a wedge
//! that widens down the track, in perspective, so that most of its texels lie near the ship. The
//! public constants here reach `shaders/lib/colored-shadow.glsl` as `#define`s.
//!
//! Lengths are in world units. The ship is at z = 0, and flies towards -z.

use glam::{Vec3, Vec3A, Vec4, vec4};

/// The z at which the map starts, a little behind the ship.
const NEAR_Z: f32 = 12.0;
/// The z at which the map ends, far ahead of the ship.
const FAR_Z: f32 = -138.0;
/// The z at which the sides of the wedge would meet.
pub const APEX_Z: f32 = 42.0;
/// Half the width of the wedge at its near edge.
pub const NEAR_HALF_WIDTH: f32 = 26.0;
/// The distance from the apex to the near edge.
pub const APEX_TO_NEAR: f32 = APEX_Z - NEAR_Z;

/// The perspective divisor at the far edge.
const FAR_W: f32 = perspective_w(FAR_Z);
/// The map's y coordinate in clip space is `Y_SCALE - 1 - Y_SCALE / w`. This value makes it run
/// from -1 at the near edge to 1 at the far one.
pub const Y_SCALE: f32 = 2.0 * FAR_W / (FAR_W - 1.0);

/// The y of the direction to the light is raised to at least this, because a light on the horizon
/// would cast endless shadows.
pub const MIN_LIGHT_HEIGHT: f32 = 0.15;
/// The value of a texel with no shadow on it. A texel holds the shadow's tint, for which mid grey
/// is neutral, and in its alpha the height of the object that casts the shadow.
pub const NO_SHADOW: Vec4 = vec4(0.5, 0.5, 0.5, 0.0);

/// [`texel_size`] assumes a map of this many texels to a side. That is finer than the map of any
/// quality level, so a face that is too small to show in it is too small for them all.
const REFERENCE_MAP_TEXELS: f32 = 640.0;

/// Returns the direction towards the light as shadows see it, which is never near the horizon.
pub fn casting_direction(light_direction: Vec3) -> Vec3A {
    light_direction.with_y(light_direction.y.max(MIN_LIGHT_HEIGHT)).into()
}

/// Whether the shadow of a box may fall within the map. `light` is a [`casting_direction`].
pub fn may_contain_shadow(center: Vec3A, half_extents: Vec3A, light: Vec3A) -> bool {
    let shift_per_height = light / light.y;
    let shadow_center = center - shift_per_height * center.y;
    let shadow_half_extents = half_extents + shift_per_height.abs() * half_extents.y;

    let near_z = shadow_center.z + shadow_half_extents.z;
    let far_z = shadow_center.z - shadow_half_extents.z;
    let min_abs_x = shadow_center.x.abs() - shadow_half_extents.x;
    near_z > FAR_Z && far_z < NEAR_Z && min_abs_x < NEAR_HALF_WIDTH * perspective_w(far_z)
}

/// Returns roughly how wide a texel is on the ground, where the shadow of a point at `z` and
/// `height` falls. `light` is a [`casting_direction`].
pub fn texel_size(z: f32, height: f32, light: Vec3A) -> f32 {
    let shadow_z = z - light.z / light.y * height;
    let w = perspective_w(shadow_z).max(1.0);
    let texel_in_clip_space = 2.0 / REFERENCE_MAP_TEXELS;
    let size_across_track = texel_in_clip_space * NEAR_HALF_WIDTH * w;
    let size_along_track = texel_in_clip_space * APEX_TO_NEAR * w * w / Y_SCALE;
    // A texel is not square on the ground, so this is the side of a square with the same area.
    (size_across_track * size_along_track).sqrt()
}

/// Returns the perspective divisor at `z`, which is 0 at the apex and 1 at the near edge.
const fn perspective_w(z: f32) -> f32 {
    (APEX_Z - z) / APEX_TO_NEAR
}
