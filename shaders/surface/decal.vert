// Light on the ground. The vertices are those of a glow: see surface/glow.vert.

#include "lib/vertex.glsl"

varying vec4 v_shape;
varying vec4 v_color;

void main() {
    v_shape = vec4(texcoord, normal.xy);
    v_color = color0 / 255.0;
    gl_Position = Projection * vec4(position, 1.0);
}
