// The vertex shader of a pass that covers its whole target. Positions are already in clip space.

#include "lib/vertex.glsl"

varying vec2 v_uv;

void main() {
    v_uv = position.xy * 0.5 + 0.5;
    gl_Position = vec4(position.xy, 0.0, 1.0);
}
