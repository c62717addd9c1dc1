// Draws a transparent mesh, such as a laser. The output is premultiplied by its alpha, and the
// material's blend state decides whether it is mixed, subtracted or multiplied.

#include "lib/globals.glsl"
#include "lib/solid.glsl"
#include "lib/dissolve.glsl"
#include "lib/fog.glsl"
#include "lib/fresnel.glsl"
#include "lib/hit-flash.glsl"
#include "lib/palette-swap.glsl"

// This is 1 to add the mesh to what is behind it. Adding needs no blend state of its own, because
// it is the same as mixing with an alpha of 0.
uniform float IsAdditive;

// A lit mesh's brightness is AMBIENT_LIGHT, plus DIFFUSE_LIGHT where it faces the light and minus
// DIFFUSE_LIGHT where it faces away.
const float AMBIENT_LIGHT = 0.65;
const float DIFFUSE_LIGHT = 0.35;
// Every blended mesh uses this in place of its own `MeshPoint.rim_angle_weight`.
const float RIM_ANGLE_WEIGHT = 0.5;

void main() {
    MeshPoint point = unpack_varyings();
    float opacity = point.style_amount;
    float is_lit = step(0.5, point.style_flag);
    vec3 from_eye = point.world - global_eye;
    float eye_distance = length(from_eye);
    vec3 normal = normalize(point.normal);

    vec3 base_color = palette_color(point.shade_u, point.palette_v);
    vec3 lit_color = base_color * (AMBIENT_LIGHT + DIFFUSE_LIGHT * dot(normal, global_light));
    float facing = facing_ratio(normal, from_eye / eye_distance, RIM_ANGLE_WEIGHT)
        * bevel_falloff(point.edge_distances, point.bevel_width);
    lit_color += fresnel(facing, palette_color(RIM_SHADE_U, point.palette_v), point.nearness);

    // Fog fades the mesh out, because mixing in the fog's colour would be wrong for most modes.
    float alpha = opacity * (1.0 - fog_opacity_at(eye_distance, point.world.y));
    vec3 color = min(mix(base_color, lit_color, is_lit), 1.0) * alpha;
    color = hit_flash(color, alpha, point.flash_amount);

    if (dissolve_margin(dissolve_uv(point.local), point.dissolve_threshold) < 0.0) discard;
    gl_FragColor = vec4(color, alpha * (1.0 - IsAdditive));
}
