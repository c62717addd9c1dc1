#include "lib/globals.glsl"
#include "lib/solid.glsl"
#include "lib/dissolve.glsl"
#include "lib/fog.glsl"
#include "lib/fresnel.glsl"
#include "lib/hit-flash.glsl"
#include "lib/palette-swap.glsl"
#include "lib/refraction.glsl"

void main() {
    float range = length(TO_FRAGMENT);
    vec3 view = TO_FRAGMENT / range;
    vec3 normal = normalize(v_normal.xyz);
    vec3 rim = palette_color(SHADE_RIM, v_palette.y);

    vec3 sideways = normal - view * dot(normal, view);
    vec2 slant = vec2(dot(sideways, normalize(global_right)), dot(sideways, normalize(global_up)));
    // Far glass covers few pixels, and would otherwise show what is far to its side.
    vec3 color = refraction(frame_place(view) * 0.5 + 0.5, slant * min(14.0 / range, 1.0));
    vec3 own = v_tint.rgb * v_tint.a * 0.5 + fresnel(facing(normal, view, v_instance.w) * FLATNESS, rim, v_instance.z);
    color = color * (1.0 - 0.5 * v_tint.a) + own * (1.0 - fog_amount(range, v_world.y));

    float margin = dissolve_margin(dissolve_place(v_local.xyz), v_instance.y);
    color = mix(color, dissolve_edge(rim), dissolve_band(margin, v_instance.y));
    if (margin < 0.0) discard;
    gl_FragColor = vec4(hit_flash(color, 1.0, v_instance.x), 1.0);
}
