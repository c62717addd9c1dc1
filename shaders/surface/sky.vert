// One triangle over the whole frame. Its depth is set so that the far plane cuts it off just under
// the horizon, and no fragment is spent on the wrong side.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"

varying vec3 v_ray;

void main() {
    v_ray = ray_through(position.xy);
    gl_Position = vec4(position.xy, 1.0 - 0.0001 * (v_ray.y + 0.02), 1.0);
}
