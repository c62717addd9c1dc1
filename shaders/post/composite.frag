// The one full-size pass after the scene. Each quality level compiles in what it can afford.

#include "lib/globals.glsl"
#include "lib/anti-alias.glsl"
#include "lib/flash-limit.glsl"
#include "lib/heat-haze.glsl"
#include "lib/screen.glsl"

uniform sampler2D Texture;
uniform sampler2D Bloom;
uniform float bloom_strength;

varying vec2 v_uv;

void main() {
    vec2 uv = v_uv;
#ifdef DISTORT
    uv += heat_haze(uv);
#endif
    vec3 center = texture2D(Texture, uv).rgb;
    vec3 color = center;
#ifdef ANTI_ALIAS
    color = anti_alias(Texture, uv, center);
#endif
#ifdef DISTORT
    vec2 parting = aberration_offset(uv);
    vec2 parted = vec2(texture2D(Texture, uv + parting).r, texture2D(Texture, uv - parting).b);
    color.rb = mix(color.rb, parted, min(length(parting * global_size), 1.0));
#endif

    // The screen blend adds little to what is already bright, so glow never washes out an edge.
    vec3 glow = min(texture2D(Bloom, v_uv).rgb * bloom_strength, 1.0);
    color += glow * (1.0 - color) * (1.0 - 0.6 * luma(color));
    gl_FragColor = vec4(limit_flashes(screen(color, v_uv)), 1.0);
}
