// Colour in the terms of WCAG 2.3.1.

// Converts from sRGB to linear light.
vec3 to_linear(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 to_srgb(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

float relative_luminance(vec3 light) {
    return dot(light, vec3(0.2126, 0.7152, 0.0722));
}

// The mean colour, in linear light, of the cell whose centre is at `uv`.
vec3 cell_color(sampler2D samples, vec2 uv) {
    const float SIDE = float(FLASH_SAMPLES_PER_CELL);
    vec3 sum = vec3(0.0);
    for (int row = 0; row < FLASH_SAMPLES_PER_CELL; row++) {
        for (int column = 0; column < FLASH_SAMPLES_PER_CELL; column++) {
            vec2 offset = (vec2(column, row) + 0.5) / SIDE - 0.5;
            sum += to_linear(texture2D(samples, uv + offset / FLASH_CELLS).rgb);
        }
    }
    return sum / (SIDE * SIDE);
}

// At most this fraction of the real picture shows through a smoothed cell.
const float MAX_SHOW_THROUGH = 0.15;
