// The varyings that surface/ground.vert passes to surface/ground.frag.
//
// The ground is drawn as one triangle over the whole frame, so its varyings are interpolated with
// no perspective correction. A position on the ground is not linear across the frame, but it is
// once it has been multiplied by the inverse of its view depth. So positions are passed in that
// form, and the fragment shader multiplies them by the depth.

// xyz: the camera's ray. w: the inverse of the view depth at which it meets the ground.
varying vec4 v_ray_and_inverse_depth;
// xy: the position in grid cells. zw: its x and w in the shadow map's clip space.
// Both are multiplied by the inverse depth.
varying vec4 v_grid_and_shadow_position;
// xy: the grid cells crossed by a step of one pixel to the right. zw: the same for a step up.
// Both are multiplied by the square of the inverse depth.
varying vec4 v_grid_derivatives;

// rgb: `GridStyle.line_color`. a: `GridStyle.line_exponent`.
varying vec4 v_line_style;
// rgb: `GridStyle.background_color`. a: `GridStyle.halo_strength`.
varying vec4 v_background_style;
// xyz: the `line_width`, `motion_blur` and `cross_gain` of `GridStyle`. w: the shadows' strength.
varying vec4 v_settings;
// rgb: the light of the horizon, which the ground reflects. a: how strongly the ground reflects.
varying vec4 v_reflection;
// rgb: the fog's colour. a: its optical depth for each unit of distance.
varying vec4 v_fog;
