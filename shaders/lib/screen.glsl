uniform float screen_vignette;
uniform vec3 screen_vignette_color;
uniform float screen_grade;
uniform vec3 screen_grade_color;
uniform float screen_aberration;
uniform float screen_scanlines;

// How far red is read outwards from `uv`, and blue inwards.
vec2 aberration_offset(vec2 uv) {
    vec2 outwards = uv - 0.5;
    return outwards * dot(outwards, outwards) * screen_aberration * 0.08;
}

vec3 screen(vec3 color, vec2 uv) {
    vec3 graded = color * color * (3.0 - 2.0 * color);
    color = mix(color, mix(screen_grade_color, vec3(1.0), graded), screen_grade);
    color *= 1.0 - screen_scanlines * step(fract(uv.y * global_size.y / 3.0), 0.34);
    vec2 outwards = uv - 0.5;
    return mix(color, screen_vignette_color, screen_vignette * smoothstep(0.08, 0.5, dot(outwards, outwards)));
}
