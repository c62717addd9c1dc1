// Draws the mountains beside the track as flat-shaded faces under a wireframe.

#include "lib/globals.glsl"

// surface/mountains.vert explains these.
varying vec3 v_world;
varying vec2 v_cell_position;
varying vec3 v_face_color;
varying vec3 v_added_by_line;
varying vec3 v_added_by_light;

const float LINE_HALF_WIDTH_PIXELS = 1.2;
const float DIAGONAL_BRIGHTNESS = 0.55;
// Between these pixel sizes, in cells, the lines fade out before they can shimmer.
const float FADE_START = 0.1;
const float FADE_END = 0.45;

void main() {
    // The mesh's edges lie where one of these is a whole number: columns, rows and diagonals.
    vec3 coordinates = vec3(v_cell_position, v_cell_position.x - v_cell_position.y);
    vec3 pixel_size = fwidth(coordinates) + 0.0001;
    vec3 line_distances = abs(fract(coordinates + 0.5) - 0.5);
    vec3 lines = max(1.0 - line_distances / (pixel_size * LINE_HALF_WIDTH_PIXELS), 0.0);
    lines *= 1.0 - smoothstep(FADE_START, FADE_END, pixel_size);
    float line_coverage = max(max(lines.x, lines.y), lines.z * DIAGONAL_BRIGHTNESS);

    // Faces share their vertices, so each face's normal has to come from screen derivatives.
    vec3 normal = normalize(cross(dFdx(v_world), dFdy(v_world)));
    float diffuse = max(dot(normal, global_light), 0.0);
    vec3 added = mix(v_added_by_light * (diffuse * diffuse), v_added_by_line, line_coverage);
    gl_FragColor = vec4(v_face_color + added, 1.0);
}
