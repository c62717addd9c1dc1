// Dims the frame by as much as the flash limit asks. Reds lose their saturation too.
vec3 limit_flashes(vec3 color, float gain) {
    color.gb = max(color.gb, color.r * min(3.0 * (1.0 - gain), 0.5));
    return min(color, 1.0) * gain;
}
