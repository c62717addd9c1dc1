// A see-through mesh, as premultiplied colour. The material's blend state makes the mode.

#include "lib/globals.glsl"
#include "lib/solid.glsl"
#include "lib/dissolve.glsl"
#include "lib/fog.glsl"
#include "lib/fresnel.glsl"
#include "lib/hit-flash.glsl"
#include "lib/palette-swap.glsl"

// 1 to add to what is behind. That is the mix mode with an alpha of 0, which covers nothing.
uniform float IsAdditive;

void main() {
    float lit = step(0.5, v_local.w);
    float range = length(TO_FRAGMENT);
    vec3 normal = normalize(v_normal.xyz);
    vec3 color = palette_color(v_palette.x, v_palette.y);
    vec3 shaded = color * (0.65 + 0.35 * dot(normal, global_light));
    shaded += fresnel(facing(normal, TO_FRAGMENT / range, 0.5) * FLATNESS, palette_color(SHADE_RIM, v_palette.y), v_instance.z);
    float alpha = v_normal.w * (1.0 - fog_amount(range, v_world.y));
    color = hit_flash(min(mix(color, shaded, lit), 1.0) * alpha, alpha, v_instance.x);

    if (dissolve_margin(dissolve_place(v_local.xyz), v_instance.y) < 0.0) discard;
    gl_FragColor = vec4(color, alpha * (1.0 - IsAdditive));
}
