uniform vec3 outline_color;
uniform float outline_thickness;
uniform float outline_pulse;

// The most opaque of twelve texels in a circle round `uv`.
float outline_coverage(sampler2D sprite, vec2 uv, vec2 texel) {
    float thickness = outline_thickness * (1.0 - outline_pulse * (0.5 - 0.5 * cos(TAU * global_beat)));
    vec2 spoke = vec2(thickness, 0.0);
    float coverage = 0.0;
    for (int turn = 0; turn < 12; turn++) {
        coverage = max(coverage, texture2D(sprite, uv + spoke * texel).a);
        spoke = mat2(0.8660254, 0.5, -0.5, 0.8660254) * spoke;
    }
    return coverage * min(thickness * 4.0, 1.0);
}
