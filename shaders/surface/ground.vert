// Places the ground, an endless plane at a height of 0. It is drawn as one triangle over the whole
// frame, which the far plane cuts off at the horizon. lib/ground.glsl explains the varyings.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fog.glsl"
#include "lib/grid.glsl"
#include "lib/ground.glsl"

uniform float grid_reflection;

// A camera that is exactly on the ground would cause a division by zero.
const float MIN_EYE_HEIGHT = 0.001;

void main() {
    vec3 ray = ndc_to_ray(position.xy);
    float eye_height = abs(global_eye.y) < MIN_EYE_HEIGHT ? MIN_EYE_HEIGHT : global_eye.y;
    float inverse_depth = -ray.y / eye_height;
    v_ray_and_inverse_depth = vec4(ray, inverse_depth);

    // The ray meets the ground at eye + ray * depth. This is that point, times the inverse depth.
    vec2 ground_xz = global_eye.xz * inverse_depth + ray.xz;
    // The scene's origin travels with the ship, so adding it keeps the grid still in the world.
    vec2 grid_position = (ground_xz + global_grid_origin * inverse_depth) / grid_spacing;
    v_grid_and_shadow_position = vec4(grid_position, ground_to_shadow_xw(ground_xz, inverse_depth));

    // These are the changes in the ray from one pixel to the next. The quotient rule gives the
    // changes in the point where it meets the ground.
    vec3 step_right = 2.0 * global_right / global_size.x;
    vec3 step_up = 2.0 * global_up / global_size.y;
    v_grid_derivatives = vec4(
        step_right.xz * ray.y - ray.xz * step_right.y,
        step_up.xz * ray.y - ray.xz * step_up.y
    ) / (eye_height * grid_spacing);

    GridStyle style = grid_style_from_uniforms();
    v_line_style = vec4(style.line_color, style.line_exponent);
    v_background_style = vec4(style.background_color, style.halo_strength);
    v_settings =
        vec4(style.line_width, style.motion_blur, style.cross_gain, colored_shadow_strength);

    // The horizon is reflected as a dim grey with a hint of the ambient colour.
    vec3 horizon_light = global_ambient * 0.12 + 0.07;
    v_reflection = vec4(horizon_light, grid_reflection);
    v_fog = vec4(fog_color, fog_optical_depth(1.0, 0.0));

    // This is the z that the camera's projection gives, whose far plane is at infinity.
    gl_Position = vec4(position.xy, 1.0 - 2.0 * CAMERA_NEAR * inverse_depth, 1.0);
}
