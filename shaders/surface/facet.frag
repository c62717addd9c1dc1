// Finishes a flat opaque face that surface/facet.vert has lit, by adding what varies within it:
// cast shadows if SHADOWED is defined, the grain texture if GRAINED is, and the fresnel rim.

#include "lib/globals.glsl"
#include "lib/facet.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fresnel.glsl"
#include "lib/triplanar.glsl"

void main() {
    vec3 color = v_color_and_bevel.rgb;
#ifdef SHADOWED
    color = mix(color, v_shadowed_color, cast_shadow_mask(v_shadow_coordinates));
#endif
#ifdef GRAINED
    color *= 1.0 + v_albedo_fraction * planar_grain(v_grain_uv, v_grain_weights);
#endif
    float facing = v_rim_and_facing.a * bevel_falloff(v_edge_distances, v_color_and_bevel.a);
    gl_FragColor = vec4(color + v_rim_and_facing.rgb * rim_intensity(facing), 1.0);
}
