// Draws a team wall: a transparent barrier that is harmless while the ship is on its team.
//
// Each of the two teams has its own pattern, so that they can be told apart without colour. Ice has
// a honeycomb and ember has chevrons. A friendly wall, which is one of the ship's team, is fainter,
// and dissolves open round the ship.

#include "lib/globals.glsl"
#include "lib/dissolve.glsl"
#include "lib/fresnel.glsl"
#include "lib/hit-flash.glsl"
#include "lib/lattice.glsl"

// Returns the distance to the nearest line of a honeycomb, in cells. The hexagons' centres lie on
// two rectangular grids, of which one is offset by half a period.
float honeycomb_distance(vec2 point) {
    const float SQRT_3 = 1.7320508;
    const vec2 PERIOD = vec2(1.0, SQRT_3);

    vec2 even_offset = abs(mod(point, PERIOD) - 0.5 * PERIOD);
    vec2 odd_offset = abs(mod(point - 0.5 * PERIOD, PERIOD) - 0.5 * PERIOD);
    float even_distance = max(even_offset.x, dot(even_offset, 0.5 * PERIOD));
    float odd_distance = max(odd_offset.x, dot(odd_offset, 0.5 * PERIOD));
    return 0.5 - min(even_distance, odd_distance);
}

// Returns roughly the distance to the nearest of a stack of zigzag lines, in cells.
float chevron_distance(vec2 point) {
    const float LINES_PER_CELL = 1.1;
    const float ZIGZAG_AMPLITUDE = 1.8;
    // This converts a vertical distance, counted in lines, to about the shortest one in cells.
    const float DISTANCE_SCALE = 0.62;

    float zigzag = abs(fract(point.x * 0.5) - 0.5) * ZIGZAG_AMPLITUDE;
    return abs(fract(point.y * LINES_PER_CELL + zigzag) - 0.5) * DISTANCE_SCALE;
}

// Returns the fraction of a pixel that the pattern's lines cover. All lengths are in cells.
float pattern_coverage(float line_distance, float pixel_size, float friendliness) {
    const float HOSTILE_HALF_WIDTH = 0.046;
    const float FRIENDLY_HALF_WIDTH = 0.018;
    // Between these pixel sizes the lines fade to their mean, before they can shimmer.
    const float FADE_START = 0.15;
    const float FADE_END = 0.5;

    float half_width = mix(HOSTILE_HALF_WIDTH, FRIENDLY_HALF_WIDTH, friendliness);
    float max_coverage = min(2.0 * half_width / pixel_size, 1.0);
    float coverage = clamp((half_width - line_distance) / pixel_size + 0.5, 0.0, max_coverage);
    // A cell holds about two cells' length of line, each two half widths wide.
    float mean_coverage = half_width * 4.0;
    return mix(coverage, mean_coverage, smoothstep(FADE_START, FADE_END, pixel_size));
}

// Returns how strongly the wall glows: brightly on the lines, and faintly between them.
float pattern_brightness(float friendliness) {
    // The lines have a base brightness, to which the flowing noise adds.
    const float LINE_BASE = 0.65;
    const float LINE_FLOW_GAIN = 0.5;
    // So does the fill between them, which also has a halo beside each line.
    const float FILL_BASE = 0.07;
    const float FILL_FLOW_GAIN = 0.2;
    const float FILL_HALO_GAIN = 0.16;
    const float HALO_WIDTH = 0.25;
    const float FRIENDLY_FILL_DIMMING = 0.8;

    vec2 point = v_pattern_and_dissolve_uv.xy;
    bool is_ice = v_wall.z < 0.5;
    float pixel_size = min(max(fwidth(point.x), fwidth(point.y)), 1.0) + 0.0001;
    float line_distance = is_ice ? honeycomb_distance(point) : chevron_distance(point);
    float coverage = pattern_coverage(line_distance, pixel_size, friendliness);

    float flow = texture2D(Noise, v_flow_uv).g;
    float halo = 1.0 - smoothstep(0.0, HALO_WIDTH, line_distance);
    float fill = FILL_BASE + FILL_FLOW_GAIN * flow * flow + FILL_HALO_GAIN * halo;
    fill *= 1.0 - FRIENDLY_FILL_DIMMING * friendliness;
    return max(coverage * (LINE_BASE + LINE_FLOW_GAIN * flow), fill);
}

// Returns the dissolve threshold that opens a hole for the ship in a friendly wall.
float hole_threshold(float friendliness) {
    // The hole starts to open at the first distance ahead of the ship, and is open at the second.
    const float OPENING_DISTANCE = 60.0;
    const float OPEN_DISTANCE = 4.0;
    const float OPEN_RADIUS = 5.0;
    // The hole's ragged border reaches this far inside and outside its radius.
    const float INNER_BORDER = 3.0;
    const float OUTER_BORDER = 1.5;
    // A closed hole has a negative radius, so that not even its border shows.
    const float CLOSED_RADIUS = -3.0;

    float scaled_distance = v_ship_offset.w / global_reach;
    float approach = 1.0 - smoothstep(OPEN_DISTANCE, OPENING_DISTANCE, scaled_distance);
    float radius = mix(CLOSED_RADIUS, OPEN_RADIUS, friendliness * approach);
    return 1.0 - smoothstep(-INNER_BORDER, OUTER_BORDER, length(v_ship_offset.xyz) - radius);
}

void main() {
    // The wall hides this much more of what is behind it than its glow replaces. That darkening
    // keeps it readable in front of the sun.
    const float HOSTILE_DARKENING = 0.36;
    const float FRIENDLY_DARKENING = 0.12;
    const float RIM_OPACITY = 1.5;
    const float DISSOLVE_EDGE_OPACITY = 0.9;
    // The wall is gone this far behind the ship, before it reaches the camera and fills the frame.
    const float FADE_OUT_DISTANCE = 3.0;
    // A wall that is behind the ship but further aside than this is still to come, round a hairpin.
    const float MAX_FADE_OUT_OFFSET = 40.0;

    float friendliness = v_wall.x;
    float pattern_opacity = v_wall.y;
    float fog_visibility = v_wall.w;

    float glow = pattern_brightness(friendliness) * pattern_opacity;
    float facing = bevel_falloff(v_edge_distances, v_color_and_bevel.a);
    vec3 rim = v_rim_and_flash.rgb * rim_intensity(facing);
    float darkening = mix(HOSTILE_DARKENING, FRIENDLY_DARKENING, friendliness);
    float alpha = min(glow + darkening + luma(rim) * RIM_OPACITY, 1.0);
    vec4 color = vec4(v_color_and_bevel.rgb * glow + rim, alpha);

    float threshold = max(v_dissolve.a, hole_threshold(friendliness));
    float margin = dissolve_margin(v_pattern_and_dissolve_uv.zw, threshold);
    vec4 edge_color = vec4(v_dissolve.rgb, 1.0) * DISSOLVE_EDGE_OPACITY;
    color = mix(color, edge_color, dissolve_edge_mask(margin, threshold));
    color.rgb = hit_flash(color.rgb, color.a, v_rim_and_flash.a);

    float is_nearby = step(length(v_ship_offset.xyz), MAX_FADE_OUT_OFFSET);
    float visibility = 1.0 - smoothstep(0.0, FADE_OUT_DISTANCE, -v_ship_offset.w) * is_nearby;
    if (margin < 0.0 || visibility <= 0.0) discard;
    gl_FragColor = color * (visibility * fog_visibility);
}
