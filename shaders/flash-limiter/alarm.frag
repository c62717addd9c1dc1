// Turns the alarm on when too much of any field of view flashes too fast.

#include "flash-limiter/alarm-state.glsl"
#include "flash-limiter/clock.glsl"
#include "flash-limiter/grid.glsl"

uniform sampler2D Fields;

// The alarm outlasts its cause by this long, so that a strobe in bursts is caught early each time.
const float ALARM_SECONDS = 3.0;

// The number of different positions that a field can have on the screen.
const vec2 FIELD_POSITIONS = FLASH_TILES - FIELD_TILES + 1.0;

float largest_flashing_fraction(float signal) {
    Slot first_center = Slot(FIELD_TILES / 2.0, signal);
    float largest = 0.0;
    for (int row = 0; row < int(FIELD_POSITIONS.y); row++) {
        for (int column = 0; column < int(FIELD_POSITIONS.x); column++) {
            float fraction = read_slot(Fields, FLASH_TILES, first_center, vec2(column, row)).r;
            largest = max(largest, fraction);
        }
    }
    return largest;
}

void main() {
    float flashing =
        max(largest_flashing_fraction(BRIGHTNESS_SIGNAL), largest_flashing_fraction(RED_SIGNAL));
    float seconds_before = read_alarm().seconds_left;
    float seconds_left = flashing > MAX_FLASHING_FRACTION
        ? ALARM_SECONDS
        : max(seconds_before - ElapsedCoarseTicks / COARSE_TICKS_PER_SECOND, 0.0);
    gl_FragColor = encode_alarm(AlarmState(seconds_left, seconds_before == 0.0));
}
