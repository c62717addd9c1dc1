// Copies a texture to the target, scaling it to fit and making it opaque.

uniform sampler2D Texture;

varying vec2 v_uv;

void main() {
    gl_FragColor = vec4(texture2D(Texture, v_uv).rgb, 1.0);
}
