// Follows each cell's peaks and valleys. A cell makes a transition when it has moved far enough
// back from the last one, however many frames that took.

#include "flash-limiter/clock.glsl"
#include "flash-limiter/color.glsl"
#include "flash-limiter/transition-state.glsl"

uniform sampler2D Samples;
uniform sampler2D Transitions;

varying vec2 v_uv;

// The standard's thresholds are 0.1, 20 / 320 and 0.8. These allow for rounding to bytes.
const float LUMINANCE_THRESHOLD = 0.097;
const float REDNESS_THRESHOLD = 0.06;
const float SATURATED_RED_FRACTION = 0.79;

void main() {
    Slot cell = slot_at(v_uv, FLASH_CELLS);
    TransitionState state = decode_transition_state(texture2D(Transitions, v_uv));
    vec3 light = cell_color(Samples, (cell.index + 0.5) / FLASH_CELLS);

    bool is_red_signal = cell.signal == RED_SIGNAL;
    bool is_saturated = light.r > SATURATED_RED_FRACTION * (light.r + light.g + light.b);
    float redness = max(light.r - light.g - light.b, 0.0);
    float value = is_red_signal ? redness : relative_luminance(light);

    float reversal = state.rose ? state.extreme - value : value - state.extreme;
    bool is_transition = is_red_signal
        ? reversal >= REDNESS_THRESHOLD && (is_saturated || state.extreme_was_saturated)
        : reversal >= LUMINANCE_THRESHOLD;

    state.age += ElapsedFineTicks;
    if (is_transition) {
        state.rose = !state.rose;
        state.age = 0.0;
    }
    if (is_transition || reversal < 0.0) {
        state.extreme = value;
        state.extreme_was_saturated = is_saturated;
    }
    gl_FragColor = encode_transition_state(state);
}
