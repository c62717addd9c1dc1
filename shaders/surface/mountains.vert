// Places the mountains beside the track, and works out their colours with the fog applied.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/fog.glsl"

uniform vec3 mountains_color;
uniform vec3 mountains_line_color;
uniform vec3 mountains_peak_color;

varying vec3 v_world;
// The column and the row in the mountains' mesh, which are whole numbers at its vertices.
varying vec2 v_cell_position;
// The colour of an unlit face.
varying vec3 v_face_color;
// What a line of the wireframe adds to that colour.
varying vec3 v_added_by_line;
// What the light adds to that colour, on a face that is turned straight towards it.
varying vec3 v_added_by_light;

// The mountains are fogged as if they were nearer and higher than they are, so that they show.
const float FOG_DISTANCE_SCALE = 0.55;
const float FOG_HEIGHT_SCALE = 3.0;
// Between these fractions of the highest peak, the lines change from one colour to the other.
const float PEAK_COLOR_START = 0.1;
const float PEAK_COLOR_FULL = 0.75;
// A fully lit face gains this fraction of the lines' colour.
const float LIGHT_STRENGTH = 0.22;

void main() {
    float height_fraction = normal.x;
    float peak_weight = smoothstep(PEAK_COLOR_START, PEAK_COLOR_FULL, height_fraction);
    vec3 line_color = mix(mountains_line_color, mountains_peak_color, peak_weight);

    // The fog draws back at speed, by `global_reach`. That is cancelled here, so that the landscape
    // looks the same however fast the ship flies.
    float fog_distance = distance(position, global_eye) * global_reach * FOG_DISTANCE_SCALE;
    float fog_amount = fog_opacity_at(fog_distance, position.y * FOG_HEIGHT_SCALE);

    v_world = position;
    v_cell_position = texcoord;
    vec3 haze_color = fog_color_towards(normalize(position - global_eye));
    v_face_color = mix(mountains_color, haze_color, fog_amount);
    v_added_by_line = (line_color - mountains_color) * (1.0 - fog_amount);
    v_added_by_light = line_color * LIGHT_STRENGTH * (1.0 - fog_amount);
    gl_Position = Projection * vec4(position, 1.0);
}
