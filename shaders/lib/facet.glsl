// What surface/facet.vert hands to surface/facet.frag. The colours are final, fog and all.

varying vec4 v_color; // and the bevel
varying vec4 v_rim;   // at its brightest; and normal·view
varying vec4 v_sides;
#ifdef SHADOWED
varying vec3 v_covered; // the colour under something else
varying vec3 v_shadow_place;
#endif
#ifdef GRAINED
varying vec2 v_grain_place;
varying vec4 v_grain_channels;
varying vec3 v_grain_share; // how much of each channel of the colour the grain multiplies
#endif
