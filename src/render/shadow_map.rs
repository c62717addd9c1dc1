//! The layout of the shadow map, and which objects are worth drawing into it.
//!
//! The map shows the ground, with each object projected onto it along the light. It covers a wedge
//! that widens down the track, in perspective, so that most of its texels lie near the ship. The
//! constants here reach `shaders/lib/colored-shadow.glsl` as `#define`s.

use glam::{Vec3, Vec3A};

/// The z at which the map starts, a little behind the ship.
const NEAR_Z: f32 = 12.0;
/// The z at which the map ends, far ahead of the ship.
const FAR_Z: f32 = -138.0;
/// The z at which the sides of the wedge would meet.
pub const APEX_Z: f32 = 42.0;
/// Half the width of the wedge at its near edge.
pub const NEAR_HALF_WIDTH: f32 = 26.0;
/// The distance from the apex to the near edge. The perspective divisor, w, counts in these.
pub const APEX_TO_NEAR: f32 = APEX_Z - NEAR_Z;

const FAR_W: f32 = (APEX_Z - FAR_Z) / APEX_TO_NEAR;
/// The map's y coordinate is `Y_SCALE - 1 - Y_SCALE / w`: -1 at the near edge and 1 at the far one.
pub const Y_SCALE: f32 = 2.0 * FAR_W / (FAR_W - 1.0);

/// A lower light is raised to this, or shadows would be endlessly long.
pub const MIN_LIGHT_HEIGHT: f32 = 0.15;
/// What a texel holds where nothing casts: mid grey, which changes no colour, at height zero.
pub const NO_SHADOW: glam::Vec4 = glam::vec4(0.5, 0.5, 0.5, 0.0);

/// Texel sizes are estimated for a map with this many to a side. It is finer than any map in use,
/// so a facet that is too small to show in it is too small for them all.
const REFERENCE_SIZE: f32 = 640.0;

/// The direction towards the light that shadows are cast from.
pub fn casting_direction(light: Vec3) -> Vec3A {
    light.with_y(light.y.max(MIN_LIGHT_HEIGHT)).into()
}

/// Whether the shadow of a box may fall within the map. `light` is a [`casting_direction`].
pub fn may_contain_shadow(center: Vec3A, half_extents: Vec3A, light: Vec3A) -> bool {
    let shift_per_height = light / light.y;
    let shadow_center = center - shift_per_height * center.y;
    let shadow_half_extents = half_extents + shift_per_height.abs() * half_extents.y;

    let near_z = shadow_center.z + shadow_half_extents.z;
    let far_z = shadow_center.z - shadow_half_extents.z;
    let inner_x = shadow_center.x.abs() - shadow_half_extents.x;
    near_z > FAR_Z && far_z < NEAR_Z && inner_x < NEAR_HALF_WIDTH * w_at(far_z)
}

/// Roughly how wide a texel is, in world units, under the shadow of a point at that `z` and `height`.
pub fn texel_size(z: f32, height: f32, light: Vec3A) -> f32 {
    let w = w_at(z - light.z / light.y * height).max(1.0);
    let texel_in_clip_space = 2.0 / REFERENCE_SIZE;
    let across = texel_in_clip_space * NEAR_HALF_WIDTH * w;
    let along = texel_in_clip_space * APEX_TO_NEAR * w * w / Y_SCALE;
    (across * along).sqrt()
}

fn w_at(z: f32) -> f32 {
    (APEX_Z - z) / APEX_TO_NEAR
}
