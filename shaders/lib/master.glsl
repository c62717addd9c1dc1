// The shading of the matte and metal masters. surface/facet.vert runs it at each corner of a flat
// facet, and surface/smooth.frag at each pixel of whatever needs more.

#include "lib/globals.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/distance-detail.glsl"
#include "lib/fog.glsl"
#include "lib/hit-flash.glsl"
#include "lib/matte.glsl"
#include "lib/metal.glsl"
#include "lib/palette-swap.glsl"
#include "lib/shadow-rim.glsl"
#include "lib/vertex-ao.glsl"
#include "lib/view-shading.glsl"

struct Surface {
    vec3 normal;
    vec3 view;
    float range;
    float height;
    vec3 shade;
    vec3 albedo;
    vec3 rim_color;
    vec3 shadow_color;
    float gloss;
    float is_unlit;
    float is_metal;
    float openness;
};

// The arguments are as in `Corner`.
Surface surface_at(vec3 world, vec3 normal, float openness, vec4 palette, vec4 tint, float is_metal) {
    float range = distance(world, global_eye);
    vec3 shade = palette_color(palette.x, palette.y);
    return Surface(
        normalize(normal), (world - global_eye) / range, range, world.y,
        shade, mix(shade, tint.rgb, tint.a),
        palette_color(SHADE_RIM, palette.y), shadow_color(palette_color(SHADE_SHADOW, palette.y)),
        palette.z, palette.w, is_metal, openness
    );
}

// `grain` multiplies its colour, and `is_covered` is 1 under something else.
vec3 lit(Surface surface, float grain, float is_covered) {
    vec3 normal = surface.normal;
    vec3 albedo = surface.albedo * grain;
    vec3 mirrored = reflect(surface.view, normal);
    float shadow = max(is_covered, turned_from_light(normal));

    vec3 color = albedo * view_shading(normal, surface.view);
    color = colored_shadow(color, surface.shadow_color, shadow);
    color = mix(matte(color, albedo, mirrored, surface.gloss), metal(color, albedo, mirrored, surface.gloss), surface.is_metal);
    color = (color + shadow_rim(normal, surface.view, shadow)) * vertex_ao(surface.openness);
    return mix(color, surface.shade, surface.is_unlit);
}

// What distance, a flash and the fog make of a colour.
vec3 seen(Surface surface, vec3 color, float flash) {
    color = mix(color, silhouette(surface.rim_color), distance_fade(surface.range));
    return fog(hit_flash(color, 1.0, flash), surface.range, surface.height);
}
