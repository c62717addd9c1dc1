// Draws glass, which shows a refracted copy of the scene behind it under a tint and a fresnel rim.

#include "lib/globals.glsl"
#include "lib/solid.glsl"
#include "lib/dissolve.glsl"
#include "lib/fog.glsl"
#include "lib/fresnel.glsl"
#include "lib/hit-flash.glsl"
#include "lib/palette-swap.glsl"
#include "lib/refraction.glsl"

// Refraction weakens beyond this distance. Distant glass covers few pixels, and would otherwise
// show things that are far to one side of it.
const float FULL_REFRACTION_DISTANCE = 14.0;
// Even a full tint hides only this much of what is behind the glass.
const float MAX_TINT_OPACITY = 0.5;

void main() {
    MeshPoint point = unpack_varyings();
    vec3 from_eye = point.world - global_eye;
    float eye_distance = length(from_eye);
    vec3 view = from_eye / eye_distance;
    vec3 normal = normalize(point.normal);
    vec3 rim_color = palette_color(RIM_SHADE_U, point.palette_v);

    vec3 normal_across_view = normal - view * dot(normal, view);
    vec2 screen_normal = vec2(
        dot(normal_across_view, normalize(global_right)),
        dot(normal_across_view, normalize(global_up))
    );
    float refraction_scale = min(FULL_REFRACTION_DISTANCE / eye_distance, 1.0);
    vec3 backdrop = refraction(ray_to_ndc(view) * 0.5 + 0.5, screen_normal * refraction_scale);

    float facing = facing_ratio(normal, view, point.rim_angle_weight)
        * bevel_falloff(point.edge_distances, point.bevel_width);
    vec3 surface_light = point.tint_color * point.tint_amount * MAX_TINT_OPACITY
        + fresnel(facing, rim_color, point.nearness);
    // The backdrop is already fogged, so fog only has to fade the glass's own light.
    vec3 color = backdrop * (1.0 - MAX_TINT_OPACITY * point.tint_amount)
        + surface_light * (1.0 - fog_opacity_at(eye_distance, point.world.y));

    float threshold = point.dissolve_threshold;
    float margin = dissolve_margin(dissolve_uv(point.local), threshold);
    color = mix(color, dissolve_glow_color(rim_color), dissolve_edge_mask(margin, threshold));
    if (margin < 0.0) discard;
    gl_FragColor = vec4(hit_flash(color, 1.0, point.flash_amount), 1.0);
}
