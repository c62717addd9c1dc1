// Sources of randomness: a noise texture and a hash function.

// This texture repeats. Its red values are evenly distributed from 0 to 1, as the dissolve needs.
// Green is coarse smooth noise, and blue is finer.
uniform sampler2D Noise;

// Returns a pseudo-random number from 0 to 1 for a pair of whole numbers. Its constants are
// arbitrary. It avoids the usual `sin`, whose results differ between drivers.
float hash(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.7548777, 0.5698403) + 0.37);
    mixed += dot(mixed, mixed.yx + vec2(31.7, 47.3));
    return fract(mixed.x * mixed.y);
}
