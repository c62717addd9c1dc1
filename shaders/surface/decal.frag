// Draws a decal, which is a glow that lies on the ground and adds light to it.

#include "lib/glow.glsl"

// xy: the position within the quad. z: the radius of the glow's peak. w: the width of its falloff.
varying vec4 v_shape;
// rgb: the glow's colour. a: its strength.
varying vec4 v_color;

void main() {
    float intensity = glow_intensity(v_shape) * v_color.a;
    gl_FragColor = vec4(glow_light(v_color.rgb, intensity), 0.0);
}
