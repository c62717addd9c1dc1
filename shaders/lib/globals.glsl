// The globals of effects.toml, and what every shader works out from them.
//
// Space is relative to the ship: x is right, y is up, z points at the camera, and z = 0 is abreast
// of the ship. So nothing grows with the distance flown.

uniform vec2 global_wind;
uniform vec3 global_light;
uniform vec3 global_ambient;
uniform float global_time;
uniform float global_beat;
uniform vec3 global_player;
uniform vec3 global_eye;
uniform vec3 global_forward;
uniform vec3 global_right;
uniform vec3 global_up;
uniform vec2 global_size;
uniform vec2 global_texel;
uniform float global_offset;
uniform float global_blur;
uniform float global_reach;
uniform vec3 global_exhaust;
uniform vec3 global_shock;

const float TAU = 6.2831853;

// Where a cycle of `rate` turns a second stands now, from 0 to 1. The rate is rounded to whole
// turns in each wrap of the clock, so nothing jumps when it wraps.
float cycle(float rate) {
    return fract(floor(rate * TIME_WRAP_SECONDS + 0.5) * (global_time / TIME_WRAP_SECONDS));
}

// The ray through a point of the frame, from -1 to 1 on each axis. It is not of unit length.
vec3 ray_through(vec2 frame) {
    return global_forward + global_right * frame.x + global_up * frame.y;
}

// The reverse.
vec2 frame_place(vec3 ray) {
    vec2 sideways = vec2(dot(ray, global_right), dot(ray, global_up));
    return sideways / vec2(dot(global_right, global_right), dot(global_up, global_up)) / dot(ray, global_forward);
}

float luma(vec3 color) {
    return dot(color, vec3(0.299, 0.587, 0.114));
}
