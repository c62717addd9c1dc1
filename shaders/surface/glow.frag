// Light in the air: a glow, which a scrolling texture can break up, or a particle.

#include "lib/glow.glsl"
#include "lib/noise.glsl"

varying vec4 v_shape; // as `glow_intensity` takes it
varying vec4 v_color; // the alpha is the strength
varying vec4 v_flow;  // where to read the texture; how much it counts; 1 for a particle

void main() {
    float flow = texture2D(Noise, v_flow.xy).g;
    float glow = glow_intensity(v_shape) * v_color.a * mix(1.0, flow * flow * 3.0, v_flow.z);
    float spark = (1.0 - dot(v_shape.xy, v_shape.xy)) * v_color.a;
    bool is_particle = v_flow.w > 0.5;

    // What adds next to nothing must not write depth.
    if (is_particle ? spark < 0.08 : glow < 0.004) discard;
    gl_FragColor = vec4(is_particle ? v_color.rgb * spark * 1.3 : glow_light(v_color.rgb, glow), 0.0);
}
