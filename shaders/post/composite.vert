// Prepares the inputs of post/composite.frag. Positions are already in clip space.
//
// Even constant settings are passed as varyings. Without a GPU, reading a varying costs each pixel
// half as much as reading a uniform.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/composite.glsl"
#include "lib/heat-haze.glsl"
#include "lib/screen.glsl"

uniform float bloom_strength;

void main() {
    vec2 uv = position.xy * 0.5 + 0.5;
    vec2 aberration = aberration_scale(uv);

    v_uv_and_texel = vec4(uv, 1.0 / global_size);
    v_settings = vec3(bloom_strength, scanline_phase(uv), screen_scanlines);
    v_grade = vec4(screen_grade_color, screen_grade);
    v_vignette = vec4(screen_vignette_color, screen_vignette);
    v_aberration = vec4(aberration, aberration * global_size);
    v_haze_ripples = haze_ripples(uv);
    v_haze_source_offsets = haze_source_offsets(uv);
    v_haze_settings = haze_settings(uv);
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
