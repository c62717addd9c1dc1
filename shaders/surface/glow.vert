// Light in the air. Glows and particles blend in the same way, so they share this material.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/particles.glsl"
#include "lib/uv-scroll.glsl"

uniform float IsParticles;

varying vec4 v_shape;
varying vec4 v_color;
varying vec4 v_flow;

// normal holds the radius of the glow's peak, its width, and the strength and speed of its flow.
vec3 glow_vertex() {
    v_shape = vec4(texcoord, normal.xy);
    v_color = color0 / 255.0;
    v_flow = vec4(uv_scroll(texcoord * vec2(0.12, 0.2), normal.w), normal.z, 0.0);
    return position;
}

// position is where the burst began, texcoord is the corner, and normal holds the seed, the age,
// and the burst's force and share of the lifetime.
vec3 particle_vertex() {
    vec4 dice = particle_dice(normal.x);
    float life = max(1.0 - normal.y / (particles_lifetime * normal.w * mix(0.4, 1.0, dice.w)), 0.0);
    vec3 head = position + particle_offset(dice, normal.y, normal.z);
    vec3 tail = position + particle_offset(dice, max(normal.y - 0.045, 0.0), normal.z);

    // A streak from tail to head that faces the camera, and is never thinner than a pixel.
    vec3 view = head - global_eye;
    float pixel = 2.0 * length(global_up) / global_size.y * length(view);
    float radius = max(particles_size * sqrt(life), 1.3 * pixel) * step(0.0001, life * particles_size);
    vec3 side = normalize(cross(head - tail + global_up * 0.001, view));
    vec3 along = normalize(cross(view, side));

    v_shape = vec4(texcoord, 0.0, 1.0);
    v_color = vec4(mix(color0.rgb / 255.0, vec3(1.0), life * life * life * 0.7), min(life * 2.5, 1.0));
    v_flow = vec4(0.0, 0.0, 0.0, 1.0);
    return mix(tail, head, texcoord.y * 0.5 + 0.5) + (side * texcoord.x + along * texcoord.y) * radius;
}

void main() {
    vec3 world = IsParticles > 0.5 ? particle_vertex() : glow_vertex();
    gl_Position = Projection * vec4(world, 1.0);
}
