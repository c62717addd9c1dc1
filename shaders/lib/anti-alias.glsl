// Blurs a pixel along the edge that it lies on, and a little across it.
//
// The scene's alpha is 1 on solids. The sky and the grid filter themselves, and are left alone.
vec3 anti_alias(vec4 center, vec4 left, vec4 right, vec4 below, vec4 above) {
    vec2 slope = abs(vec2(luma(right.rgb - left.rgb), luma(above.rgb - below.rgb)));
    float steepness = slope.x + slope.y;
    float upright = (slope.x + 0.2 * steepness) / (1.4 * steepness + 0.0001);
    vec3 around = mix(left.rgb + right.rgb, below.rgb + above.rgb, upright) * 0.5;
    float solid = min(center.a + left.a + right.a + below.a + above.a, 1.0);
    return mix(center.rgb, around, solid * min(steepness * 8.0, 0.7));
}
