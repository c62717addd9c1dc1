#include "lib/globals.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fog.glsl"
#include "lib/grid.glsl"
#include "lib/sky.glsl"

uniform float grid_reflection;

varying vec3 v_ray;

void main() {
    float descent = max(abs(v_ray.y), 0.00001);
    float reach = abs(global_eye.y) / descent;
    vec2 ground = global_eye.xz + v_ray.xz * reach;

    // How far the ground point moves for one pixel, from the exact derivative of the ray's hit.
    vec3 right = 2.0 * global_right / global_size.x;
    vec3 up = 2.0 * global_up / global_size.y;
    vec2 slope = v_ray.xz / descent * -sign(global_eye.y);
    vec2 across = (right.xz - slope * right.y) * reach;
    vec2 down = (up.xz - slope * up.y) * reach;
    vec3 color = grid(ground, sqrt(across * across + down * down));

    float ray_length = length(v_ray);
    vec3 mirrored = vec3(v_ray.x, descent, v_ray.z) / ray_length;
    float glancing = 1.0 - mirrored.y;
    glancing *= glancing;
    vec3 sheen = sky_sun_glow(sky_map(mirrored), 2.6) * 0.55 + (global_ambient * 0.12 + 0.07);
    color += sheen * glancing * grid_reflection;

    color = colored_shadow(color, shadow_sample(shadow_clip(vec3(ground.x, 0.0, ground.y)).xyw).rgb, 1.0);
    gl_FragColor = vec4(fog(min(color, 1.0), reach * ray_length, 0.0), 0.0);
}
