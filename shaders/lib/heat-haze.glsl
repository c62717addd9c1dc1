uniform float heat_haze_amount;
uniform float heat_haze_everywhere;

// How far from `uv` to read the frame.
vec2 heat_haze(vec2 uv) {
    vec2 wide = vec2(global_size.x / global_size.y, 1.0);
    vec2 from_exhaust = (uv - global_exhaust.xy) * wide / (global_exhaust.z + 0.0001);
    float horizon = 1.0 - min(abs(ray_through(uv * 2.0 - 1.0).y) * 25.0, 1.0);
    float heat = max(heat_haze_everywhere, max(0.25 * horizon, 1.0 - dot(from_exhaust, from_exhaust)));

    // Parabolas stand in for sines, which cost several times as much without a GPU.
    vec2 wave = fract(vec2(uv.y * 31.0 - cycle(2.3), uv.x * 13.0 + uv.y * 7.0 - cycle(1.7))) * 2.0 - 1.0;
    vec2 ripple = 4.0 * wave * (1.0 - abs(wave)) * vec2(1.0, 0.5);

    vec2 from_shock = (uv - global_shock.xy) * wide;
    float radius = length(from_shock) + 0.0001;
    float front = max(1.0 - abs(radius - global_shock.z * 0.9) * 12.0, 0.0) * (1.0 - global_shock.z);
    return (ripple * heat + from_shock / radius * front * 8.0) * heat_haze_amount / wide;
}
