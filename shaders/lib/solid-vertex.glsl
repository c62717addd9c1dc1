// A corner of a mesh, already placed on the CPU, with its object's own values packed in. That is
// what lets objects with different flash, dissolve and palette share one draw.
//
//   texcoord.x  bytes of the normal
//   texcoord.y  bytes of shade + 8·preset, palette + 64·slant, and give to the wind
//   color0      distances to four sides of the face, ten steps to each doubling
//   normal.xy   16 bits each of the place on the object, under a byte of `amount` and of the bevel
//   normal.z    the rest of that place
//   normal.w    bytes of flash, dissolve, and nearness under the flag bit

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/sway.glsl"

uniform vec4 PresetTints[MAX_PRESETS];
uniform vec4 PresetGrains[MAX_PRESETS]; // channel, and 4 more for metal; strength; tiles a unit; gloss

const float FIRST_UNLIT_SHADE = GLOW_SHADE;

struct Corner {
    vec3 world;
    vec3 normal;
    vec3 local;    // on the object, in world units
    vec4 sides;
    float bevel;   // in the same unit as `sides`
    float amount;  // ambient occlusion; for a wall, how open it is; for a blend, its opacity
    vec4 palette;  // the shade's u and the palette's v in the strip; gloss; 1 if unlit
    vec4 instance; // flash; dissolve threshold; nearness; how much the slant counts towards the rim
    vec4 tint;     // the preset's colour, and how much of it
    vec4 preset;   // the grain's channel, strength and tiles a unit; 1 if metal
    float flag;    // 0 or 1: a surface dissolves behind the ship, a wall is ember, a blend is lit
};

Corner read_corner() {
    vec3 extras = unpack_bytes(texcoord.y);
    vec2 high = floor(extras.xy / vec2(SHADE_COUNT, MAX_PALETTES));
    vec2 low = extras.xy - high * vec2(SHADE_COUNT, MAX_PALETTES);
    vec2 bytes = floor(normal.xy / 65536.0);
    // Exact as it is. A compiler may add a rounding half before the unpacking, where it is worth a whole one.
    int preset = int(high.x);
    vec4 grain = PresetGrains[preset];
    float is_metal = step(GRAIN_CHANNELS, grain.x);
    float root = bytes.y / 255.0;
    vec3 instance = unpack_bytes(normal.w);
    float flag = step(PACKED_FLAG_BIT, instance.z);
    float nearness = (instance.z - flag * PACKED_FLAG_BIT) / (PACKED_FLAG_BIT - 1.0);
    return Corner(
        sway(position, extras.z / PACKED_SWAY_STEPS),
        unpack_bytes(texcoord.x) / PACKED_NORMAL_SCALE - 1.0,
        vec3((normal.xy - bytes * 65536.0) / PACKED_POSITION_STEPS - PACKED_POSITION_ZERO / PACKED_POSITION_STEPS, normal.z),
        exp2((color0 - PACKED_EDGE_ONE) / PACKED_EDGE_STEPS_PER_DOUBLING) * min(color0, 1.0),
        root * root * root * root,
        bytes.x / 255.0,
        vec4((low + 0.5) / vec2(SHADE_COUNT, MAX_PALETTES), grain.w, step(FIRST_UNLIT_SHADE, low.x)),
        vec4(instance.xy / 255.0, nearness, 0.24 + 0.38 * high.y),
        PresetTints[preset],
        vec4(grain.x - GRAIN_CHANNELS * is_metal, grain.yz, is_metal),
        flag
    );
}
