uniform float shadow_rim_strength;
uniform float shadow_rim_power;

vec3 shadow_rim(vec3 normal, vec3 view, float shadow) {
    float rim = pow(max(1.0 - abs(dot(normal, view)), 0.00001), shadow_rim_power);
    return global_ambient * rim * shadow * shadow_rim_strength;
}
