// The varyings that surface/solid.vert passes to the materials that shade a mesh at each pixel.
//
// WebGL1 only guarantees eight varyings, so the fields of a `MeshPoint` are packed into that many.
// lib/mesh-point.glsl explains each field.

#include "lib/mesh-point.glsl"

// xyz: world. w: bevel_width.
varying vec4 v_world_and_bevel;
// xyz: normal. w: style_amount.
varying vec4 v_normal_and_amount;
// xyz: local. w: style_flag.
varying vec4 v_local_and_flag;
// xyzw: edge_distances.
varying vec4 v_edge_distances;
// x: shade_u. y: palette_v. z: gloss. w: is_unlit.
varying vec4 v_material;
// x: flash_amount. y: dissolve_threshold. z: nearness. w: rim_angle_weight.
varying vec4 v_effects;
// rgb: tint_color. a: tint_amount.
varying vec4 v_tint;
// x: grain_channel. y: grain_strength. z: grain_tiles_per_unit. w: is_metal.
varying vec4 v_grain_and_metal;

// Gathers the varyings back into a `MeshPoint`. Interpolation leaves its normal unnormalised.
MeshPoint unpack_varyings() {
    MeshPoint point;
    point.world = v_world_and_bevel.xyz;
    point.bevel_width = v_world_and_bevel.w;
    point.normal = v_normal_and_amount.xyz;
    point.style_amount = v_normal_and_amount.w;
    point.local = v_local_and_flag.xyz;
    point.style_flag = v_local_and_flag.w;
    point.edge_distances = v_edge_distances;
    point.shade_u = v_material.x;
    point.palette_v = v_material.y;
    point.gloss = v_material.z;
    point.is_unlit = v_material.w;
    point.flash_amount = v_effects.x;
    point.dissolve_threshold = v_effects.y;
    point.nearness = v_effects.z;
    point.rim_angle_weight = v_effects.w;
    point.tint_color = v_tint.rgb;
    point.tint_amount = v_tint.a;
    point.grain_channel = v_grain_and_metal.x;
    point.grain_strength = v_grain_and_metal.y;
    point.grain_tiles_per_unit = v_grain_and_metal.z;
    point.is_metal = v_grain_and_metal.w;
    return point;
}
