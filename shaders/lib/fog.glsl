// Fog that thickens with distance and thins with height.

#include "lib/shade.glsl"

uniform float fog_density;
uniform vec3 fog_color;
uniform float fog_height;

// Returns how much fog lies between the camera and a point at that distance and height.
// `global_reach` grows with the ship's speed, which pushes the fog back so threats show in time.
float fog_optical_depth(float eye_distance, float height) {
    return eye_distance / global_reach * fog_density / (1.0 + max(height, 0.0) / fog_height);
}

// Returns the fraction of a colour that the fog replaces.
float fog_opacity(float optical_depth) {
    // Below about this depth the exponent is quadratic, which keeps nearby things clear. Above it,
    // this is ordinary exponential fog.
    const float CLEAR_DEPTH = 0.25;

    return 1.0 - exp(-optical_depth * optical_depth / (optical_depth + CLEAR_DEPTH));
}

float fog_opacity_at(float eye_distance, float height) {
    return fog_opacity(fog_optical_depth(eye_distance, height));
}

// Returns the fog's colour in a direction from the camera.
vec3 fog_color_towards(vec3 direction) {
    return shade(fog_color, shade_amount(direction));
}

// Fogs a point that is `eye_distance` from the camera in `direction`.
vec3 fog(vec3 color, vec3 direction, float eye_distance, float height) {
    return mix(color, fog_color_towards(direction), fog_opacity_at(eye_distance, height));
}
