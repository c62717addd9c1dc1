// Places the quads of glows and of particles. Both add light in the air, so they share a material,
// and `IsParticles` says which of them a draw call holds.
//
// In both, `texcoord` is the corner of the quad, from -1 to 1, and `color0` is the colour.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/particles.glsl"
#include "lib/uv-scroll.glsl"

uniform float IsParticles;

// xy: the position within the quad. z: the radius of the glow's peak. w: the width of its falloff.
varying vec4 v_shape;
// rgb: the colour. a: the strength.
varying vec4 v_color;
// xy: where to read the noise. z: how much the noise counts. w: 1 for a particle, 0 for a glow.
varying vec4 v_noise_and_kind;

// Sets the varyings for a corner of a glow, and returns its position in the world.
vec3 glow_vertex() {
    // This is how much of the noise texture lies between the quad's centre and its sides.
    const vec2 NOISE_SCALE = vec2(0.12, 0.2);

    float peak_radius = normal.x;
    float falloff_width = normal.y;
    float noise_amount = normal.z;
    float noise_speed = normal.w;

    v_shape = vec4(texcoord, peak_radius, falloff_width);
    v_color = color0 / 255.0;
    v_noise_and_kind = vec4(uv_scroll(texcoord * NOISE_SCALE, noise_speed), noise_amount, 0.0);
    return position;
}

// Sets the varyings for a corner of a particle, and returns its position in the world. A particle
// is drawn as a streak that faces the camera, and runs from where it just was to where it is.
vec3 particle_vertex() {
    const float MIN_LIFETIME_FRACTION = 0.4;
    const float STREAK_SECONDS = 0.045;
    // A thinner streak would flicker as it crossed from pixel to pixel.
    const float MIN_RADIUS_PIXELS = 1.3;
    // A particle starts this near to white, and cools to its own colour.
    const float INITIAL_WHITENESS = 0.7;
    // It fades out over the last 1 / FADE_RATE of its life.
    const float FADE_RATE = 2.5;

    vec3 burst_origin = position;
    float seed = normal.x;
    float age_seconds = normal.y;
    float spread_scale = normal.z;
    float lifetime_scale = normal.w;
    float hollowness = color0.a / 255.0;

    vec4 random = particle_random(seed);
    float lifetime =
        particles_lifetime * lifetime_scale * mix(MIN_LIFETIME_FRACTION, 1.0, random.w);
    float life_left = max(1.0 - age_seconds / lifetime, 0.0);
    float tail_age_seconds = max(age_seconds - STREAK_SECONDS, 0.0);
    vec3 head = burst_origin + particle_offset(random, age_seconds, spread_scale, hollowness);
    vec3 tail = burst_origin + particle_offset(random, tail_age_seconds, spread_scale, hollowness);

    vec3 from_eye = head - global_eye;
    float pixel_size = radians_per_pixel() * length(from_eye);
    float is_visible = step(0.0001, life_left * particles_size);
    float radius =
        max(particles_size * sqrt(life_left), MIN_RADIUS_PIXELS * pixel_size) * is_visible;
    // The nudge upwards gives a direction to a particle that has not moved.
    vec3 across = normalize(cross(head - tail + global_up * 0.001, from_eye));
    vec3 along = normalize(cross(from_eye, across));

    float whiteness = life_left * life_left * life_left * INITIAL_WHITENESS;
    v_shape = vec4(texcoord, 0.0, 1.0);
    v_color = vec4(mix(color0.rgb / 255.0, vec3(1.0), whiteness), min(life_left * FADE_RATE, 1.0));
    v_noise_and_kind = vec4(0.0, 0.0, 0.0, 1.0);

    vec3 streak_end = mix(tail, head, texcoord.y * 0.5 + 0.5);
    return streak_end + (across * texcoord.x + along * texcoord.y) * radius;
}

void main() {
    vec3 world = IsParticles > 0.5 ? particle_vertex() : glow_vertex();
    gl_Position = Projection * vec4(world, 1.0);
}
