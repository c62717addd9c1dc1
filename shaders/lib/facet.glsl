// The varyings that surface/facet.vert passes to surface/facet.frag. Every colour here is final:
// the hit flash, the fade with distance and the fog have already been applied to it.

// rgb: the colour where no shadow is cast on the face. a: `MeshPoint.bevel_width`.
varying vec4 v_color_and_bevel;
// rgb: the light that the fresnel rim adds at its brightest. a: the result of `facing_ratio`.
varying vec4 v_rim_and_facing;
// xyzw: the distances to four edges of the face, as in `MeshPoint.edge_distances`.
varying vec4 v_edge_distances;

#ifdef SHADOWED
// The colour where another object casts a shadow on the face.
varying vec3 v_shadowed_color;
// xy: the x and w in the shadow map's clip space. z: the height in the world.
varying vec3 v_shadow_coordinates;
#endif

#ifdef GRAINED
varying vec2 v_grain_uv;
// rgba: the weight of each channel of the grain texture.
varying vec4 v_grain_weights;
// rgb: the fraction of the colour that comes from the albedo, which is all that grain changes.
varying vec3 v_albedo_fraction;
#endif
