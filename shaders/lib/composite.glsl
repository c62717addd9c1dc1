// The varyings that post/composite.vert passes to post/composite.frag.

// xy: the position in the frame, from 0 to 1.
// zw: the size of one texel of the scene, in the same units.
varying vec4 v_uv_and_texel;
// x: the bloom's strength.
// y: the scanline phase, which grows by 1 from each scanline to the next.
// z: how dark the scanlines are.
varying vec3 v_settings;
// rgb: the colour that grading lifts black towards. a: the amount of grading.
varying vec4 v_grade;
// rgb: the vignette's colour. a: its amount.
varying vec4 v_vignette;
// xy: the result of `aberration_scale`, in texture coordinates. zw: the same in pixels.
varying vec4 v_aberration;

// These hold the results of the functions of the same names in lib/heat-haze.glsl.
varying vec4 v_haze_ripples;
varying vec4 v_haze_source_offsets;
varying vec4 v_haze_settings;
