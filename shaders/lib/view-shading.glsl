uniform float view_shading_amount;
uniform float view_shading_contrast;

// Brightest when looking into the light. `view` points away from the camera.
float view_shading(vec3 normal, vec3 view) {
    float towards_light = dot(mix(normal, view, view_shading_amount), global_light);
    return 1.0 - view_shading_contrast * (0.5 - 0.5 * towards_light);
}
