// The shading that the matte and metal masters share. Each defines `finish`, which adds its own
// answer to the light.

#include "lib/globals.glsl"
#include "lib/solid.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/dissolve.glsl"
#include "lib/distance-detail.glsl"
#include "lib/fog.glsl"
#include "lib/fresnel.glsl"
#include "lib/hit-flash.glsl"
#include "lib/palette-swap.glsl"
#include "lib/shadow-rim.glsl"
#include "lib/triplanar.glsl"
#include "lib/vertex-ao.glsl"
#include "lib/view-shading.glsl"

uniform sampler2D Shadows;

vec3 finish(vec3 color, vec3 albedo, vec3 normal, vec3 view, float gloss);

void main() {
    float range = length(TO_FRAGMENT);
    vec3 view = TO_FRAGMENT / range;
    vec3 normal = normalize(v_normal.xyz);
    vec3 shade = palette_color(v_palette.x, v_palette.y);
    vec3 rim = palette_color(SHADE_RIM, v_palette.y);

    vec3 albedo = mix(shade, v_tint.rgb, v_tint.a) * triplanar(v_local.xyz * v_local.w, normal, v_grain);
    float shadow = shadow_mask(Shadows, v_world.xyz, normal);
    vec3 color = albedo * view_shading(normal, view);
    color = colored_shadow(color, shadow_color(palette_color(SHADE_SHADOW, v_palette.y)), shadow);
    color = finish(color, albedo, normal, view, v_palette.z);
    color = (color + shadow_rim(normal, view, shadow)) * vertex_ao(v_normal.w);
    color = mix(color, shade, v_palette.w);
    color += fresnel(facing(normal, view, v_world.w, v_instance.w), rim, v_instance.z);

    float threshold = max(v_instance.y, dissolve_behind_ship(v_world.xyz, v_instance.z));
    float margin = dissolve_margin(v_local.xyz, threshold);
    color = mix(color, dissolve_edge(rim), dissolve_band(margin, threshold));
    color = mix(color, silhouette(rim), distance_fade(range));
    color = hit_flash(color, 1.0, v_instance.x);

    // Last, because texture reads after a discard are undefined.
    if (margin < 0.0) discard;
    gl_FragColor = vec4(fog(min(color, 1.0), range, v_world.y), 1.0);
}
