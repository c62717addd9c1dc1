// Bends and blurs the view through glass.

// This is a half-size copy of what had been drawn before the glass.
uniform sampler2D Backdrop;

uniform float refraction_strength;
uniform float refraction_frost;

// Returns the colour seen through glass at `uv` in the frame. `screen_normal` is the glass's normal
// along the camera's right and up axes, and is zero where the glass faces the camera.
vec3 refraction(vec2 uv, vec2 screen_normal) {
    const int TAP_COUNT = 12;
    // This is the blur's radius at a `refraction_frost` of 1, in frame heights.
    const float MAX_BLUR_RADIUS = 0.022;
    const mat2 GOLDEN_ANGLE_ROTATION = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

    vec2 heights_to_uv = vec2(global_size.y / global_size.x, 1.0);
    vec2 center = uv - screen_normal * refraction_strength * heights_to_uv;

    // The taps lie on a sunflower spiral, which covers a disc evenly.
    vec2 radial = vec2(refraction_frost * MAX_BLUR_RADIUS, 0.0);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < TAP_COUNT; tap++) {
        float radius_fraction = sqrt((float(tap) + 0.5) / float(TAP_COUNT));
        sum += texture2D(Backdrop, center + radial * heights_to_uv * radius_fraction).rgb;
        radial = GOLDEN_ANGLE_ROTATION * radial;
    }
    return sum / float(TAP_COUNT);
}
