// normal holds the palette's row, the outline's scale, and a pixel's width in texels.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/outline.glsl"
#include "lib/palette-swap.glsl"

varying vec4 v_place; // and the outline's ramp
varying vec4 v_glow;  // and the opacity
varying vec3 v_core;
varying vec3 v_outline;

void main() {
    v_place = vec4(texcoord, outline_ramp(normal.y, normal.z));
    v_glow = vec4(palette_color(SHADE_GLOW, normal.x), color0.a / 255.0);
    v_core = palette_color(SHADE_CORE, normal.x);
    v_outline = outline_color;
    gl_Position = Projection * vec4(position, 1.0);
}
