uniform vec3 outline_color;
uniform float outline_thickness;
uniform float outline_pulse;

// A sprite's green channel is the distance to its shape, as a fraction of OUTLINE_RANGE_TEXELS.
// The outline's coverage is x - y · green. `pixel` is a pixel's width in texels.
vec2 outline_ramp(float scale, float pixel) {
    float thickness = scale * outline_thickness * (1.0 - outline_pulse * (0.5 - 0.5 * cos(TAU * global_beat)));
    float softness = clamp(pixel, 0.5, 4.0);
    return vec2(thickness / softness + 0.5, OUTLINE_RANGE_TEXELS / softness) * min(thickness * 4.0, 1.0);
}
