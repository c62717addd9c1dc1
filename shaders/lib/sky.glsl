// The parts of the sky that surfaces mirror. surface/sky.frag adds the rest.

uniform vec3 sky_zenith_color;
uniform vec3 sky_middle_color;
uniform vec3 sky_horizon_color;
uniform vec3 sky_sun_top_color;
uniform vec3 sky_sun_bottom_color;
uniform float sky_sun_size;
uniform float sky_sun_height;

// A direction on a flat map, about in radians from straight down the track. The stereographic
// projection keeps stars and glows round.
vec2 sky_map(vec3 direction) {
    return 2.0 * direction.xy / max(1.0 - direction.z, 0.02);
}

vec3 sky_gradient(float rise) {
    float low = 1.0 / (1.0 + rise * 9.0);
    return mix(mix(sky_middle_color, sky_zenith_color, smoothstep(0.08, 0.5, rise)), sky_horizon_color, low * low);
}

// A blurred sun, stretched by `smear` towards the zenith.
vec3 sky_sun_glow(vec2 map, float smear) {
    vec2 offset = (map - vec2(0.0, sky_sun_height)) / (sky_sun_size * vec2(1.0, smear) + 0.0001);
    float glow = 1.0 / (1.0 + dot(offset, offset));
    return mix(sky_sun_bottom_color, sky_sun_top_color, glow * glow * 0.6) * glow * glow;
}
