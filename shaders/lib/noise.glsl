// A repeating texture. Red is evenly spread from 0 to 1; green, blue and alpha are smooth.
uniform sampler2D Noise;

// A number from 0 to 1 for each cell. It avoids sin(), which differs between drivers.
float hash(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.7548777, 0.5698403) + 0.37);
    mixed += dot(mixed, mixed.yx + vec2(31.7, 47.3));
    return fract(mixed.x * mixed.y);
}
