// Places the sky, which is one triangle over the whole frame. lib/heavens.glsl explains the
// varyings.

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

const float TWINKLES_PER_SECOND = 0.3;
const float STRIPES_PER_SECOND = 0.25;
const float CLOUD_TILES_PER_SECOND = 0.0033;
// The skyline shifts by this many radians for each world unit that the camera moves sideways.
const float SKYLINE_PARALLAX = 0.0008;
// The clouds' colour is this far from the sky's middle colour to its horizon's.
const float CLOUD_COLOR_MIX = 0.55;
// The horizon is fogged as if it were this many world units away.
const float HORIZON_DISTANCE = 1000.0;
// This converts the fog's density times its height to how far up the sky it reaches.
const float FOG_ELEVATION_SCALE = 0.22;
// The sky reaches this far below the horizon, so that no gap shows between it and the ground.
const float HORIZON_OVERLAP = 0.02;

void main() {
    vec3 ray = ndc_to_ray(position.xy);
    vec3 cloud_color = mix(sky_middle_color, sky_horizon_color, CLOUD_COLOR_MIX);
    float fog_falloff = 1.0 / (fog_density * fog_height * FOG_ELEVATION_SCALE + 0.0001);

    v_ray_and_pixel_size = vec4(ray, radians_per_pixel());
    v_animation = vec4(
        cycle_phase(TWINKLES_PER_SECOND),
        cycle_phase(STRIPES_PER_SECOND),
        cycle_phase(CLOUD_TILES_PER_SECOND),
        dot(global_eye.xz, vec2(-global_heading.y, global_heading.x)) * SKYLINE_PARALLAX
    );
    v_settings = vec4(sky_stars, sky_stripes, sky_clouds, sky_city);
    v_skyline = vec4(sky_skyline_color, sky_skyline_height);
    v_fog = vec4(fog_color, min(fog_density * HORIZON_DISTANCE, 1.0));
    v_cloud_color_and_fog_falloff = vec4(cloud_color, fog_falloff);

    // The triangle is tilted very slightly through the far plane, which cuts it off below the
    // horizon. So no fragments are shaded where the ground will be.
    gl_Position = vec4(position.xy, 1.0 - 0.0001 * (ray.y + HORIZON_OVERLAP), 1.0);
}
