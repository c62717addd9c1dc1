// One triangle over the whole frame. Its depth is set so that the far plane cuts it off just under
// the horizon, and no fragment is spent on the wrong side.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/fog.glsl"
#include "lib/heavens.glsl"
#include "lib/sky.glsl"

uniform float sky_stripes;
uniform float sky_stars;
uniform float sky_clouds;
uniform vec3 sky_skyline_color;
uniform float sky_skyline_height;
uniform float sky_city;

void main() {
    v_ray = vec4(ray_through(position.xy), 2.0 * length(global_up) / global_size.y);
    v_drift = vec4(cycle(0.3), cycle(0.25), cycle(0.0033), global_eye.x * 0.0008);
    v_amounts = vec4(sky_stars, sky_stripes, sky_clouds, sky_city);
    v_skyline = vec4(sky_skyline_color, sky_skyline_height);
    v_haze = vec4(fog_color, min(fog_density * 1000.0, 1.0));
    v_cloud = vec4(mix(sky_middle_color, sky_horizon_color, 0.55), 1.0 / (fog_density * fog_height * 0.22 + 0.0001));
    gl_Position = vec4(position.xy, 1.0 - 0.0001 * (v_ray.y + 0.02), 1.0);
}
