// Smooths jagged edges in the finished scene, from a pixel and its four neighbours.

// Blurs a pixel along the edge that it lies on, and a little across it.
//
// The scene's alpha is 1 on solid meshes, and only pixels on or beside those are blurred. The sky
// and the grid are already filtered by their own shaders.
vec3 anti_alias(vec4 center, vec4 left, vec4 right, vec4 below, vec4 above) {
    const float BLUR_PER_CONTRAST = 8.0;
    const float MAX_BLUR = 0.7;

    vec2 gradient = abs(vec2(luma(right.rgb - left.rgb), luma(above.rgb - below.rgb)));
    float contrast = gradient.x + gradient.y;
    // This runs from 1/7 on a horizontal edge to 6/7 on a vertical one, so both pairs of neighbours
    // always count for something.
    float vertical_weight = (gradient.x + 0.2 * contrast) / (1.4 * contrast + 0.0001);
    vec3 blurred = mix(left.rgb + right.rgb, below.rgb + above.rgb, vertical_weight) * 0.5;
    float solid_mask = min(center.a + left.a + right.a + below.a + above.a, 1.0);
    return mix(center.rgb, blurred, solid_mask * min(contrast * BLUR_PER_CONTRAST, MAX_BLUR));
}
