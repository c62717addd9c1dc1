// One triangle over the whole frame, which the far plane cuts off at the horizon.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fog.glsl"
#include "lib/grid.glsl"
#include "lib/ground.glsl"

uniform float grid_reflection;

void main() {
    vec3 ray = ray_through(position.xy);
    float height = abs(global_eye.y) < 0.001 ? 0.001 : global_eye.y;
    float closeness = -ray.y / height;
    vec2 ground = global_eye.xz * closeness + ray.xz;
    v_ray = vec4(ray, closeness);
    v_places = vec4((ground - vec2(0.0, global_offset * closeness)) / grid_spacing, shadow_map_place(ground, closeness));

    vec3 right = 2.0 * global_right / global_size.x;
    vec3 up = 2.0 * global_up / global_size.y;
    v_spread = vec4(right.xz * ray.y - ray.xz * right.y, up.xz * ray.y - ray.xz * up.y) / (height * grid_spacing);

    v_lines = vec4(grid_color, grid_glow_strength);
    v_between = vec4(grid_background_color, grid_halo * 0.4);
    v_shape = vec4(grid_shape(), colored_shadow_strength);
    v_sheen = vec4(global_ambient * 0.12 + 0.07, grid_reflection);
    v_fog = vec4(fog_color, fog_depth(1.0, 0.0));

    // A plane's depth is linear across the frame: 1 - 2·near / distance, with no far limit.
    gl_Position = vec4(position.xy, 1.0 - 2.0 * CAMERA_NEAR * closeness, 1.0);
}
