uniform vec3 fresnel_rim_color;
uniform float fresnel_rim_power;
uniform float fresnel_strength;
uniform float fresnel_palette_tint;
uniform float fresnel_far_strength;

// normal·view, for a surface whose edges are rounded off. Across a flat face it would be constant
// and show no rim, so it falls to 0 over a bevel at the face's border. `roundness` is 0 where the
// face's own slant should not count.
float facing(vec3 normal, vec3 view, float edge, float roundness) {
    return mix(1.0, abs(dot(normal, view)), roundness) * (1.0 - min(edge * 1.2, 1.0));
}

vec3 fresnel(float facing_view, vec3 own_color, float nearness) {
    float rim = pow(max(1.0 - facing_view, 0.00001), fresnel_rim_power);
    return mix(fresnel_rim_color, own_color, fresnel_palette_tint) * rim * fresnel_strength * mix(fresnel_far_strength, 1.0, nearness);
}
