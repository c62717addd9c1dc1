// Added light. One profile makes discs, rings, streaks and lines: it peaks at radius v_profile.z and
// is gone v_profile.w from there. In the air, a scrolling texture can break it up.

#include "lib/noise.glsl"

varying vec4 v_profile;
varying vec4 v_color;
varying vec3 v_flow;

void main() {
    float peak = max(1.0 - abs(length(v_profile.xy) - v_profile.z) / v_profile.w, 0.0);
    float light = peak * peak * v_color.a;
#ifdef IN_THE_AIR
    float flow = texture2D(Noise, v_flow.xy).g;
    light *= mix(1.0, flow * flow * 3.0, v_flow.z);
    // What adds nothing must not write depth.
    if (light < 0.004) discard;
#endif
    gl_FragColor = vec4((v_color.rgb + light * light * 0.4) * light, 0.0);
}
