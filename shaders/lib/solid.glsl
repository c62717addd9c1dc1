// What surface/solid.vert hands to the materials that shade each pixel of a mesh. WebGL1 allows
// eight of these. `Corner`, in lib/solid-vertex.glsl, explains them.

varying vec4 v_world;  // and the bevel
varying vec4 v_normal; // and the amount
varying vec4 v_local;  // and the flag
varying vec4 v_sides;
varying vec4 v_palette;
varying vec4 v_instance;
varying vec4 v_tint;
varying vec4 v_preset;

// From the camera to this fragment.
#define TO_FRAGMENT (v_world.xyz - global_eye)
#define FLATNESS flatness(v_sides, v_world.w)
