// Places the text and shapes of the HUD and the menus, for surface/interface.frag to draw.

#include "lib/vertex.glsl"

varying vec2 v_uv;
varying vec4 v_color;
// x: the field's value at a glyph's edge. y: how far to each side of that the edge is blurred.
varying vec2 v_edge;
varying float v_is_picture;

void main() {
    v_uv = texcoord;
    v_color = color0 / 255.0;
    v_edge = normal.xy;
    v_is_picture = normal.z;
    gl_Position = Projection * vec4(position, 1.0);
}
