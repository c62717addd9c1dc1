// The varyings that surface/lattice.vert passes to surface/lattice.frag, which draw team walls.

// xy: the position on the wall, in cells of its pattern. zw: where to read the dissolve's noise.
varying vec4 v_pattern_and_dissolve_uv;
// xyzw: the distances to four edges of the face, as in `MeshPoint.edge_distances`.
varying vec4 v_edge_distances;
// rgb: the colour of the pattern. a: `MeshPoint.bevel_width`.
varying vec4 v_color_and_bevel;
// rgb: the light that the fresnel rim adds at its brightest. a: the amount of hit flash.
varying vec4 v_rim_and_flash;
// rgb: the colour of the dissolve's glowing edge. a: the whole wall's dissolve threshold.
varying vec4 v_dissolve;
// xyz: the offset from the ship's line of flight. w: the distance ahead of the ship along it.
varying vec4 v_ship_offset;
// x: the wall's friendliness, from 0 while it is dangerous to 1 while the ship is on its team.
// y: the opacity of the pattern.
// z: 1 for the ember team's pattern, and 0 for the ice team's.
// w: the fraction of the wall that shows through the fog.
varying vec4 v_wall;
// Where to read the scrolling noise that makes the wall seem to flow.
varying vec2 v_flow_uv;
