uniform vec2 uv_scroll_speed;

// `haste` lets one surface flow faster than another.
vec2 uv_scroll(vec2 uv, float haste) {
    return uv - vec2(cycle(uv_scroll_speed.x * haste), cycle(uv_scroll_speed.y * haste));
}
