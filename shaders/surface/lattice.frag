// A team's wall: see-through, in a pattern that tells the team without colour. Ice is a honeycomb
// and ember is chevrons. A wall of the ship's team is fainter, and dissolves open round the ship.

#include "lib/globals.glsl"
#include "lib/solid.glsl"
#include "lib/dissolve.glsl"
#include "lib/fog.glsl"
#include "lib/fresnel.glsl"
#include "lib/hit-flash.glsl"
#include "lib/palette-swap.glsl"
#include "lib/uv-scroll.glsl"

const float CELL = 2.0;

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
    float range = length(TO_FRAGMENT);
    vec3 normal = normalize(v_normal.xyz);
    vec3 glow = palette_color(SHADE_GLOW, v_palette.y);
    vec3 rim_color = palette_color(SHADE_RIM, v_palette.y);
    float nearness = v_instance.z;
    float friendly = v_normal.w;

    vec3 axis = abs(normal);
    vec2 at = (axis.z >= max(axis.x, axis.y) ? v_local.xy : axis.x >= axis.y ? v_local.zy : v_local.xz) / CELL;
    float pixel = min(max(fwidth(at.x), fwidth(at.y)), 1.0) + 0.0001;
    float to_line = v_local.w < 0.5 ? honeycomb(at) : chevrons(at);
    float half_width = mix(0.046, 0.018, friendly);
    float line = clamp((half_width - to_line) / pixel + 0.5, 0.0, min(2.0 * half_width / pixel, 1.0));
    line = mix(line, half_width * 4.0, smoothstep(0.15, 0.5, pixel));

    float flow = texture2D(Noise, uv_scroll(at * 0.11, 1.0)).g;
    float fill = (0.07 + 0.2 * flow * flow + 0.16 * (1.0 - smoothstep(0.0, 0.25, to_line))) * (1.0 - 0.8 * friendly);
    float strength = mix(0.75, 1.0, nearness) * (1.0 - 0.35 * friendly);
    float alpha = max(line * (0.65 + 0.5 * flow), fill) * strength;
    vec3 rim = fresnel(FLATNESS, rim_color, nearness) * (1.0 - 0.35 * friendly);

    // Darkening what is behind by more than it adds keeps a wall readable against the sun.
    vec4 color = vec4(glow * alpha + rim, min(alpha + mix(0.36, 0.12, friendly) + luma(rim) * 1.5, 1.0));

    float opening = friendly * (1.0 - smoothstep(4.0, 60.0, -v_world.z / global_reach));
    float hole = 1.0 - smoothstep(-3.0, 1.5, distance(v_world.xy, global_player.xy) - mix(-3.0, 5.0, opening));
    float threshold = max(v_instance.y, hole);
    float margin = dissolve_margin(v_local.xyz, threshold);
    color = mix(color, vec4(dissolve_edge(rim_color), 1.0) * 0.9, dissolve_band(margin, threshold));
    color.rgb = hit_flash(color.rgb, color.a, v_instance.x);

    // It is gone before it reaches the camera, where it would fill the frame.
    float passing = 1.0 - smoothstep(0.0, 5.0, v_world.z - global_player.z);
    if (margin < 0.0 || passing <= 0.0) discard;
    gl_FragColor = color * passing * (1.0 - 0.7 * fog_amount(range, v_world.y));
}
