// Metal in the style of 1980s airbrushed chrome. In place of a true reflection, it mirrors a bright
// sky over dark ground, with a hard horizon between them.

#include "lib/sky.glsl"

uniform float metal_reflection;

// Returns the colour that metal mirrors in a direction. The sky's colours are lightened, so that
// metal is bright even in a dark theme.
vec3 chrome_environment(vec3 direction) {
    const float HORIZON_SOFTNESS = 0.04;
    const float SUN_STRETCH = 2.0;
    const float SUN_STRENGTH = 0.7;

    float from_horizon = abs(direction.y);
    vec3 low_sky = sky_horizon_color * 0.6 + 0.55;
    vec3 high_sky = sky_middle_color + 0.3;
    vec3 sky = mix(low_sky, high_sky, smoothstep(0.0, 0.6, from_horizon));
    vec3 ground = mix(sky_zenith_color, global_ambient * 0.6, from_horizon);
    return mix(ground, sky, smoothstep(-HORIZON_SOFTNESS, HORIZON_SOFTNESS, direction.y))
        + sun_glow(sky_position(direction), SUN_STRETCH) * SUN_STRENGTH;
}

// Mixes `color` towards the reflection. `reflected` is the view direction, reflected by the metal.
vec3 metal(vec3 color, vec3 albedo, vec3 reflected, float gloss) {
    const float SPECULAR_POWER = 24.0;
    const float SPECULAR_STRENGTH = 0.4;

    // Metal tints what it mirrors. The albedo is raised so that even black metal mirrors a little.
    vec3 reflectance = albedo * 1.3 + 0.03;
    float specular = pow(max(dot(reflected, global_light), 0.0), SPECULAR_POWER);
    vec3 reflection = reflectance * chrome_environment(reflected) + specular * SPECULAR_STRENGTH;
    return mix(color, reflection, min(gloss * metal_reflection, 1.0));
}
