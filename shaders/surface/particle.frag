varying vec2 v_uv;
varying vec4 v_color;

void main() {
    float light = (1.0 - dot(v_uv, v_uv)) * v_color.a;
    if (light < 0.08) discard;
    gl_FragColor = vec4(v_color.rgb * light * 1.3, 0.0);
}
