// Darkens a model's creases with the ambient occlusion that is baked into its vertices.

uniform float vertex_ao_strength;

// Returns the factor for a surface's colour. `baked_value` is 1 in the open, and less in creases.
float vertex_ao(float baked_value) {
    return mix(1.0, baked_value, vertex_ao_strength);
}
