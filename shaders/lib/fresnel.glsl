// A rim of light where a surface turns away from the camera. It brightens as an obstacle comes
// nearer, which tells the player how soon it will arrive.

uniform vec3 fresnel_rim_color;
uniform float fresnel_rim_power;
uniform float fresnel_strength;
uniform float fresnel_palette_tint;
uniform float fresnel_far_strength;

// Returns 1 for a surface that faces the camera, and less as it turns edge on. `angle_weight` says
// how much the angle counts: at 1 the result is |dot(normal, view)|, and at 0 it is always 1.
float facing_ratio(vec3 normal, vec3 view, float angle_weight) {
    return mix(1.0, abs(dot(normal, view)), angle_weight);
}

// Returns 1 in the middle of a face, and falls to 0 across a bevel along its edges.
//
// The facing ratio hardly varies across a flat face, which would therefore show no rim. Multiplying
// it by this makes the edges look rounded off, with no extra geometry.
float bevel_falloff(vec4 edge_distances, float bevel_width) {
    vec2 nearer_pair = min(edge_distances.xy, edge_distances.zw);
    float nearest_edge = min(nearer_pair.x, nearer_pair.y);
    // The ramp reaches 0 a sixth of the bevel from the edge, which leaves a line of full rim there.
    return clamp(nearest_edge / bevel_width * 1.2 - 0.2, 0.0, 1.0);
}

// Returns the rim's intensity, from 0 to 1, for a facing ratio.
float rim_intensity(float facing) {
    // `pow` is undefined if its base and its exponent are both 0.
    return pow(max(1.0 - facing, 0.00001), fresnel_rim_power);
}

// Returns the light that a rim adds. `nearness` is 0 for a distant threat and 1 at the ship.
vec3 rim_light(float intensity, vec3 palette_rim_color, float nearness) {
    vec3 color = mix(fresnel_rim_color, palette_rim_color, fresnel_palette_tint);
    return color * intensity * fresnel_strength * mix(fresnel_far_strength, 1.0, nearness);
}

// Returns the light that the rim adds to a surface with that facing ratio.
vec3 fresnel(float facing, vec3 palette_rim_color, float nearness) {
    return rim_light(rim_intensity(facing), palette_rim_color, nearness);
}
