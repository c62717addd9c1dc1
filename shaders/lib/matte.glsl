// The highlight of surfaces that do not mirror, such as stone, cloth and wood.

uniform float matte_sheen;

// Adds a broad highlight to `color`. `reflected` is the view direction, reflected by the surface.
vec3 matte(vec3 color, vec3 albedo, vec3 reflected, float gloss) {
    // This much white is added to the highlight's colour, so that dark surfaces have one too.
    const float WHITENESS = 0.25;

    float alignment = max(dot(reflected, global_light), 0.0);
    return color + (albedo + WHITENESS) * alignment * alignment * alignment * gloss * matte_sheen;
}
