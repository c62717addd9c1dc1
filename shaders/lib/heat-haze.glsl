// The first three functions are linear across the frame, so the vertex shader runs them.
// src/render/distortion.rs draws this only where it moves something, and must agree on where that is.

uniform float heat_haze_amount;
uniform float heat_haze_everywhere;

// The phase of each ripple, and the largest offset on each axis.
vec4 heat_waves(vec2 uv) {
    vec2 phases = vec2(uv.y * 31.0 - cycle(2.3), uv.x * 13.0 + uv.y * 7.0 - cycle(1.7));
    return vec4(phases, heat_haze_amount * vec2(global_size.y / global_size.x, 1.0));
}

// The way from the exhaust, in its radii, and from the middle of the shock wave.
vec4 heat_sources(vec2 uv) {
    vec2 wide = vec2(global_size.x / global_size.y, 1.0);
    return vec4((uv - global_exhaust.xy) * wide / (global_exhaust.z + 0.0001), (uv - global_shock.xy) * wide);
}

// The least heat, the height above the horizon, and the shock wave's radius and strength.
vec4 heat_weights(vec2 uv) {
    return vec4(heat_haze_everywhere, ray_through(uv * 2.0 - 1.0).y / HORIZON_HAZE_SLOPE, global_shock.z * SHOCK_WAVE_MAX_RADIUS, 8.0 - 8.0 * global_shock.z);
}

// How far from its own place a pixel reads the frame.
vec2 heat_haze(vec4 waves, vec4 sources, vec4 weights) {
    float heat = max(weights.x, max(0.25 - 0.25 * abs(weights.y), 1.0 - dot(sources.xy, sources.xy)));

    // Parabolas stand in for sines, which cost several times as much without a GPU.
    vec2 wave = fract(waves.xy) * 2.0 - 1.0;
    vec2 ripple = wave * (1.0 - abs(wave)) * vec2(4.0, 2.0);

    float radius = length(sources.zw) + 0.0001;
    float front = max(1.0 - abs(radius - weights.z) / SHOCK_WAVE_HALF_WIDTH, 0.0) * weights.w;
    return (ripple * heat + sources.zw * (front / radius)) * waves.zw;
}
