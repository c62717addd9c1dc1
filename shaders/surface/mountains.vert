// texcoord counts the mesh's cells, and normal.x is the height as a share of the highest peak.

#include "lib/vertex.glsl"

varying vec3 v_world;
varying vec3 v_cell;

void main() {
    v_world = position;
    v_cell = vec3(texcoord, normal.x);
    gl_Position = Projection * vec4(position, 1.0);
}
