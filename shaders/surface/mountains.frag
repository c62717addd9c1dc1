#include "lib/globals.glsl"

varying vec3 v_world;
varying vec2 v_cell;
varying vec3 v_rock;
varying vec3 v_wire;
varying vec3 v_lit;

void main() {
    // The mesh's own edges: both axes and the diagonal.
    vec3 at = vec3(v_cell, v_cell.x - v_cell.y);
    vec3 pixel = fwidth(at) + 0.0001;
    vec3 lines = max(1.0 - abs(fract(at + 0.5) - 0.5) / (pixel * 1.2), 0.0) * (1.0 - smoothstep(0.1, 0.45, pixel));
    float line = max(max(lines.x, lines.y), lines.z * 0.55);

    float lit = max(dot(normalize(cross(dFdx(v_world), dFdy(v_world))), global_light), 0.0);
    gl_FragColor = vec4(v_rock + mix(v_lit * (lit * lit), v_wire, line), 1.0);
}
