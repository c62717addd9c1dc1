// texcoord counts the mesh's cells, and normal.x is the height as a share of the highest peak.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/fog.glsl"

uniform vec3 mountains_color;
uniform vec3 mountains_line_color;
uniform vec3 mountains_peak_color;

varying vec3 v_world;
varying vec2 v_cell;
varying vec3 v_rock; // as the fog leaves it
varying vec3 v_wire; // what the wire adds to that
varying vec3 v_lit;  // and what full light adds

void main() {
    // They are the size of the landscape, so they take the fog as if at a walking pace.
    float fogged = fog_amount(distance(position, global_eye) * global_reach * 0.55, position.y * 3.0);
    vec3 wire = mix(mountains_line_color, mountains_peak_color, smoothstep(0.1, 0.75, normal.x));
    v_world = position;
    v_cell = texcoord;
    v_rock = mix(mountains_color, fog_color, fogged);
    v_wire = (wire - mountains_color) * (1.0 - fogged);
    v_lit = wire * 0.22 * (1.0 - fogged);
    gl_Position = Projection * vec4(position, 1.0);
}
