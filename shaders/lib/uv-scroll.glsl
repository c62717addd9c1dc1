// Slides a repeating texture with time, which makes team walls, exhaust and beams seem to flow.

uniform vec2 uv_scroll_speed;

// Returns the scrolled coordinates. `speed_scale` lets one surface flow faster than another.
vec2 uv_scroll(vec2 uv, float speed_scale) {
    vec2 tiles_per_second = uv_scroll_speed * speed_scale;
    return uv - vec2(cycle_phase(tiles_per_second.x), cycle_phase(tiles_per_second.y));
}
