// The uniforms that any shader may read, and a few functions of them. The `[global]` table of
// effects.toml describes each one.
//
// Positions are in scene space. Its axes are the world's: y is up from the ground, and -z is
// towards the sun. Its origin travels along under the ship, so coordinates stay small however far
// it flies.

uniform vec2 global_wind;
uniform vec3 global_light;
uniform vec3 global_ambient;
uniform float global_time;
uniform float global_beat;
uniform vec3 global_player;  // The ship's position.
uniform vec3 global_track;   // The direction that the ship flies in.
uniform vec2 global_heading; // The x and z of that direction over the ground, of length 1.
uniform vec3 global_eye;
uniform vec3 global_forward;
uniform vec3 global_right;
uniform vec3 global_up;
uniform vec2 global_size; // The resolution of the scene, in pixels.
uniform vec2 global_texel;
uniform vec2 global_grid_origin; // The world's x and z at the origin, less whole grid cells.
uniform float global_offset;     // The negative of that z.
uniform float global_blur;       // The distance flown in a frame, for motion blur.
uniform float global_reach;      // Multiplies the ranges of fog and detail. It grows with speed.
uniform vec3 global_exhaust; // xy: its centre in the frame. z: its radius, in frame heights.
uniform vec3 global_shock;   // xy: its centre in the frame. z: its progress, from 0 to 1.

const float TAU = 6.2831853;

// Returns the phase, from 0 to 1, of something that repeats `hertz` times a second. The rate is
// rounded so that a whole number of cycles pass before the clock wraps, and nothing jumps then.
float cycle_phase(float hertz) {
    float cycles_per_wrap = floor(hertz * TIME_WRAP_SECONDS + 0.5);
    return fract(cycles_per_wrap * (global_time / TIME_WRAP_SECONDS));
}

// Returns the camera's ray through a point of the frame, which is given in normalised device
// coordinates (-1 to 1 on each axis). The ray is not normalised: it reaches a view depth of 1.
vec3 ndc_to_ray(vec2 ndc) {
    return global_forward + global_right * ndc.x + global_up * ndc.y;
}

// Returns the point of the frame that a ray from the camera passes through.
vec2 ray_to_ndc(vec3 ray) {
    vec2 projections = vec2(dot(ray, global_right), dot(ray, global_up));
    vec2 squared_lengths = vec2(dot(global_right, global_right), dot(global_up, global_up));
    return projections / squared_lengths / dot(ray, global_forward);
}

// Returns the angle that one pixel spans in the middle of the frame, in radians.
float radians_per_pixel() {
    return 2.0 * length(global_up) / global_size.y;
}

// Returns a colour's perceived brightness, with the weights of Rec. 601.
float luma(vec3 color) {
    return dot(color, vec3(0.299, 0.587, 0.114));
}
