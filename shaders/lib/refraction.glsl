// The scene so far, at half size.
uniform sampler2D Backdrop;

uniform float refraction_strength;
uniform float refraction_frost;

// `slant` is the normal as the camera sees it. Frost reads along a spiral of golden angles.
vec3 refraction(vec2 uv, vec2 slant) {
    vec2 square = vec2(global_size.y / global_size.x, 1.0);
    uv -= slant * refraction_strength * square;
    vec2 spoke = vec2(refraction_frost * 0.022, 0.0);
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 12; tap++) {
        sum += texture2D(Backdrop, uv + spoke * square * sqrt((float(tap) + 0.5) / 12.0)).rgb;
        spoke = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * spoke;
    }
    return sum / 12.0;
}
