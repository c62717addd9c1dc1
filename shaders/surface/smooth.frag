// Lights an opaque mesh at each pixel. This costs more than surface/facet.frag, so it is kept for
// faces that are curved, very long or dissolving, and for those that a level's own shader colours.
// That shader is put in front of this file, with OWN_SURFACE defined.

#include "lib/master.glsl"
#include "lib/solid.glsl"
#include "lib/dissolve.glsl"
#include "lib/fresnel.glsl"
#include "lib/triplanar.glsl"

#ifdef OWN_SURFACE
// A level's shader returns a colour, and may add how much it glows. If it does not, it glows as
// much as its part of the model does.
vec4 with_glow(vec3 color, float is_unlit) { return vec4(color, is_unlit); }
vec4 with_glow(vec4 color_and_glow, float is_unlit) { return color_and_glow; }

// Only the colour comes from the level's shader. The light, rim, flash, dissolve and fog follow it.
void apply_own_surface(inout Surface surface, MeshPoint point) {
    SurfacePoint own_point = SurfacePoint(
        point.local,
        surface.normal,
        abs(dot(surface.normal, surface.view)),
        mix(surface.albedo, surface.base_color, surface.is_unlit),
        palette_color(DARK_SHADE_U, point.palette_v),
        palette_color(GLOW_SHADE_U, point.palette_v),
        palette_color(CORE_SHADE_U, point.palette_v),
        global_time,
        global_beat
    );
    vec4 own = clamp(with_glow(own_surface(own_point), surface.is_unlit), 0.0, 1.0);
    surface.albedo = own.rgb;
    surface.base_color = own.rgb;
    surface.is_unlit = own.a;
}
#endif

void main() {
    MeshPoint point = unpack_varyings();
    Surface surface = surface_at(point);
#ifdef OWN_SURFACE
    apply_own_surface(surface, point);
#endif

    vec3 grain_position = point.local * point.grain_tiles_per_unit;
    vec4 channel_weights = grain_weights(point.grain_channel, point.grain_strength);
    float grain_factor = 1.0 + triplanar_grain(grain_position, surface.normal, channel_weights);
    float cast_shadow = cast_shadow_mask(shadow_coordinates(point.world, surface.normal));
    vec3 color = light_surface(surface, grain_factor, cast_shadow);

    float facing = facing_ratio(surface.normal, surface.view, point.rim_angle_weight)
        * bevel_falloff(point.edge_distances, point.bevel_width);
    color += fresnel(facing, surface.rim_color, point.nearness);

    // This is 0 for the meshes that may stay in the line of sight, such as the ship itself.
    float dissolves_behind_ship = point.style_flag;
    float threshold =
        max(point.dissolve_threshold, dissolves_behind_ship * sight_line_threshold(point.world));
    // What is only being cleared out of the camera's way must not draw the eye, so it never burns.
    float scorch =
        dissolve_scorch * step(0.001, point.dissolve_threshold) * (1.0 - dissolves_behind_ship);
    vec2 noise_uv = scorched_uv(dissolve_uv(point.local), scorch);
    float margin = dissolve_margin(noise_uv, threshold);
    vec3 edge_color = dissolve_glow_color(surface.rim_color);
    color = mix(
        mix(color, edge_color, dissolve_edge_mask(margin, threshold)),
        scorched_color(color, edge_color, margin, threshold),
        scorch
    );

    // The discard comes last, because texture reads after one are undefined.
    if (margin < 0.0) discard;
    gl_FragColor = vec4(final_color(surface, min(color, 1.0)), 1.0);
}
