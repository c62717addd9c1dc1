// A shape over the frame, given in clip space, with its opacity in place of z.

#include "lib/vertex.glsl"

varying vec2 v_uv;
varying float v_opacity;

void main() {
    v_uv = position.xy * 0.5 + 0.5;
    v_opacity = position.z;
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
