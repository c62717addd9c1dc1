// The shape and colour of a glow, which is a quad of added light. One radial formula draws discs
// and rings, and stretching the quad turns those into streaks and lines.

// Returns a glow's intensity, from 0 to 1, at a point that `shape` describes:
//
//   xy  The position within the quad, from -1 to 1.
//   z   The radius at which the glow is brightest, which is 0 for a disc. If it is negative, the
//       glow is as bright everywhere inside that radius.
//   w   The distance from that radius at which it has faded to nothing.
float glow_intensity(vec4 shape) {
    float outside = length(shape.xy) - abs(shape.z);
    float from_peak = max(outside, -outside * step(0.0, shape.z));
    float falloff = max(1.0 - from_peak / shape.w, 0.0);
    return falloff * falloff;
}

// Returns the light that a glow adds. It turns towards white where it is most intense.
vec3 glow_light(vec3 color, float intensity) {
    const float CORE_WHITENESS = 0.4;

    return (color + intensity * intensity * CORE_WHITENESS) * intensity;
}
