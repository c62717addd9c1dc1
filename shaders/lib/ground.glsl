// What surface/ground.vert hands to surface/ground.frag. A ray meets the ground at the eye plus the
// ray over its `closeness`. Places on the ground come multiplied by that, which makes them linear
// across the frame.

varying vec4 v_ray;     // and its closeness
varying vec4 v_places;  // in cells; and x and w in the shadow map
varying vec4 v_spread;  // the cells crossed by a step of one pixel right, and up; times closeness twice
varying vec4 v_lines;   // these three as `grid` takes them
varying vec4 v_between;
varying vec4 v_shape;   // and the shadows' strength
varying vec4 v_sheen;   // the horizon's light, and how much the ground mirrors
varying vec4 v_fog;     // its colour, and its depth for each unit of range
