// Places a team wall, which is a transparent barrier that is harmless while the ship is on its
// team, and works out its colours for surface/lattice.frag.

#include "lib/solid-vertex.glsl"
#include "lib/dissolve.glsl"
#include "lib/fog.glsl"
#include "lib/fresnel.glsl"
#include "lib/lattice.glsl"
#include "lib/palette-swap.glsl"
#include "lib/uv-scroll.glsl"

// This is the size of one cell of the pattern, in world units.
const float CELL_SIZE = 2.0;
const float FLOW_TILES_PER_CELL = 0.11;
// A wall of the ship's team loses this fraction of its brightness.
const float FRIENDLY_DIMMING = 0.35;
// A distant wall's pattern has this opacity, which rises to 1 as the wall comes near.
const float FAR_OPACITY = 0.75;
// Fog hides at most this much of a wall, so that the player can always see one coming.
const float MAX_FOG_OPACITY = 0.7;

void main() {
    MeshPoint point = unpack_vertex();
    float friendliness = point.style_amount;
    float is_ember = point.style_flag;
    vec3 rim_color = palette_color(RIM_SHADE_U, point.palette_v);
    float brightness = 1.0 - FRIENDLY_DIMMING * friendliness;
    float pattern_opacity = mix(FAR_OPACITY, 1.0, point.nearness) * brightness;
    float fog_amount = fog_opacity_at(distance(point.world, global_eye), point.world.y);
    // The CPU has swapped the local axes so that z and y run along the face.
    vec2 pattern_position = point.local.zy / CELL_SIZE;

    v_pattern_and_dissolve_uv = vec4(pattern_position, dissolve_uv(point.local.zyx));
    v_edge_distances = point.edge_distances;
    v_color_and_bevel = vec4(palette_color(GLOW_SHADE_U, point.palette_v), point.bevel_width);
    v_rim_and_flash = vec4(rim_light(brightness, rim_color, point.nearness), point.flash_amount);
    v_dissolve = vec4(dissolve_glow_color(rim_color), point.dissolve_threshold);
    vec3 from_ship = point.world - global_player;
    float ahead = dot(from_ship, global_track);
    v_ship_offset = vec4(from_ship - global_track * ahead, ahead);
    v_wall = vec4(friendliness, pattern_opacity, is_ember, 1.0 - MAX_FOG_OPACITY * fog_amount);
    v_flow_uv = uv_scroll(pattern_position * FLOW_TILES_PER_CELL, 1.0);
    gl_Position = Projection * vec4(point.world, 1.0);
}
