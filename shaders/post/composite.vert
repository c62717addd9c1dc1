// Without a GPU, a varying costs each pixel half of what a uniform does, so the settings go as varyings.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/composite.glsl"
#include "lib/heat-haze.glsl"
#include "lib/screen.glsl"

uniform float bloom_strength;
uniform float IsFiltered;

void main() {
    vec2 uv = position.xy * 0.5 + 0.5;
    // The scene's texture is filtered when it is minified, and not when it is magnified. It has no
    // mipmaps, so a level-of-detail bias does nothing but choose between those two.
    float lod_bias = IsFiltered > 0.5 ? 1.0 : -1.0;
    v_place = vec4(uv, 1.0 / global_size);
    v_amounts = vec4(bloom_strength, lod_bias, scanline_place(uv), screen_scanlines);
    v_grade = vec4(screen_grade_color, screen_grade);
    v_vignette = vec4(screen_vignette_color, screen_vignette);
    v_parting = vec4(aberration_slope(uv), aberration_slope(uv) * global_size);
    v_waves = heat_waves(uv);
    v_sources = heat_sources(uv);
    v_weights = heat_weights(uv);
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
