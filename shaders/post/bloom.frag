// One step of the bloom's chain, down or up: four filtered reads make a tent of sixteen texels.
// The first step down is the bright pass, which keeps only what is over the threshold.

#include "lib/globals.glsl"

uniform sampler2D Texture;
uniform float bloom_threshold;
uniform float IsBrightPass;
uniform float Opacity;

varying vec2 v_uv;

vec3 tap(float x, float y) {
    vec3 color = texture2D(Texture, v_uv + global_texel * vec2(x, y)).rgb;
    // Between luma and the largest channel, so that neon blue glows as well as yellow does.
    float brightness = 0.5 * (luma(color) + max(color.r, max(color.g, color.b)));
    return color * mix(1.0, smoothstep(bloom_threshold, bloom_threshold + 0.3, brightness), IsBrightPass);
}

void main() {
    // Going up, the alpha mixes this wider glow with the tighter one already there.
    gl_FragColor = vec4((tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) / 4.0, Opacity);
}
