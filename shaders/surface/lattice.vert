#include "lib/solid-vertex.glsl"
#include "lib/dissolve.glsl"
#include "lib/fog.glsl"
#include "lib/fresnel.glsl"
#include "lib/lattice.glsl"
#include "lib/palette-swap.glsl"
#include "lib/uv-scroll.glsl"

const float CELL = 2.0;

void main() {
    Corner corner = read_corner();
    vec3 rim_color = palette_color(SHADE_RIM, corner.palette.y);
    float nearness = corner.instance.z;
    float boldness = 1.0 - 0.35 * corner.amount;
    float fogged = fog_amount(distance(corner.world, global_eye), corner.world.y);

    v_place = vec4(corner.local.zy / CELL, dissolve_place(corner.local.zyx));
    v_sides = corner.sides;
    v_glow = vec4(palette_color(SHADE_GLOW, corner.palette.y), corner.bevel);
    v_rim = vec4(rim_light(boldness, rim_color, nearness), corner.instance.x);
    v_edge = vec4(dissolve_edge(rim_color), corner.instance.y);
    v_ship = vec4(corner.world - global_player, -corner.world.z / global_reach);
    v_state = vec4(corner.amount, mix(0.75, 1.0, nearness) * boldness, corner.flag, 1.0 - 0.7 * fogged);
    v_flow = uv_scroll(v_place.xy * 0.11, 1.0);
    gl_Position = Projection * vec4(corner.world, 1.0);
}
