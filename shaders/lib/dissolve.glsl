// Dissolves a surface by discarding the fragments whose noise is below a threshold. Those just
// above the threshold are drawn as a glowing edge.

#include "lib/noise.glsl"

uniform float dissolve_edge_width;
uniform vec3 dissolve_edge_color;
uniform float dissolve_palette_tint;
uniform float dissolve_scorch;
uniform float dissolve_noise_size;

// Returns where a point on an object reads the noise. Its z is sheared into both coordinates, so
// that the noise also varies along faces that run down the track.
vec2 dissolve_uv(vec3 local_position) {
    const vec2 Z_SHEAR = vec2(0.71, 0.63);

    return (local_position.xy + local_position.z * Z_SHEAR) / dissolve_noise_size;
}

// Returns how far the noise is above the threshold. The caller discards a fragment if this is
// negative. The noise is evenly distributed, so the threshold is also the fraction that is gone.
float dissolve_margin(vec2 uv, float threshold) {
    // Widening the range by a step of the 8-bit texture leaves everything at 0 and nothing at 1.
    const float NOISE_STEP = 0.004;

    return texture2D(Noise, uv).r - mix(-NOISE_STEP, 1.0 + NOISE_STEP, threshold);
}

// Returns 1 in the glowing edge and 0 elsewhere. The edge grows from nothing over the first
// twentieth of the threshold's range, so that an intact object has none.
float dissolve_edge_mask(float margin, float threshold) {
    return step(margin, dissolve_edge_width * min(threshold * 20.0, 1.0) - 0.0001);
}

// Returns the colour of the glowing edge, given the rim colour in the object's palette.
vec3 dissolve_glow_color(vec3 palette_rim_color) {
    return mix(dissolve_edge_color, palette_rim_color, dissolve_palette_tint);
}

// Returns where a burning surface reads the noise, given the result of `dissolve_uv`.
vec2 scorched_uv(vec2 uv, float scorch) {
    // Fire eats larger holes than a plain dissolve, so that they show on a small craft.
    const float SCALE = 0.8;
    // Such a craft covers little of the noise. Round this point there is some of every value.
    const vec2 CENTER = vec2(0.5, 0.59);

    return mix(uv, CENTER + uv * SCALE, scorch);
}

// Returns the colour of a surface that is on fire. It chars as the threshold rises, glows as the
// edge comes near, and is white-hot at the edge itself.
vec3 scorched_color(vec3 color, vec3 edge_color, float margin, float threshold) {
    // The surface has charred to this fraction of its brightness at this threshold.
    const float CHARRED_BRIGHTNESS = 0.25;
    const float CHARRED_THRESHOLD = 0.22;
    // The glow and its white core reach this far from the edge, as multiples of `edge_width`.
    const float GLOW_WIDTH = 3.6;
    const float CORE_WIDTH = 1.2;
    const float GLOW_BRIGHTNESS = 1.2;
    const float CORE_WHITENESS = 0.8;

    float charring = smoothstep(0.0, CHARRED_THRESHOLD, threshold);
    float edge_widths = margin / (dissolve_edge_width * min(threshold * 12.0, 1.0) + 0.0001);
    float glow = 1.0 - smoothstep(CORE_WIDTH, GLOW_WIDTH, edge_widths);
    float core = 1.0 - smoothstep(0.0, CORE_WIDTH, edge_widths);
    color = mix(color * mix(1.0, CHARRED_BRIGHTNESS, charring), edge_color * GLOW_BRIGHTNESS, glow);
    return mix(color, vec3(1.0), core * CORE_WHITENESS);
}

// Returns the threshold that clears the camera's line of sight to the ship, so that obstacles which
// the ship has passed never hide it.
float sight_line_threshold(vec3 world) {
    // A point starts to dissolve at the first distance behind the ship, and is gone at the second.
    const float START_BEHIND_SHIP = 0.6;
    const float GONE_BEHIND_SHIP = 2.5;
    // Everything within this distance of the line of sight is gone.
    const float CLEAR_RADIUS = 2.5;

    vec3 from_ship = world - global_player;
    vec3 to_eye = global_eye - global_player;
    float fraction_to_eye = clamp(dot(from_ship, to_eye) / max(dot(to_eye, to_eye), 1.0), 0.0, 1.0);
    float line_distance = distance(from_ship, to_eye * fraction_to_eye);

    // In the chase, whatever the ship has not yet passed may be a threat, and has to stay. From
    // anywhere else, all that counts is being on the camera's side of the ship.
    vec3 view_axis = normalize(to_eye);
    float is_chase = smoothstep(0.2, 0.6, dot(view_axis, -global_track));
    float passed = dot(from_ship, mix(view_axis, -global_track, is_chase));
    float behind_ship = smoothstep(START_BEHIND_SHIP, GONE_BEHIND_SHIP, passed);
    return behind_ship * (1.0 - smoothstep(CLEAR_RADIUS, SIGHT_LINE_CLEARANCE, line_distance));
}
