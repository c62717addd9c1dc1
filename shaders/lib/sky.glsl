// The sky's gradient and the glow of its sun. They are here because metal and the ground reflect
// the sky's colours too. surface/sky.frag adds the sun's disc, the stars, clouds and the skyline.

uniform vec3 sky_zenith_color;
uniform vec3 sky_middle_color;
uniform vec3 sky_horizon_color;
uniform vec3 sky_sun_top_color;
uniform vec3 sky_sun_bottom_color;
uniform float sky_sun_size;
uniform float sky_sun_height;

// Projects a direction onto a flat map of the sky, measured roughly in radians from the horizon
// under the sun. The projection is stereographic, which keeps glows round.
vec2 sky_position(vec3 direction) {
    // The limit avoids a division by zero straight away from the sun.
    return 2.0 * direction.xy / max(1.0 - direction.z, 0.02);
}

// Returns the sky's plain colour. `elevation` is 0 at the horizon and 1 straight overhead.
vec3 sky_gradient(float elevation) {
    const float HORIZON_FALLOFF = 9.0;
    // Between these elevations, the middle colour gives way to the zenith's.
    const float ZENITH_START = 0.08;
    const float ZENITH_FULL = 0.5;

    float zenith_weight = smoothstep(ZENITH_START, ZENITH_FULL, elevation);
    vec3 upper_color = mix(sky_middle_color, sky_zenith_color, zenith_weight);
    float horizon_weight = 1.0 / (1.0 + elevation * HORIZON_FALLOFF);
    return mix(upper_color, sky_horizon_color, horizon_weight * horizon_weight);
}

// Returns the light of a blurred sun at a `sky_position`. A `vertical_stretch` above 1 draws it out
// into a streak, as a reflection on wet ground would be.
vec3 sun_glow(vec2 sky_point, float vertical_stretch) {
    // The glow has the colour of the sun's bottom, and this much of its top's at the centre.
    const float TOP_COLOR_FRACTION = 0.6;

    vec2 radii = sky_sun_size * vec2(1.0, vertical_stretch) + 0.0001;
    vec2 offset = (sky_point - vec2(0.0, sky_sun_height)) / radii;
    float falloff = 1.0 / (1.0 + dot(offset, offset));
    float top_weight = falloff * falloff * TOP_COLOR_FRACTION;
    return mix(sky_sun_bottom_color, sky_sun_top_color, top_weight) * falloff * falloff;
}
