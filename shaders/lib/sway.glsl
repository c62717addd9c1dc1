// Bends scenery, such as palms and banners, in the wind.

uniform float sway_wind_strength;
uniform float sway_wind_speed;
// The phase that the scene's origin has for its x in the world, which changes in a turn.
uniform float SwayOriginPhase;

// Returns the position that the wind moves a vertex to. `amplitude` is how far it moves at full
// strength, in world units, and is 0 at the base of a model.
vec3 sway(vec3 world, float amplitude) {
    // The phase varies with height, so that a model bends, and with x, so that neighbours are out
    // of step.
    const float RADIANS_PER_UNIT_Y = 0.15;

    float time_angle = TAU * cycle_phase(sway_wind_speed / TAU);
    float place_angle = SwayOriginPhase + world.x * SWAY_RADIANS_PER_UNIT_X;
    float wave = sin(time_angle - world.y * RADIANS_PER_UNIT_Y + place_angle);
    return world + vec3(global_wind.x, 0.0, global_wind.y) * wave * amplitude * sway_wind_strength;
}
