uniform vec3 fresnel_rim_color;
uniform float fresnel_rim_power;
uniform float fresnel_strength;
uniform float fresnel_palette_tint;
uniform float fresnel_far_strength;

// normal·view. `slant` is 0 where the face's own slant should not count.
float facing(vec3 normal, vec3 view, float slant) {
    return mix(1.0, abs(dot(normal, view)), slant);
}

// Across a flat face normal·view would be constant and show no rim. So it is multiplied by this,
// which falls to 0 over a bevel at the face's border, as if the edges were rounded off.
float flatness(vec4 sides, float bevel) {
    vec2 nearer = min(sides.xy, sides.zw);
    return clamp(min(nearer.x, nearer.y) / bevel * 1.2 - 0.2, 0.0, 1.0);
}

float rim_share(float facing_view) {
    return pow(max(1.0 - facing_view, 0.00001), fresnel_rim_power);
}

vec3 rim_light(float rim, vec3 own_color, float nearness) {
    return mix(fresnel_rim_color, own_color, fresnel_palette_tint) * rim * fresnel_strength * mix(fresnel_far_strength, 1.0, nearness);
}

vec3 fresnel(float facing_view, vec3 own_color, float nearness) {
    return rim_light(rim_share(facing_view), own_color, nearness);
}
