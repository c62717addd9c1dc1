uniform float screen_vignette;
uniform vec3 screen_vignette_color;
uniform float screen_grade;
uniform vec3 screen_grade_color;
uniform float screen_aberration;
uniform float screen_scanlines;

// Times the squared distance from the middle, this is how far red is read outwards, and blue inwards.
vec2 aberration_slope(vec2 uv) {
    return (uv - 0.5) * screen_aberration * 0.08;
}

float scanline_place(vec2 uv) {
    return uv.y * global_size.y / 3.0;
}

// `outness` is the squared distance from the middle. Each effect comes as its place or colour, and its amount.
vec3 screen(vec3 color, float outness, vec4 grade, vec2 scanline, vec4 vignette) {
    vec3 graded = color * color * (3.0 - 2.0 * color);
    color = mix(color, mix(grade.rgb, vec3(1.0), graded), grade.a);
    color *= 1.0 - scanline.y * step(fract(scanline.x), 0.34);
    return mix(color, vignette.rgb, vignette.a * smoothstep(0.08, 0.5, outness));
}
