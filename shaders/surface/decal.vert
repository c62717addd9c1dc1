// Places a decal, which is a glow that lies on the ground. Its attributes are those of any other
// glow, which surface/glow.vert lists.

#include "lib/vertex.glsl"

// xy: the position within the quad. z: the radius of the glow's peak. w: the width of its falloff.
varying vec4 v_shape;
// rgb: the glow's colour. a: its strength.
varying vec4 v_color;

void main() {
    v_shape = vec4(texcoord, normal.xy);
    v_color = color0 / 255.0;
    gl_Position = Projection * vec4(position, 1.0);
}
