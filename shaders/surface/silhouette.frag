// What the masters come to past the distance-detail's `far`, for a fraction of the work.

#include "lib/globals.glsl"
#include "lib/solid.glsl"
#include "lib/dissolve.glsl"
#include "lib/distance-detail.glsl"
#include "lib/fog.glsl"
#include "lib/hit-flash.glsl"
#include "lib/palette-swap.glsl"

void main() {
    vec3 color = hit_flash(silhouette(palette_color(SHADE_RIM, v_palette.y)), 1.0, v_instance.x);
    if (dissolve_margin(v_local.xyz, v_instance.y) < 0.0) discard;
    gl_FragColor = vec4(fog(color, length(TO_FRAGMENT), v_world.y), 1.0);
}
