// The masters, shaded at the corners of a facet. That leaves little for each pixel to do, which is
// most of a frame's cost without a GPU.

#include "lib/solid-vertex.glsl"
#include "lib/facet.glsl"
#include "lib/fresnel.glsl"
#include "lib/master.glsl"
#include "lib/triplanar.glsl"

void main() {
    Corner corner = read_corner();
    Surface surface = surface_at(corner.world, corner.normal, corner.amount, corner.palette, corner.tint, corner.preset.w);
    float flash = corner.instance.x;
    vec3 color = min(lit(surface, 1.0, 0.0), 1.0);
    vec3 rim = rim_light(1.0, surface.rim_color, corner.instance.z);

    v_color = vec4(seen(surface, color, flash), corner.bevel);
    v_rim = vec4(seen(surface, color + rim, flash) - v_color.rgb, facing(surface.normal, surface.view, corner.instance.w));
    v_sides = corner.sides;
#ifdef SHADOWED
    v_covered = seen(surface, min(lit(surface, 1.0, 1.0), 1.0), flash);
    v_shadow_place = shadow_place(corner.world, surface.normal);
#endif
#ifdef GRAINED
    v_grain_place = corner.local.zy * corner.preset.z * triplanar_scale;
    v_grain_channels = grain_channels(corner.preset.x, corner.preset.y);
    v_grain_share = 2.0 - 2.0 * (seen(surface, min(lit(surface, 0.5, 0.0), 1.0), flash) + 0.001) / (v_color.rgb + 0.001);
#endif
    gl_Position = Projection * vec4(corner.world, 1.0);
}
