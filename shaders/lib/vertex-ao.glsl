uniform float vertex_ao_strength;

// `openness` is baked into each vertex: 1 in the open, and less in creases.
float vertex_ao(float openness) {
    return mix(1.0, openness, vertex_ao_strength);
}
