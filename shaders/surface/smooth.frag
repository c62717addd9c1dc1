// The masters, shaded at each pixel: for what is round, very long, or dissolving.

#include "lib/master.glsl"
#include "lib/solid.glsl"
#include "lib/dissolve.glsl"
#include "lib/fresnel.glsl"
#include "lib/triplanar.glsl"

void main() {
    Surface surface = surface_at(v_world.xyz, v_normal.xyz, v_normal.w, v_palette, v_tint, v_preset.w);
    float grain = 1.0 + triplanar(v_local.xyz * v_preset.z, surface.normal, grain_channels(v_preset.x, v_preset.y));
    vec3 color = lit(surface, grain, covered(shadow_place(v_world.xyz, surface.normal)));
    color += fresnel(facing(surface.normal, surface.view, v_instance.w) * FLATNESS, surface.rim_color, v_instance.z);

    float threshold = max(v_instance.y, dissolve_behind_ship(v_world.xyz, v_local.w));
    float margin = dissolve_margin(dissolve_place(v_local.xyz), threshold);
    color = mix(color, dissolve_edge(surface.rim_color), dissolve_band(margin, threshold));

    // Last, because texture reads after a discard are undefined.
    if (margin < 0.0) discard;
    gl_FragColor = vec4(seen(surface, min(color, 1.0), v_instance.x), 1.0);
}
