// Draws the ribbon as a pane of dark glass, with the ground's grid on it and a rail along each
// edge.

#include "lib/globals.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fog.glsl"
#include "lib/grid.glsl"

uniform vec3 grid_beat_color;

// surface/ribbon.vert explains these.
varying vec4 v_track_and_shadow_position;
varying vec3 v_opacity_and_fog;

// The glass hides this much of what is behind it, which keeps threats readable against the ground.
const float GLASS_OPACITY = 0.72;
// It has this much of the ambient colour, so that shadows have some light to tint.
const float SHEEN = 0.13;
const float RAIL_HALF_WIDTH = 0.16;
// A rail's middle is this far in from the edge, and its glow reaches this far across the glass.
const float RAIL_INSET = 0.3;
const float RAIL_GLOW_WIDTH = 2.3;
const float RAIL_GLOW_STRENGTH = 0.2;

// Returns the light of the rails, from 0 to 1. `pixel_width` is in world units.
float rail_light(float x, float pixel_width) {
    float rail_distance = abs(RIBBON_HALF_WIDTH - RAIL_INSET - abs(x));
    // A distant rail stays a pixel wide, so that it shows the shape of the track far ahead.
    float half_width = max(RAIL_HALF_WIDTH, 0.6 * pixel_width);
    float rail = clamp((half_width - rail_distance) / pixel_width + 0.5, 0.0, 1.0);
    float glow = max(1.0 - rail_distance / RAIL_GLOW_WIDTH, 0.0);
    return max(rail, glow * glow * RAIL_GLOW_STRENGTH);
}

void main() {
    vec2 point = v_track_and_shadow_position.xy;
    vec2 footprint = fwidth(point) + 0.0001;
    // The ribbon's grid always runs along the track.
    GridStyle style = grid_style_from_uniforms();
    vec3 color = grid(point / grid_spacing, footprint / grid_spacing, vec2(0.0, 1.0), style);

    vec3 shadow_color = sample_shadow_map(v_track_and_shadow_position.zw).rgb;
    color = min(color + global_ambient * SHEEN, 1.0);
    color = overlay_blend(color, shadow_color, colored_shadow_strength);

    float rail = rail_light(point.x, footprint.x);
    vec4 glass = vec4(mix(color, fog_color * GLASS_OPACITY, v_opacity_and_fog.z), GLASS_OPACITY);
    vec4 with_rails = mix(glass * v_opacity_and_fog.x, vec4(grid_beat_color, 1.0), rail);
    gl_FragColor = with_rails * v_opacity_and_fog.y;
}
