// Light on the ground.

#include "lib/glow.glsl"

varying vec4 v_shape; // as `glow_intensity` takes it
varying vec4 v_color; // the alpha is the glow's strength

void main() {
    gl_FragColor = vec4(glow_light(v_color.rgb, glow_intensity(v_shape) * v_color.a), 0.0);
}
