// The varyings that surface/ribbon.vert passes to surface/ribbon.frag. Many are the same at every
// pixel. They are varyings because, without a GPU, those are cheaper to read than uniforms.

// xy: the position on the ribbon, in cells of its grid. zw: the x and w in the shadow map.
varying vec4 v_grid_and_shadow_position;
// x: the lines' width and y: the motion blur's length, both in cells.
// z: the x across the track, in world units. w: the side of a cell, in world units.
varying vec4 v_grid_settings;
// The next three colours have the fog and the ribbon's fading applied, and are premultiplied.
// rgb: the glass between the lines. a: its opacity.
varying vec4 v_glass;
// rgb: what a line adds to the glass. a: the shadows' strength.
varying vec4 v_line_and_shadow_strength;
// rgb: the rails. a: their opacity.
varying vec4 v_rail;
