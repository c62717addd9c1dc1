// One pass of the bloom, which blurs the scene down a chain of ever smaller targets and back up.
//
// Each pass is a tent filter over sixteen texels, made of four bilinear reads. The first is also
// the bright pass, which keeps only what is brighter than the threshold.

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
vec3 tap(float x, float y) {
    vec3 color = texture2D(Texture, v_uv + global_texel * vec2(x, y)).rgb;
    // Blue has little luma. Averaging that with the largest channel lets neon blue glow too.
    float brightness = 0.5 * (luma(color) + max(color.r, max(color.g, color.b)));
    float kept = smoothstep(bloom_threshold, bloom_threshold + THRESHOLD_SOFTNESS, brightness);
    return color * mix(1.0, kept, IsBrightPass);
}

void main() {
    vec3 sum = tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0);
    gl_FragColor = vec4(sum / 4.0, Opacity);
}
