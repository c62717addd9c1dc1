// Draws the ribbon as dark glass, with the ground's grid on it and a rail along each edge.

#include "lib/globals.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/grid.glsl"
#include "lib/ribbon.glsl"

// These are in world units. A rail's middle is a little way in from the ribbon's edge.
const float RAIL_X = RIBBON_HALF_WIDTH - 0.3;
const float RAIL_HALF_WIDTH = 0.16;
const float RAIL_GLOW_WIDTH = 2.3;
const float RAIL_GLOW_STRENGTH = 0.2;

// Returns the light of the rails, from 0 to 1. `pixel_width` is in world units.
float rail_light(float x, float pixel_width) {
    float rail_distance = abs(RAIL_X - abs(x));
    // A distant rail stays a pixel wide, so that it shows the shape of the track far ahead.
    float half_width = max(RAIL_HALF_WIDTH, 0.6 * pixel_width);
    float rail = clamp((half_width - rail_distance) / pixel_width + 0.5, 0.0, 1.0);
    float glow = max(1.0 - rail_distance / RAIL_GLOW_WIDTH, 0.0);
    return max(rail, glow * glow * RAIL_GLOW_STRENGTH);
}

void main() {
    vec2 point = v_grid_and_shadow_position.xy;
    vec2 footprint = fwidth(point) + 0.0001;
    vec2 blurred = vec2(footprint.x, footprint.y + v_grid_settings.y);
    vec2 coverage = line_coverage(point, blurred, v_grid_settings.x);
    vec3 color = v_glass.rgb + v_line_and_shadow_strength.rgb * max(coverage.x, coverage.y);

#ifdef SHADOWED
    vec3 shadow_color = sample_shadow_map(v_grid_and_shadow_position.zw).rgb;
    color = overlay_blend(color, shadow_color, v_line_and_shadow_strength.a);
#endif

    float rail = rail_light(v_grid_settings.z, footprint.x * v_grid_settings.w);
    gl_FragColor = mix(vec4(color, v_glass.a), v_rail, rail);
}
