#include "lib/master.glsl"

uniform float matte_sheen;

// A broad sheen where the surface would glance the light into the camera.
vec3 finish(vec3 color, vec3 albedo, vec3 normal, vec3 view, float gloss) {
    float glance = max(dot(reflect(view, normal), global_light), 0.0);
    return color + (albedo + 0.25) * glance * glance * glance * gloss * matte_sheen;
}
