// Shifts where a pixel reads the scene, to make the horizon and the ship's exhaust shimmer and to
// draw the expanding ring of a shock wave.
//
// The first three functions are linear across the frame, so the vertex shader runs them.
// src/render/distortion.rs draws the effect only where it moves something, so a change to those
// regions here needs the same change there.

uniform float heat_haze_amount;
uniform float heat_haze_everywhere;

// xy: the phases, in cycles, of the ripples that shift a pixel in x and in y.
// zw: the effect's amplitude along each axis, in texture coordinates.
vec4 haze_ripples(vec2 uv) {
    // The rates are unrelated, in space and in time, so that the pattern does not visibly repeat.
    float phase_x = uv.y * 31.0 - cycle_phase(2.3);
    float phase_y = uv.x * 13.0 + uv.y * 7.0 - cycle_phase(1.7);
    return vec4(phase_x, phase_y, heat_haze_amount * vec2(global_size.y / global_size.x, 1.0));
}

// xy: the offset from the centre of the exhaust, as a fraction of its radius.
// zw: the offset from the centre of the shock wave, in frame heights.
vec4 haze_source_offsets(vec2 uv) {
    vec2 aspect = vec2(global_size.x / global_size.y, 1.0);
    vec2 from_exhaust = (uv - global_exhaust.xy) * aspect / (global_exhaust.z + 0.0001);
    vec2 from_shock_wave = (uv - global_shock.xy) * aspect;
    return vec4(from_exhaust, from_shock_wave);
}

// x: the heat that the whole frame has.
// y: the height above the horizon, which runs from -1 to 1 across the band that shimmers.
// z: the shock wave's radius, in frame heights.
// w: the shock wave's strength, as a multiple of the amplitude.
vec4 haze_settings(vec2 uv) {
    const float INITIAL_SHOCK_STRENGTH = 8.0;

    float shock_progress = global_shock.z;
    return vec4(
        heat_haze_everywhere,
        ndc_to_ray(uv * 2.0 - 1.0).y / HORIZON_HAZE_SLOPE,
        shock_progress * SHOCK_WAVE_MAX_RADIUS,
        INITIAL_SHOCK_STRENGTH - INITIAL_SHOCK_STRENGTH * shock_progress
    );
}

// Returns the offset to add to a pixel's texture coordinates, given the three results above.
vec2 heat_haze(vec4 ripples, vec4 source_offsets, vec4 settings) {
    const float MAX_HORIZON_HEAT = 0.25;
    // The parabolas peak at a quarter, so this gives ripples of 1 in x and of a half in y.
    const vec2 RIPPLE_SCALE = vec2(4.0, 2.0);

    float horizon_heat = MAX_HORIZON_HEAT - MAX_HORIZON_HEAT * abs(settings.y);
    float exhaust_heat = 1.0 - dot(source_offsets.xy, source_offsets.xy);
    float heat = max(settings.x, max(horizon_heat, exhaust_heat));

    // Parabolas stand in for sines, which cost several times as much without a GPU.
    vec2 sawtooth = fract(ripples.xy) * 2.0 - 1.0;
    vec2 ripple = sawtooth * (1.0 - abs(sawtooth)) * RIPPLE_SCALE;

    vec2 from_shock_wave = source_offsets.zw;
    float center_distance = length(from_shock_wave) + 0.0001;
    float ring_distance = abs(center_distance - settings.z);
    float shock = max(1.0 - ring_distance / SHOCK_WAVE_HALF_WIDTH, 0.0) * settings.w;

    vec2 amplitude = ripples.zw;
    return (ripple * heat + from_shock_wave * (shock / center_distance)) * amplitude;
}
