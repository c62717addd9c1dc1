uniform float particles_spread;
uniform float particles_gravity;
uniform float particles_lifetime;
uniform float particles_size;

// Four numbers from 0 to 1 for a seed. Multiples of these irrationals spread evenly, so that even a
// small burst is round (Martin Roberts's R sequence).
vec4 particle_dice(float seed) {
    return fract(seed * vec4(0.8566749, 0.7338919, 0.6287067, 0.5385973));
}

// Where a particle is after `age` seconds, from where it began. Drag brings it to rest sideways.
vec3 particle_offset(vec4 dice, float age, float force) {
    float rise = dice.x * 2.0 - 1.0;
    vec3 direction = vec3(sqrt(1.0 - rise * rise) * vec2(cos(TAU * dice.y), sin(TAU * dice.y)), rise).xzy;
    float coasted = (1.0 - exp(-3.0 * age)) / 3.0;
    return direction * particles_spread * force * mix(0.3, 1.0, dice.z) * coasted - vec3(0.0, 0.5 * particles_gravity * age * age, 0.0);
}
