// Places a sprite, which the CPU has already turned to face the camera, and looks up its colours.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/outline.glsl"
#include "lib/palette-swap.glsl"

// xy: the position in the atlas. zw: the offset and the slope that `outline_ramp` returns.
varying vec4 v_uv_and_outline_ramp;
// rgb: the palette's glow colour. a: the whole sprite's opacity.
varying vec4 v_glow_color_and_opacity;
varying vec3 v_core_color;
varying vec3 v_outline_color;

void main() {
    float palette_v = normal.x;
    float outline_scale = normal.y;
    float texels_per_pixel = normal.z;

    v_uv_and_outline_ramp = vec4(texcoord, outline_ramp(outline_scale, texels_per_pixel));
    v_glow_color_and_opacity = vec4(palette_color(GLOW_SHADE_U, palette_v), color0.a / 255.0);
    v_core_color = palette_color(CORE_SHADE_U, palette_v);
    v_outline_color = outline_color;
    gl_Position = Projection * vec4(position, 1.0);
}
