// One pass of the bloom, which blurs the scene down a chain of ever smaller targets and back up.
//
// Each pass is a tent filter over sixteen texels, made of four bilinear reads. The first is also
// the bright pass, which keeps only what is brighter than the threshold.

#include "lib/globals.glsl"

uniform sampler2D Texture;
uniform float bloom_threshold;
uniform float IsBrightPass;
// This is 1 to copy the source with a single read, and no blur.
uniform float IsCopy;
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
    // A software renderer runs both sides of a branch, but it does leave a loop early.
    float tap_count = mix(4.0, 1.0, IsCopy);
    vec2 offset = vec2(1.0 - IsCopy);
    vec3 sum = vec3(0.0);
    for (float taps_made = 1.0; taps_made <= 4.0; taps_made++) {
        sum += tap(offset);
        if (taps_made >= tap_count) break;
        // A quarter turn leads to the next corner.
        offset = vec2(-offset.y, offset.x);
    }
    gl_FragColor = vec4(sum / tap_count, Opacity);
}
