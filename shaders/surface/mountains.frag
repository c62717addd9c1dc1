#include "lib/globals.glsl"
#include "lib/fog.glsl"

uniform vec3 mountains_color;
uniform vec3 mountains_line_color;
uniform vec3 mountains_peak_color;

varying vec3 v_world;
varying vec3 v_cell;

void main() {
    // The mesh's own edges: both axes and the diagonal.
    vec3 at = vec3(v_cell.xy, v_cell.x - v_cell.y);
    vec3 pixel = fwidth(at) + 0.0001;
    vec3 lines = max(1.0 - abs(fract(at + 0.5) - 0.5) / (pixel * 1.2), 0.0) * (1.0 - smoothstep(0.1, 0.45, pixel));
    float line = max(max(lines.x, lines.y), lines.z * 0.55);

    vec3 normal = normalize(cross(dFdx(v_world), dFdy(v_world)));
    float lit = max(dot(normal, global_light), 0.0);
    vec3 wire = mix(mountains_line_color, mountains_peak_color, smoothstep(0.1, 0.75, v_cell.z));
    vec3 color = mix(mountains_color + wire * lit * lit * 0.22, wire, line);
    // They are the size of the landscape, so they take the fog as if at a walking pace.
    gl_FragColor = vec4(fog(color, distance(v_world, global_eye) * global_reach * 0.55, v_world.y * 3.0), 1.0);
}
