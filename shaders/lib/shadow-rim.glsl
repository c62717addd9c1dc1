// A rim of ambient light that shows only in shadow. The player mostly sees the shaded side of
// things, which would otherwise look flat.

uniform float shadow_rim_strength;
uniform float shadow_rim_power;

// Returns the light to add. `shadow_mask` is 1 in shadow and 0 in the light.
vec3 shadow_rim(vec3 normal, vec3 view, float shadow_mask) {
    float intensity = pow(max(1.0 - abs(dot(normal, view)), 0.00001), shadow_rim_power);
    return global_ambient * intensity * shadow_mask * shadow_rim_strength;
}
