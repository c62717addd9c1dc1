// Draws an object into the shadow map.

#include "lib/globals.glsl"
#include "lib/solid.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/palette-swap.glsl"

void main() {
    float whole = 1.0 - v_instance.y;
    vec3 color = mix(vec3(0.5), shadow_color(palette_color(SHADE_SHADOW, v_palette.y)), whole);
    if (v_world.y < 0.0) discard;
    gl_FragColor = vec4(color, v_world.y * step(0.5, whole) / SHADOW_CEILING);
}
