// Draws the ground: the grid, a reflection of the sun and the horizon, cast shadows and fog.

#include "lib/globals.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fog.glsl"
#include "lib/grid.glsl"
#include "lib/ground.glsl"
#include "lib/shade.glsl"
#include "lib/sky.glsl"

// Returns the light that the ground reflects, which is strongest at a grazing angle.
vec3 ground_reflection(vec3 reflected) {
    const float SUN_STRETCH = 2.6;
    const float SUN_STRENGTH = 0.55;

    vec3 light = sun_glow(sky_position(reflected), SUN_STRETCH) * SUN_STRENGTH + v_reflection.rgb;
    float grazing = 1.0 - reflected.y;
    return light * (grazing * grazing * v_reflection.a);
}

void main() {
    vec3 ray = v_ray_and_inverse_depth.xyz;
    float depth = 1.0 / max(v_ray_and_inverse_depth.w, 0.000001);

    GridStyle style = GridStyle(
        v_line_style.rgb, v_line_style.a,
        v_background_style.rgb, v_background_style.a,
        v_settings.x, v_settings.y, v_settings.z
    );
    vec4 squared_derivatives = v_grid_derivatives * v_grid_derivatives;
    vec2 footprint = sqrt(squared_derivatives.xy + squared_derivatives.zw) * depth * depth;
    vec3 color = grid(v_grid_and_shadow_position.xy * depth, footprint, global_heading, style);

    float ray_length = length(ray);
    color += ground_reflection(vec3(ray.x, abs(ray.y), ray.z) / ray_length);

    vec3 shadow_color = sample_shadow_map(v_grid_and_shadow_position.zw * depth).rgb;
    float shadow_strength = v_settings.w;
    color = overlay_blend(min(color, 1.0), shadow_color, shadow_strength);

    float eye_distance = depth * ray_length;
    color = mix(color, v_fog.rgb, fog_opacity(eye_distance * v_fog.a));
    color = shade(color, shade_amount(ray / ray_length));
    // An alpha of 0 marks the pixel as not a solid mesh, so it takes decals and no anti-aliasing.
    gl_FragColor = vec4(color, 0.0);
}
