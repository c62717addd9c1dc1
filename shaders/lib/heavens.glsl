// The varyings that surface/sky.vert passes to surface/sky.frag. All but the ray are the same at
// every pixel. They are varyings because, without a GPU, those are cheaper to read than uniforms.

// xyz: the camera's ray. w: the angle that one pixel spans, in radians.
varying vec4 v_ray_and_pixel_size;
// x: the phase of the stars' twinkling, from 0 to 1.
// y: the phase of the sun's stripes.
// z: how far the clouds have scrolled.
// w: how far the skyline has shifted with the camera's sideways movement.
varying vec4 v_animation;
// x: the stars' brightness.
// y: the number of stripes in one radius of the sun.
// z: the clouds' thickness.
// w: the skyline's shape, from 0 for a mountain ridge to 1 for city towers.
varying vec4 v_settings;
// rgb: the skyline's colour. a: its height, in radians.
varying vec4 v_skyline;
// rgb: the fog's colour. a: its thickness at the horizon, from 0 to 1.
varying vec4 v_fog;
// rgb: the clouds' colour. a: how quickly the fog thins above the horizon.
varying vec4 v_cloud_color_and_fog_falloff;
