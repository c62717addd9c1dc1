// The motion of particles. A particle's position is a formula of its seed and its age, so nothing
// is simulated or stored between frames.

uniform float particles_spread;
uniform float particles_gravity;
uniform float particles_lifetime;
uniform float particles_size;

// Returns four numbers from 0 to 1 for a seed. x and y choose the particle's direction, z its speed
// and w its lifetime. They follow Martin Roberts's R sequence, which spreads consecutive seeds
// evenly, so that even a small burst is round.
vec4 particle_random(float seed) {
    return fract(seed * vec4(0.8566749, 0.7338919, 0.6287067, 0.5385973));
}

// Returns a particle's offset from the origin of its burst. Drag slows the motion that it was
// launched with, but not its fall. `hollowness` turns the burst from a ball into a ring that faces
// the camera.
vec3 particle_offset(vec4 random, float age_seconds, float spread_scale, float hollowness) {
    const float DRAG_PER_SECOND = 3.0;
    const float MIN_SPEED_FRACTION = 0.3;
    // The ring starts as wide as the fastest particle would fly in this time.
    const float RING_SECONDS = 0.22;

    // A uniform height and a uniform angle give a direction that is uniform over the sphere.
    float height = random.x * 2.0 - 1.0;
    float angle = TAU * random.y;
    vec2 horizontal = sqrt(1.0 - height * height) * vec2(cos(angle), sin(angle));
    vec3 direction = vec3(horizontal.x, height, horizontal.y);
    vec3 in_frame = cos(angle) * normalize(global_right) + sin(angle) * normalize(global_up);
    direction = mix(direction, in_frame, hollowness);
    float top_speed = particles_spread * spread_scale;
    vec3 start = in_frame * (top_speed * RING_SECONDS * hollowness);

    float speed_fraction = mix(MIN_SPEED_FRACTION, 1.0, random.z);
    vec3 launch_velocity = direction * top_speed * speed_fraction;
    float distance_per_speed = (1.0 - exp(-DRAG_PER_SECOND * age_seconds)) / DRAG_PER_SECOND;
    float fall = 0.5 * particles_gravity * age_seconds * age_seconds;
    return start + launch_velocity * distance_per_speed - vec3(0.0, fall, 0.0);
}
