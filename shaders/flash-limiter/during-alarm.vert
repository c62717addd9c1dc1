// Covers the whole target while the flash limiter's alarm is on, and nothing while it is off. This
// is how the GPU skips a pass by itself, with no need for the CPU to read the alarm back.

#include "lib/vertex.glsl"
#include "flash-limiter/alarm-state.glsl"

varying vec2 v_uv;

void main() {
    v_uv = position.xy * 0.5 + 0.5;
    // With all three vertices at one point, the triangle covers no pixel.
    vec2 corner = read_alarm().seconds_left > 0.0 ? position.xy : vec2(0.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
