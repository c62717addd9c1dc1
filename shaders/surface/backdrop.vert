// One triangle over the whole frame, for the sky or the ground. Its depth is set so that the far
// plane cuts it off at the horizon, and no fragment is spent on the wrong side.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"

varying vec3 v_ray;

void main() {
    v_ray = ray_through(position.xy);
#ifdef GROUND
    // A plane's depth is linear across the frame: 1 - 2·near / distance, with no far limit. The
    // vertex carries the near distance.
    float depth = 1.0 + 2.0 * position.z * v_ray.y / global_eye.y;
#else
    float depth = 1.0 - 0.0001 * (v_ray.y + 0.02);
#endif
    gl_Position = vec4(position.xy, depth, 1.0);
}
