// Writes a texel of the shadow map. surface/caster.vert has already worked out its value.

// rgb: the shadow's colour. a: the caster's height, as a fraction of MAX_CASTER_HEIGHT.
varying vec4 v_color_and_height;

void main() {
    gl_FragColor = v_color_and_height;
}
