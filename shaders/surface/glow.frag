// Draws an emissive quad: either a particle, or a glow, which scrolling noise can turn into flame.

#include "lib/glow.glsl"
#include "lib/noise.glsl"

// xy: the position within the quad. z: the radius of the glow's peak. w: the width of its falloff.
varying vec4 v_shape;
// rgb: the colour. a: the strength.
varying vec4 v_color;
// xy: where to read the noise. z: how much the noise counts. w: 1 for a particle, 0 for a glow.
varying vec4 v_noise_and_kind;

// Squaring the noise sharpens it, and this gain restores most of the brightness that is lost.
const float NOISE_GAIN = 3.0;
const float PARTICLE_BRIGHTNESS = 1.3;
// Fainter fragments are discarded, because the depth that they wrote would hide what is behind.
const float MIN_GLOW_INTENSITY = 0.004;
const float MIN_PARTICLE_INTENSITY = 0.08;

void main() {
    float noise = texture2D(Noise, v_noise_and_kind.xy).g;
    float flicker = mix(1.0, noise * noise * NOISE_GAIN, v_noise_and_kind.z);
    float glow = glow_intensity(v_shape) * v_color.a * flicker;
    float particle = (1.0 - dot(v_shape.xy, v_shape.xy)) * v_color.a;
    bool is_particle = v_noise_and_kind.w > 0.5;

    if (is_particle ? particle < MIN_PARTICLE_INTENSITY : glow < MIN_GLOW_INTENSITY) discard;
    vec3 light =
        is_particle ? v_color.rgb * particle * PARTICLE_BRIGHTNESS : glow_light(v_color.rgb, glow);
    gl_FragColor = vec4(light, 0.0);
}
