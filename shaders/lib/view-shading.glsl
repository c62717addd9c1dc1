// Diffuse lighting that follows the view direction in place of the normal. Surfaces stay flat in
// colour, yet still brighten and darken as they pass the camera.

uniform float view_shading_amount;
uniform float view_shading_contrast;

// Returns the factor for a surface's colour, which is greatest when the camera looks towards the
// light. `view` is the direction from the camera to the surface.
float view_shading(vec3 normal, vec3 view) {
    float towards_light = dot(mix(normal, view, view_shading_amount), global_light);
    return 1.0 - view_shading_contrast * (0.5 - 0.5 * towards_light);
}
