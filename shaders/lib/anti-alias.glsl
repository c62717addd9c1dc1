// Blurs along edges and not across them, by the method of Timothy Lottes's FXAA for consoles.
//
// The scene's alpha is 1 on solids. The sky and the grid filter themselves, and are left alone.
vec3 anti_alias(sampler2D scene, vec2 uv, vec3 center) {
    vec4 low_left = texture2D(scene, uv + global_texel * vec2(-0.5, -0.5));
    vec4 low_right = texture2D(scene, uv + global_texel * vec2(0.5, -0.5));
    vec4 high_left = texture2D(scene, uv + global_texel * vec2(-0.5, 0.5));
    vec4 high_right = texture2D(scene, uv + global_texel * vec2(0.5, 0.5));
    float rising = luma(high_right.rgb - low_left.rgb);
    float falling = luma(low_right.rgb - high_left.rgb);

    vec2 along = vec2(falling - rising, falling + rising);
    along = clamp(along / (min(abs(along.x), abs(along.y)) * 2.0 + 0.06), -1.2, 1.2) * global_texel;
    vec3 corners = (low_left.rgb + low_right.rgb + high_left.rgb + high_right.rgb) / 4.0;
    vec3 smoothed = (texture2D(scene, uv + along).rgb + texture2D(scene, uv - along).rgb + corners) / 3.0;

    float solid = min((low_left.a + low_right.a + high_left.a + high_right.a) * 4.0, 1.0);
    return mix(center, smoothed, solid * smoothstep(0.02, 0.08, abs(rising) + abs(falling)));
}
