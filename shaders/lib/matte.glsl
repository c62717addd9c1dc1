uniform float matte_sheen;

// A broad sheen where the surface would glance the light into the camera.
vec3 matte(vec3 color, vec3 albedo, vec3 mirrored, float gloss) {
    float glance = max(dot(mirrored, global_light), 0.0);
    return color + (albedo + 0.25) * glance * glance * glance * gloss * matte_sheen;
}
