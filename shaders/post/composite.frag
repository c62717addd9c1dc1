// Everything after the scene, in one pass. ANTI_ALIAS is for high quality, and DISTORT for the
// parts of the frame that are read from somewhere else.

#include "lib/globals.glsl"
#include "lib/anti-alias.glsl"
#include "lib/composite.glsl"
#include "lib/heat-haze.glsl"
#include "lib/screen.glsl"

uniform sampler2D Texture;
uniform sampler2D Bloom;

vec4 read_scene(vec2 uv) {
    return texture2D(Texture, uv, v_amounts.y);
}

void main() {
    vec2 uv = v_place.xy;
    float outness = dot(uv - 0.5, uv - 0.5);
    vec2 parted_pixels = v_parting.zw * outness;
#ifdef DISTORT
    uv += heat_haze(v_waves, v_sources, v_weights);
#endif
    vec4 center = read_scene(uv);
    vec3 color = center.rgb;
#ifdef ANTI_ALIAS
    vec4 left = read_scene(uv - vec2(v_place.z, 0.0));
    vec4 right = read_scene(uv + vec2(v_place.z, 0.0));
    vec4 below = read_scene(uv - vec2(0.0, v_place.w));
    vec4 above = read_scene(uv + vec2(0.0, v_place.w));
    color = anti_alias(center, left, right, below, above);
#endif
#if defined(DISTORT)
    vec2 parting = v_parting.xy * outness;
    vec2 parted = vec2(read_scene(uv + parting).r, read_scene(uv - parting).b);
    color.rb = mix(color.rb, parted, min(length(parted_pixels), 1.0));
#elif defined(ANTI_ALIAS)
    // Within a pixel, the neighbours that are already read will do.
    vec2 outer = parted_pixels.x > 0.0 ? vec2(right.r, left.b) : vec2(left.r, right.b);
    color.rb = mix(color.rb, outer, min(parted_pixels.x * parted_pixels.x, 0.5));
#endif

    // The screen blend adds little to what is already bright, so glow never washes out an edge.
    vec3 glow = min(texture2D(Bloom, v_place.xy).rgb * v_amounts.x, 1.0);
    color += glow * (1.0 - color) * (1.0 - 0.6 * luma(color));
    gl_FragColor = vec4(screen(color, outness, v_grade, v_amounts.zw, v_vignette), 1.0);
}
