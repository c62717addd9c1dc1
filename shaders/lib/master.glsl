// The lighting of opaque meshes, which combines most of the effects in this folder.
//
// Every surface preset, such as stone or chrome, is a variation on one of two master materials,
// matte and metal, and this file shades both. surface/facet.vert runs it at the vertices of flat
// faces, and surface/smooth.frag runs it at each pixel where that would be too coarse.

#include "lib/globals.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/distance-detail.glsl"
#include "lib/fog.glsl"
#include "lib/hit-flash.glsl"
#include "lib/matte.glsl"
#include "lib/mesh-point.glsl"
#include "lib/metal.glsl"
#include "lib/palette-swap.glsl"
#include "lib/shadow-rim.glsl"
#include "lib/vertex-ao.glsl"
#include "lib/view-shading.glsl"

// What the lighting needs to know about a point, with its colours looked up in the palette.
struct Surface {
    vec3 normal;
    // The direction from the camera to the point.
    vec3 view;
    float eye_distance;
    float height;
    // The colour from the palette, which an unlit surface shows unchanged.
    vec3 base_color;
    // The base colour with the preset's tint.
    vec3 albedo;
    vec3 rim_color;
    vec3 shadow_color;
    float gloss;
    float is_unlit;
    float is_metal;
    // This is 1 in the open, and less in creases.
    float ambient_occlusion;
    float flash_amount;
};

Surface surface_at(MeshPoint point) {
    float eye_distance = distance(point.world, global_eye);
    vec3 base_color = palette_color(point.shade_u, point.palette_v);
    return Surface(
        normalize(point.normal),
        (point.world - global_eye) / eye_distance,
        eye_distance,
        point.world.y,
        base_color,
        mix(base_color, point.tint_color, point.tint_amount),
        palette_color(RIM_SHADE_U, point.palette_v),
        object_shadow_color(palette_color(SHADOW_SHADE_U, point.palette_v)),
        point.gloss,
        point.is_unlit,
        point.is_metal,
        point.style_amount,
        point.flash_amount
    );
}

// Returns the lit colour of a surface, without its fresnel rim. `grain_factor` multiplies the
// albedo, and `cast_shadow` is 1 where another object casts a shadow on it.
vec3 light_surface(Surface surface, float grain_factor, float cast_shadow) {
    vec3 normal = surface.normal;
    vec3 albedo = surface.albedo * grain_factor;
    vec3 reflected = reflect(surface.view, normal);
    float shadow_mask = max(cast_shadow, self_shadow_mask(normal));

    vec3 color = albedo * view_shading(normal, surface.view);
    color = colored_shadow(color, surface.shadow_color, shadow_mask);
    vec3 matte_color = matte(color, albedo, reflected, surface.gloss);
    vec3 metal_color = metal(color, albedo, reflected, surface.gloss);
    color = mix(matte_color, metal_color, surface.is_metal);
    color += shadow_rim(normal, surface.view, shadow_mask);
    color *= vertex_ao(surface.ambient_occlusion);
    return mix(color, surface.base_color, surface.is_unlit);
}

// Applies the effects that follow lighting: the fade to a silhouette, the hit flash and the fog.
vec3 final_color(Surface surface, vec3 lit_color) {
    vec3 silhouette = silhouette_color(surface.rim_color);
    vec3 color = mix(lit_color, silhouette, silhouette_amount(surface.eye_distance));
    color = hit_flash(color, 1.0, surface.flash_amount);
    return fog(color, surface.view, surface.eye_distance, surface.height);
}
