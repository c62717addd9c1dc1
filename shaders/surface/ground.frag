#include "lib/globals.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fog.glsl"
#include "lib/grid.glsl"
#include "lib/ground.glsl"
#include "lib/sky.glsl"

void main() {
    float reach = 1.0 / max(v_ray.w, 0.000001);
    vec4 spread = v_spread * v_spread;
    vec3 color = grid(v_places.xy * reach, sqrt(spread.xy + spread.zw) * reach * reach, v_lines, v_between, v_shape.xyz);

    float ray_length = length(v_ray.xyz);
    vec3 mirrored = vec3(v_ray.x, abs(v_ray.y), v_ray.z) / ray_length;
    float glancing = 1.0 - mirrored.y;
    color += (sky_sun_glow(sky_map(mirrored), 2.6) * 0.55 + v_sheen.rgb) * (glancing * glancing * v_sheen.a);

    color = overlay(min(color, 1.0), shadow_sample(v_places.zw * reach).rgb, v_shape.w);
    gl_FragColor = vec4(mix(color, v_fog.rgb, fog_share(reach * ray_length * v_fog.a)), 0.0);
}
