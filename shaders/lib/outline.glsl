// An outline round a sprite, which keeps it readable against any background.

uniform vec3 outline_color;
uniform float outline_thickness;
uniform float outline_pulse;

// Returns the offset (x) and the slope (y) of the outline's edge, which are the same all over a
// sprite. The outline covers `x - y * d` of a pixel, where d is the sprite's green channel: the
// distance to its shape, as a fraction of OUTLINE_RANGE_TEXELS.
vec2 outline_ramp(float thickness_scale, float texels_per_pixel) {
    // The edge is blurred over one pixel, but within these limits, which are in texels.
    const float MIN_SOFTNESS = 0.5;
    const float MAX_SOFTNESS = 4.0;

    float offbeat = 0.5 - 0.5 * cos(TAU * global_beat);
    float thickness = thickness_scale * outline_thickness * (1.0 - outline_pulse * offbeat);
    float softness = clamp(texels_per_pixel, MIN_SOFTNESS, MAX_SOFTNESS);
    // Below a quarter of a texel the outline fades out, or its blur would show at a thickness of 0.
    float opacity = min(thickness * 4.0, 1.0);
    return vec2(thickness / softness + 0.5, OUTLINE_RANGE_TEXELS / softness) * opacity;
}
