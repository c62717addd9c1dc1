// An outlined sprite. The atlas's red channel runs from the palette's glow to its core, and
// v_extra holds the palette's row and the atlas's texel size.

#include "lib/globals.glsl"
#include "lib/outline.glsl"
#include "lib/palette-swap.glsl"

uniform sampler2D Sprites;

varying vec2 v_uv;
varying vec4 v_color;
varying vec4 v_extra;

void main() {
    vec4 sprite = texture2D(Sprites, v_uv);
    vec3 color = mix(palette_color(SHADE_GLOW, v_extra.x), palette_color(SHADE_CORE, v_extra.x), sprite.r);
    float outline = outline_coverage(Sprites, v_uv, v_extra.yz) * (1.0 - sprite.a);
    vec4 whole = vec4(color * sprite.a + outline_color * outline, sprite.a + outline) * v_color.a;
    if (whole.a < 0.05) discard;
    gl_FragColor = whole;
}
