// Added light. One profile makes discs, rings, streaks and lines: it peaks at radius v_extra.x and
// is gone v_extra.y from there. v_extra.z is how much a scrolling texture breaks it up.

#include "lib/globals.glsl"
#include "lib/noise.glsl"
#include "lib/uv-scroll.glsl"

varying vec2 v_uv;
varying vec4 v_color;
varying vec4 v_extra;

void main() {
    float peak = max(1.0 - abs(length(v_uv) - v_extra.x) / v_extra.y, 0.0);
    float flow = texture2D(Noise, uv_scroll(v_uv * vec2(0.12, 0.2), v_extra.w)).g;
    float light = peak * peak * mix(1.0, flow * flow * 3.0, v_extra.z) * v_color.a;
    // What adds nothing must not write depth.
    if (light < 0.004) discard;
    gl_FragColor = vec4((v_color.rgb + light * light * 0.4) * light, 0.0);
}
