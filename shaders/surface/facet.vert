// Lights a facet, which is a flat face of an opaque mesh, at its vertices.
//
// Without a GPU, most of a frame's cost is in its pixels. So this works out the final colour with
// and without each effect that varies within a face, and surface/facet.frag only has to mix them.

#include "lib/solid-vertex.glsl"
#include "lib/facet.glsl"
#include "lib/fresnel.glsl"
#include "lib/master.glsl"
#include "lib/triplanar.glsl"

// These are arguments for `light_surface`.
const float FULL_ALBEDO = 1.0;
const float HALF_ALBEDO = 0.5;
const float UNSHADOWED = 0.0;
const float IN_CAST_SHADOW = 1.0;

void main() {
    MeshPoint point = unpack_vertex();
    Surface surface = surface_at(point);
    vec3 lit_color = min(light_surface(surface, FULL_ALBEDO, UNSHADOWED), 1.0);
    vec3 full_rim = rim_light(1.0, surface.rim_color, point.nearness);
    vec3 color = final_color(surface, lit_color);
    vec3 color_with_rim = final_color(surface, lit_color + full_rim);
    float facing = facing_ratio(surface.normal, surface.view, point.rim_angle_weight);

    v_color_and_bevel = vec4(color, point.bevel_width);
    v_rim_and_facing = vec4(color_with_rim - color, facing);
    v_edge_distances = point.edge_distances;

#ifdef SHADOWED
    vec3 shadowed = min(light_surface(surface, FULL_ALBEDO, IN_CAST_SHADOW), 1.0);
    v_shadowed_color = final_color(surface, shadowed);
    v_shadow_coordinates = shadow_coordinates(point.world, surface.normal);
#endif

#ifdef GRAINED
    // The CPU has swapped the local axes so that z and y run along the face.
    v_grain_uv = point.local.zy * point.grain_tiles_per_unit * triplanar_scale;
    v_grain_weights = grain_weights(point.grain_channel, point.grain_strength);
    // Grain must not show in fog or in a flash. Halving the albedo takes away half of the part of
    // the colour that comes from it, so that part is twice the fraction that is lost.
    vec3 halved = final_color(surface, min(light_surface(surface, HALF_ALBEDO, UNSHADOWED), 1.0));
    v_albedo_fraction = 2.0 - 2.0 * (halved + 0.001) / (color + 0.001);
#endif

    gl_Position = Projection * vec4(point.world, 1.0);
}
