// What surface/solid.vert hands to every material that draws meshes. WebGL1 allows eight of these.

varying vec4 v_world;    // position; edge, from 0 inside a face to 1 at its border
varying vec4 v_normal;   // normal; ambient occlusion
varying vec4 v_local;    // position on the object, in world units; grain tiles a unit
varying vec4 v_palette;  // the shade's u and the palette's v in the strip; gloss; 1 if unlit
varying vec4 v_instance; // flash; dissolve threshold; nearness; roundness, opening or opacity
varying vec4 v_tint;     // the preset's colour, and how much of it
varying vec4 v_grain;    // the strength of each of the grain texture's channels
varying vec4 v_frame;    // clip x, y and w; the preset's number, or a material's own flags

// From the camera to this fragment.
#define TO_FRAGMENT (v_world.xyz - global_eye)
