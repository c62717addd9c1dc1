// The shape of a patch of added light. One formula makes discs, rings, streaks and lines.

// `shape` holds the position within the patch, the radius at which it is brightest, and the
// distance from that radius at which it has faded to nothing.
float glow_intensity(vec4 shape) {
    float peak = max(1.0 - abs(length(shape.xy) - shape.z) / shape.w, 0.0);
    return peak * peak;
}

// The light that is added. It turns white where it is most intense.
vec3 glow_light(vec3 color, float intensity) {
    return (color + intensity * intensity * 0.4) * intensity;
}
