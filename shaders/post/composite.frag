// Turns the scene into the finished frame, with every full-screen effect in one pass.
//
// ANTI_ALIAS is defined at high quality. DISTORT is defined for the costlier variant, which draws
// the regions that have heat haze, a shock wave or strong chromatic aberration.

#include "lib/globals.glsl"
#include "lib/anti-alias.glsl"
#include "lib/composite.glsl"
#include "lib/heat-haze.glsl"
#include "lib/screen.glsl"

uniform sampler2D Texture;
uniform sampler2D Bloom;

// The scene's texture has no filtering, so this reads the nearest texel.
vec4 read_scene(vec2 uv) {
    return texture2D(Texture, uv);
}

// This is the screen blend mode, weakened further on bright colours so that edges never wash out.
vec3 add_bloom(vec3 color, vec2 uv) {
    const float REDUCTION_ON_WHITE = 0.6;

    float strength = v_settings.x;
    vec3 glow = min(texture2D(Bloom, uv).rgb * strength, 1.0);
    return color + glow * (1.0 - color) * (1.0 - REDUCTION_ON_WHITE * luma(color));
}

void main() {
    vec2 frame_uv = v_uv_and_texel.xy;
    float radius_squared = dot(frame_uv - 0.5, frame_uv - 0.5);
    vec2 aberration_pixels = v_aberration.zw * radius_squared;

    vec2 uv = frame_uv;
#ifdef DISTORT
    uv += heat_haze(v_haze_ripples, v_haze_source_offsets, v_haze_settings);
#endif
    vec4 center = read_scene(uv);
    vec3 color = center.rgb;

#if defined(ANTI_ALIAS) || defined(DISTORT)
    vec2 texel = v_uv_and_texel.zw;
    vec4 left = read_scene(uv - vec2(texel.x, 0.0));
    vec4 right = read_scene(uv + vec2(texel.x, 0.0));
    vec4 below = read_scene(uv - vec2(0.0, texel.y));
    vec4 above = read_scene(uv + vec2(0.0, texel.y));
#endif
#ifdef ANTI_ALIAS
    color = anti_alias(center, left, right, below, above);
#endif
#ifdef DISTORT
    // Heat haze moves the picture by less than a texel, which shows only with neighbours mixed in.
    vec2 from_center = fract(uv / texel) - 0.5;
    color += abs(from_center.x) * ((from_center.x > 0.0 ? right : left) - center).rgb;
    color += abs(from_center.y) * ((from_center.y > 0.0 ? above : below) - center).rgb;
#endif

    // Chromatic aberration reads red from further out in the frame, and blue from further in.
#if defined(DISTORT)
    vec2 aberration = v_aberration.xy * radius_squared;
    vec2 red_and_blue = vec2(read_scene(uv + aberration).r, read_scene(uv - aberration).b);
    color.rb = mix(color.rb, red_and_blue, min(length(aberration_pixels), 1.0));
#elif defined(ANTI_ALIAS)
    // Here the offset is at most about a pixel, so the neighbours that were read above are enough.
    vec2 red_and_blue = aberration_pixels.x > 0.0 ? vec2(right.r, left.b) : vec2(left.r, right.b);
    color.rb = mix(color.rb, red_and_blue, min(aberration_pixels.x * aberration_pixels.x, 0.5));
#endif

    color = add_bloom(color, frame_uv);
    color = color_grade(color, v_grade.rgb, v_grade.a);
    color = scanlines(color, v_settings.y, v_settings.z);
    color = vignette(color, radius_squared, v_vignette.rgb, v_vignette.a);
    gl_FragColor = vec4(color, 1.0);
}
