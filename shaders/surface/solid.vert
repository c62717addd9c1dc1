// Meshes, already placed on the CPU, with each object's own values in its vertices. That is what
// lets objects with different flash, dissolve and palette share one draw.
//
//   texcoord  bytes of the normal; bytes of preset, give to the wind, and v_instance.w
//   color0    shade, palette row, ambient occlusion, edge
//   normal    position on the object; bytes of flash, dissolve and nearness

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/solid.glsl"
#include "lib/sway.glsl"
#include "lib/colored-shadow.glsl"

uniform vec4 PresetTints[32];
uniform vec4 PresetGrains[32]; // channel, strength, tiles a unit, gloss

const float FIRST_UNLIT_SHADE = 4.0;

void main() {
    vec3 extras = unpack_bytes(texcoord.y);
    // Exact as it is. A compiler may add a rounding half before the unpacking, where it is worth a whole one.
    int preset = int(extras.x);
    vec4 grain = PresetGrains[preset];
    vec3 world = sway(position, normal.y, extras.y / 8.0);

    v_world = vec4(world, color0.a / 255.0);
    v_normal = vec4(unpack_bytes(texcoord.x) / 127.0 - 1.0, color0.b / 255.0);
    v_local = vec4(normal.xyz, grain.z);
    v_palette = vec4((color0.rg + 0.5) / vec2(8.0, 64.0), grain.w, step(FIRST_UNLIT_SHADE, color0.r));
    v_instance = vec4(unpack_bytes(normal.w), extras.z) / 255.0;
    v_tint = PresetTints[preset];
    v_grain = vec4(equal(grain.xxxx, vec4(0.0, 1.0, 2.0, 3.0))) * grain.y;

#ifdef FROM_LIGHT
    gl_Position = shadow_clip(world);
#else
    gl_Position = Projection * vec4(world, 1.0);
#endif
    v_frame = vec4(gl_Position.xyw, extras.x);
}
