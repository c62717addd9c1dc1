#include "lib/vertex.glsl"

varying vec2 v_uv;
varying vec4 v_color;
varying vec4 v_extra;

void main() {
    v_uv = texcoord;
    v_color = color0 / 255.0;
    v_extra = normal;
    gl_Position = Projection * vec4(position, 1.0);
}
