// One pass of the bloom, which blurs the scene down a chain of ever smaller targets and back up.
//
// Each pass is the mean of four reads. The first is also the bright pass, which keeps only what is
// brighter than the threshold.

#include "lib/globals.glsl"

uniform sampler2D Texture;
uniform float bloom_threshold;
uniform float IsBrightPass;
// On the way back up, this mixes the wider glow with the tighter one that is already in the target.
uniform float Opacity;

varying vec2 v_uv;

// A colour glows fully once it is this much brighter than the threshold.
const float THRESHOLD_SOFTNESS = 0.3;

// Reads the source at an offset in texels.
vec3 tap(vec2 offset) {
    vec3 color = texture2D(Texture, v_uv + global_texel * offset).rgb;
    // Blue has little luma. Averaging that with the largest channel lets neon blue glow too.
    float brightness = 0.5 * (luma(color) + max(color.r, max(color.g, color.b)));
    float kept = smoothstep(bloom_threshold, bloom_threshold + THRESHOLD_SOFTNESS, brightness);
    return color * mix(1.0, kept, IsBrightPass);
}

void main() {
    // The scene is read with no filtering. These four lie in different rows and columns of a block
    // of 4 by 4 texels, so that a thin line glows steadily as it moves.
    vec3 sum = tap(vec2(1.5, 0.5)) + tap(vec2(-0.5, 1.5))
        + tap(vec2(-1.5, -0.5)) + tap(vec2(0.5, -1.5));
    gl_FragColor = vec4(sum / 4.0, Opacity);
}
