// A team's wall: see-through, in a pattern that tells the team without colour. Ice is a honeycomb
// and ember is chevrons. A wall of the ship's team is fainter, and dissolves open round the ship.

#include "lib/globals.glsl"
#include "lib/dissolve.glsl"
#include "lib/fresnel.glsl"
#include "lib/hit-flash.glsl"
#include "lib/lattice.glsl"

// Each gives the distance to its nearest line, in cells.
float honeycomb(vec2 at) {
    const vec2 period = vec2(1.0, 1.7320508);
    vec2 even = abs(mod(at, period) - 0.5 * period);
    vec2 odd = abs(mod(at - 0.5 * period, period) - 0.5 * period);
    return 0.5 - min(max(even.x, dot(even, 0.5 * period)), max(odd.x, dot(odd, 0.5 * period)));
}

float chevrons(vec2 at) {
    return abs(fract(at.y * 1.1 + abs(fract(at.x * 0.5) - 0.5) * 1.8) - 0.5) * 0.62;
}

void main() {
    float friendly = v_state.x;
    vec2 at = v_place.xy;
    float pixel = min(max(fwidth(at.x), fwidth(at.y)), 1.0) + 0.0001;
    float to_line = v_state.z < 0.5 ? honeycomb(at) : chevrons(at);
    float half_width = mix(0.046, 0.018, friendly);
    float line = clamp((half_width - to_line) / pixel + 0.5, 0.0, min(2.0 * half_width / pixel, 1.0));
    line = mix(line, half_width * 4.0, smoothstep(0.15, 0.5, pixel));

    float flow = texture2D(Noise, v_flow).g;
    float fill = (0.07 + 0.2 * flow * flow + 0.16 * (1.0 - smoothstep(0.0, 0.25, to_line))) * (1.0 - 0.8 * friendly);
    float alpha = max(line * (0.65 + 0.5 * flow), fill) * v_state.y;
    vec3 rim = v_rim.rgb * rim_share(flatness(v_sides, v_glow.w));

    // Darkening what is behind by more than it adds keeps a wall readable against the sun.
    vec4 color = vec4(v_glow.rgb * alpha + rim, min(alpha + mix(0.36, 0.12, friendly) + luma(rim) * 1.5, 1.0));

    float opening = friendly * (1.0 - smoothstep(4.0, 60.0, v_ship.w));
    float hole = 1.0 - smoothstep(-3.0, 1.5, length(v_ship.xy) - mix(-3.0, 5.0, opening));
    float threshold = max(v_edge.w, hole);
    float margin = dissolve_margin(v_place.zw, threshold);
    color = mix(color, vec4(v_edge.rgb, 1.0) * 0.9, dissolve_band(margin, threshold));
    color.rgb = hit_flash(color.rgb, color.a, v_rim.w);

    // It is gone before it reaches the camera, where it would fill the frame.
    float passing = 1.0 - smoothstep(0.0, 5.0, v_ship.z);
    if (margin < 0.0 || passing <= 0.0) discard;
    gl_FragColor = color * (passing * v_state.w);
}
