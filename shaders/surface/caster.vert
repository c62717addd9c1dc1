// Draws an object into the shadow map.

#include "lib/solid-vertex.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/palette-swap.glsl"

varying vec4 v_shadow;

void main() {
    Corner corner = read_corner();
    float whole = 1.0 - corner.instance.y;
    vec3 color = mix(NO_SHADOW.rgb, shadow_color(palette_color(SHADE_SHADOW, corner.palette.y)), whole);
    v_shadow = vec4(color, corner.world.y * step(0.5, whole) / SHADOW_CEILING);
    gl_Position = shadow_clip(corner.world);
}
