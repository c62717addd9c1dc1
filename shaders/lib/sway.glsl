uniform float sway_wind_strength;
uniform float sway_wind_speed;

// `give` is how far the vertex moves at full strength: 0 at the base. The phase leaves out z,
// which changes as the ship flies.
vec3 sway(vec3 world, float give) {
    float wave = sin(TAU * cycle(sway_wind_speed / TAU) - world.y * 0.15 + world.x * 0.2);
    return world + vec3(global_wind.x, 0.0, global_wind.y) * wave * give * sway_wind_strength;
}
