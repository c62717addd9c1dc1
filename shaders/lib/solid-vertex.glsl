// Unpacks a vertex of a mesh, as src/render/vertex_packing.rs packs it.
//
// Vertices are transformed on the CPU, and each carries its object's own values. That lets objects
// with different palettes, flashes and dissolves share one draw call. macroquad's vertex layout is
// fixed, so most floats hold three bytes, which are listed here from the lowest:
//
//   position    The position in the world.
//   texcoord.x  The normal's x, y and z.
//   texcoord.y  shade + SHADE_COUNT * preset; palette + MAX_PALETTES * fresnel weight; sway.
//   color0      The distances to four edges of the face, on a logarithmic scale.
//   normal.x    The local x, in two bytes; the style's amount.
//   normal.y    The local y, in two bytes; the fourth root of the bevel's width.
//   normal.z    The local z, as an ordinary float.
//   normal.w    The hit flash; the dissolve threshold; nearness + PACKED_FLAG_BIT * style flag.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/mesh-point.glsl"
#include "lib/sway.glsl"

// rgb: a surface preset's tint. a: how much of it the surface takes.
uniform vec4 PresetTints[MAX_PRESETS];
// x: the channel of the preset's grain, plus GRAIN_CHANNELS if the preset is metal.
// y: the grain's strength. z: its tiles per world unit. w: the preset's gloss.
uniform vec4 PresetGrains[MAX_PRESETS];

// The shades from this one on are emissive.
const float FIRST_UNLIT_SHADE = GLOW_SHADE;

MeshPoint unpack_vertex() {
    const float TWO_BYTE_RANGE = 65536.0;
    const vec2 PALETTE_TEXTURE_SIZE = vec2(SHADE_COUNT, MAX_PALETTES);
    // The three values of `FresnelWeight` stand for 0.24, 0.62 and 1.
    const float MIN_RIM_ANGLE_WEIGHT = 0.24;
    const float RIM_ANGLE_WEIGHT_STEP = 0.38;

    vec3 material_bytes = unpack_bytes(texcoord.y);
    // The division may be inexact, and the small excess keeps a whole quotient from rounding down.
    vec2 preset_and_weight = floor(material_bytes.xy / PALETTE_TEXTURE_SIZE + 0.001);
    vec2 shade_and_palette = material_bytes.xy - preset_and_weight * PALETTE_TEXTURE_SIZE;
    vec2 palette_uv = (shade_and_palette + 0.5) / PALETTE_TEXTURE_SIZE;
    float is_unlit = step(FIRST_UNLIT_SHADE, shade_and_palette.x);
    float rim_angle_weight = MIN_RIM_ANGLE_WEIGHT + RIM_ANGLE_WEIGHT_STEP * preset_and_weight.y;
    vec3 world = sway(position, material_bytes.z / PACKED_SWAY_STEPS);
    vec3 world_normal = unpack_bytes(texcoord.x) / PACKED_NORMAL_SCALE - 1.0;

    // The index is exact, so do not add 0.5 to round it. A compiler may move that addition ahead of
    // the unpacking, where it changes the result by a whole preset.
    int preset = int(preset_and_weight.x);
    vec4 tint = PresetTints[preset];
    vec4 grain = PresetGrains[preset];
    float is_metal = step(GRAIN_CHANNELS, grain.x);
    float grain_channel = grain.x - GRAIN_CHANNELS * is_metal;
    float grain_strength = grain.y;
    float grain_tiles_per_unit = grain.z;
    float gloss = grain.w;

    vec2 top_bytes = floor(normal.xy / TWO_BYTE_RANGE);
    vec2 local_xy = (normal.xy - top_bytes * TWO_BYTE_RANGE) / PACKED_POSITION_STEPS
        - PACKED_POSITION_ZERO / PACKED_POSITION_STEPS;
    vec3 local = vec3(local_xy, normal.z);
    float style_amount = top_bytes.x / 255.0;
    float bevel_root = top_bytes.y / 255.0;
    float bevel_width = bevel_root * bevel_root * bevel_root * bevel_root;

    // A byte of 0 stands for a distance of exactly 0, which a logarithm cannot express.
    vec4 edge_distances =
        exp2((color0 - PACKED_EDGE_ONE) / PACKED_EDGE_STEPS_PER_DOUBLING) * min(color0, 1.0);

    vec3 object_bytes = unpack_bytes(normal.w);
    float flash_amount = object_bytes.x / 255.0;
    float dissolve_threshold = object_bytes.y / 255.0;
    float style_flag = step(PACKED_FLAG_BIT, object_bytes.z);
    float nearness = (object_bytes.z - style_flag * PACKED_FLAG_BIT) / (PACKED_FLAG_BIT - 1.0);

    return MeshPoint(
        world, world_normal, local,
        edge_distances, bevel_width, rim_angle_weight,
        palette_uv.x, palette_uv.y, is_unlit,
        flash_amount, dissolve_threshold, nearness,
        tint.rgb, tint.a, gloss, is_metal, grain_channel, grain_strength, grain_tiles_per_unit,
        style_amount, style_flag
    );
}
