// Passes a mesh's vertex on unlit, for the materials that shade each pixel: surface/smooth.frag,
// surface/glass.frag and surface/blend.frag.

#include "lib/solid-vertex.glsl"
#include "lib/solid.glsl"

void main() {
    MeshPoint point = unpack_vertex();
    v_world_and_bevel = vec4(point.world, point.bevel_width);
    v_normal_and_amount = vec4(point.normal, point.style_amount);
    v_local_and_flag = vec4(point.local, point.style_flag);
    v_edge_distances = point.edge_distances;
    v_material = vec4(point.shade_u, point.palette_v, point.gloss, point.is_unlit);
    v_effects =
        vec4(point.flash_amount, point.dissolve_threshold, point.nearness, point.rim_angle_weight);
    v_tint = vec4(point.tint_color, point.tint_amount);
    v_grain_and_metal =
        vec4(point.grain_channel, point.grain_strength, point.grain_tiles_per_unit, point.is_metal);
    gl_Position = Projection * vec4(point.world, 1.0);
}
