// The effects that imitate a lens and a monitor: chromatic aberration, colour grading, scanlines
// and a vignette.

uniform float screen_vignette;
uniform vec3 screen_vignette_color;
uniform float screen_grade;
uniform vec3 screen_grade_color;
uniform float screen_aberration;
uniform float screen_scanlines;

// Returns the chromatic aberration's offset, before it is multiplied by the squared distance from
// the frame's centre. Red is then read at plus that offset, and blue at minus it.
vec2 aberration_scale(vec2 uv) {
    const float FULL_ABERRATION = 0.08;

    return (uv - 0.5) * screen_aberration * FULL_ABERRATION;
}

// Returns a number that grows by 1 from each scanline to the next.
float scanline_phase(vec2 uv) {
    const float ROWS_PER_SCANLINE = 3.0;

    return uv.y * global_size.y / ROWS_PER_SCANLINE;
}

// Adds contrast with an S curve, and lifts black towards `black_color`.
vec3 color_grade(vec3 color, vec3 black_color, float amount) {
    vec3 curved = color * color * (3.0 - 2.0 * color);
    return mix(color, mix(black_color, vec3(1.0), curved), amount);
}

// Darkens one row of pixels in every three.
vec3 scanlines(vec3 color, float phase, float darkness) {
    const float DARK_FRACTION = 0.34;

    return color * (1.0 - darkness * step(fract(phase), DARK_FRACTION));
}

// Fades the frame's border to a colour. `radius_squared` is the squared distance from the frame's
// centre, in texture coordinates.
vec3 vignette(vec3 color, float radius_squared, vec3 border_color, float amount) {
    const float CLEAR_RADIUS_SQUARED = 0.08;
    const float CORNER_RADIUS_SQUARED = 0.5;

    float mask = smoothstep(CLEAR_RADIUS_SQUARED, CORNER_RADIUS_SQUARED, radius_squared);
    return mix(color, border_color, amount * mask);
}
