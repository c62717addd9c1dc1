// What surface/lattice.vert hands to surface/lattice.frag.

varying vec4 v_place; // on the wall, in cells; and in the noise that dissolves it
varying vec4 v_sides;
varying vec4 v_glow;  // and the bevel
varying vec4 v_rim;   // at its brightest; and the flash
varying vec4 v_edge;  // the colour where it dissolves, and the threshold
varying vec4 v_ship;  // the way from the ship; and how far ahead, for the ship's speed
varying vec4 v_state; // how friendly; its strength; 1 for ember; what the fog leaves
varying vec2 v_flow;
