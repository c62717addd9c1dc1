// What the flash limiter remembers of a cell's counted transitions. It fills one texel.
//
// Each half of the texel is a 16-bit number: three countdowns of five bits each, and a flag.

#include "flash-limiter/grid.glsl"

// A transition's countdown starts here, and loses one with each coarse tick. So it stays above 0
// for one second.
const float FULL_COUNTDOWN = COARSE_TICKS_PER_SECOND + 1.0;

struct CellHistory {
    vec3 newer;       // the countdowns of the latest three transitions, the newest first
    vec3 older;       // those of the three before them
    bool rose;        // whether the latest was a rise, and not a fall
    bool is_too_fast; // whether the cell is flashing more than three times a second
};

// The value of the lowest bit of each countdown, and of the flag.
const vec4 PLACE_VALUES = vec4(1.0, 32.0, 1024.0, 32768.0);

vec4 unpack_half(vec2 bytes) {
    vec4 shifted = floor((bytes.x + bytes.y * 256.0) / PLACE_VALUES);
    return shifted - vec4(shifted.yzw * PLACE_VALUES.y, 0.0);
}

vec2 pack_half(vec3 countdowns, bool flag) {
    float bits = dot(vec4(countdowns, float(flag)), PLACE_VALUES);
    float high_byte = floor(bits / 256.0);
    return vec2(bits - high_byte * 256.0, high_byte);
}

CellHistory decode_history(vec4 texel) {
    vec4 bytes = to_bytes(texel);
    vec4 first = unpack_half(bytes.rg);
    vec4 second = unpack_half(bytes.ba);
    return CellHistory(first.xyz, second.xyz, first.w > 0.5, second.w > 0.5);
}

vec4 encode_history(CellHistory history) {
    vec2 first = pack_half(history.newer, history.rose);
    vec2 second = pack_half(history.older, history.is_too_fast);
    return vec4(first, second) / 255.0;
}
