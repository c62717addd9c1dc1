varying vec4 v_shadow;

void main() {
    gl_FragColor = v_shadow;
}
