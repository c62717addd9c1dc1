// Lays the smoothed colours over the parts of the frame that flash.
//
// As much of the real picture shows through as can change, from black to white, without making a
// transition. So the player can still make out shapes, and the limit holds for every pixel however
// fine the flashing pattern is.

#include "flash-limiter/color.glsl"

uniform sampler2D Smoothing;

varying vec2 v_uv;

// The luminance by which what shows through may vary. The rest of the standard's 0.1 is left for
// the drift of the smoothed colour.
const float LUMINANCE_RANGE = 0.06;

void main() {
    vec4 smoothed = texture2D(Smoothing, v_uv);

    // A step in sRGB is worth more light in a bright colour. This measures it over the widest
    // range.
    vec3 darkest = smoothed.rgb * (1.0 - MAX_SHOW_THROUGH);
    vec3 lightest = darkest + MAX_SHOW_THROUGH;
    float widest_range = relative_luminance(to_linear(lightest) - to_linear(darkest));
    float show_through = MAX_SHOW_THROUGH * min(LUMINANCE_RANGE / widest_range, 1.0);

    float opacity = smoothed.a * (1.0 - show_through);
    gl_FragColor = vec4(smoothed.rgb * opacity, opacity);
}
