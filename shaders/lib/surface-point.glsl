// What a level's own surface shader is given. Only this file comes before that shader, so it can
// reach nothing else of the game's. docs/own-files.md is its manual.

#include "lib/noise.glsl"

struct SurfacePoint {
    // The position on the object, in world units, and the direction that the surface faces there.
    vec3 position;
    vec3 normal;
    // This is 1 where the surface faces the camera, and 0 where it is seen edge on.
    float facing;
    // The colour that the point would have without the shader, before it is lit.
    vec3 color;
    // Three colours of the object's palette, which follow its team.
    vec3 dark;
    vec3 glow;
    vec3 core;
    float seconds;
    float beat;
};

// Returns smooth noise from 0 to 1, which has about one bump to a unit.
float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 t = smoothstep(0.0, 1.0, point - cell);
    float lower = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), t.x);
    float upper = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), t.x);
    return mix(lower, upper, t.y);
}

float noise(vec3 point) {
    // Each layer along z reads a part of the plane that is far from its neighbours' parts.
    const vec2 LAYER_OFFSET = vec2(37.0, 17.0);

    float layer = floor(point.z);
    vec2 in_layer = point.xy + layer * LAYER_OFFSET;
    float t = smoothstep(0.0, 1.0, point.z - layer);
    return mix(noise(in_layer), noise(in_layer + LAYER_OFFSET), t);
}
