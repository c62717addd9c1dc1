#include "lib/globals.glsl"
#include "lib/facet.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fresnel.glsl"
#include "lib/triplanar.glsl"

void main() {
    vec3 color = v_color.rgb;
#ifdef SHADOWED
    color = mix(color, v_covered, covered(v_shadow_place));
#endif
#ifdef GRAINED
    color *= 1.0 + v_grain_share * planar(v_grain_place, v_grain_channels);
#endif
    gl_FragColor = vec4(color + v_rim.rgb * rim_share(v_rim.w * flatness(v_sides, v_color.w)), 1.0);
}
