// The shade that lies on the sky, the fog and the ground's reflection straight ahead. That is where
// threats appear, and it would otherwise be the brightest part of the picture.

#include "lib/globals.glsl"

uniform float sky_shade;
uniform vec3 sky_shade_color;

// Returns how deep the shade is in a direction from the camera, from 0 to 1. It is a low, wide
// bank, so that it reads as haze that the sun sinks into.
float shade_amount(vec3 direction) {
    // The shade ends this many radians to either side of the track, and above and below it.
    const vec2 REACH = vec2(0.85, 0.23);
    // It is at its deepest within this fraction of that.
    const float CORE = 0.25;

    vec3 offset = direction - global_track;
    float reach_fraction = length(offset / REACH.xyx);
    return sky_shade * (1.0 - smoothstep(CORE, 1.0, reach_fraction));
}

// Filters a colour through the shade. A colour that is already dark is left as it is.
vec3 shade(vec3 color, float amount) {
    return mix(color, min(color, sky_shade_color * (0.5 + color)), amount);
}
