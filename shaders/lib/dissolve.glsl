#include "lib/noise.glsl"

uniform float dissolve_edge_width;
uniform vec3 dissolve_edge_color;
uniform float dissolve_palette_tint;
uniform float dissolve_noise_size;

vec2 dissolve_place(vec3 local) {
    return (local.xy + local.z * vec2(0.71, 0.63)) / dissolve_noise_size;
}

// How far a point is above the threshold; below 0 it is gone. The noise is evenly spread, so the
// threshold is also the share that is gone. Both ends are widened by a step of the texture, to be
// whole at 0 and gone at 1.
float dissolve_margin(vec2 place, float threshold) {
    return texture2D(Noise, place).r - mix(-0.004, 1.004, threshold);
}

// 1 in the glowing band, which grows from nothing over the first twentieth of the threshold.
float dissolve_band(float margin, float threshold) {
    return step(margin, dissolve_edge_width * min(threshold * 20.0, 1.0) - 0.0001);
}

vec3 dissolve_edge(vec3 own_color) {
    return mix(dissolve_edge_color, own_color, dissolve_palette_tint);
}

// What has been passed melts away between the camera and the ship, so it never hides the ship.
// `is_enabled` is 0 for the objects that are left alone, such as scenery and the ship itself.
float dissolve_behind_ship(vec3 world, float is_enabled) {
    float along = clamp(world.z / max(global_eye.z, 1.0), 0.0, 1.0);
    float aside = distance(world.xy, mix(global_player.xy, global_eye.xy, along));
    return is_enabled * smoothstep(0.6, 2.5, world.z - global_player.z) * (1.0 - smoothstep(2.5, SIGHT_LINE_CLEARANCE, aside));
}
