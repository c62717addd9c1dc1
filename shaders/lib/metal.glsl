#include "lib/sky.glsl"

uniform float metal_reflection;

// Mirrors a bright band of sky over dark ground, with a hard horizon between: the airbrushed
// chrome of the period, in place of a true reflection.
vec3 metal(vec3 color, vec3 albedo, vec3 mirrored, float gloss) {
    float rise = abs(mirrored.y);
    vec3 above = mix(sky_horizon_color * 0.6 + 0.55, sky_middle_color + 0.3, smoothstep(0.0, 0.6, rise));
    vec3 below = mix(sky_zenith_color, global_ambient * 0.6, rise);
    vec3 surroundings = mix(below, above, smoothstep(-0.04, 0.04, mirrored.y)) + sky_sun_glow(sky_map(mirrored), 2.0) * 0.7;
    float glint = pow(max(dot(mirrored, global_light), 0.0), 24.0);
    return mix(color, (albedo * 1.3 + 0.03) * surroundings + glint * 0.4, min(gloss * metal_reflection, 1.0));
}
