// What post/composite.vert hands to post/composite.frag.

varying vec4 v_place;    // and one texel
varying vec4 v_amounts;  // the bloom's strength; the level-of-detail bias of the scene's reads; the scanline's number and darkness
varying vec4 v_grade;    // its colour and amount
varying vec4 v_vignette; // the same
varying vec4 v_parting;  // the aberration's slope, in the frame and in pixels
varying vec4 v_waves;    // these three are for `heat_haze`
varying vec4 v_sources;
varying vec4 v_weights;
