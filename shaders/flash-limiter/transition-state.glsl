// What the flash limiter remembers of a cell in order to find its transitions. It fills one texel.

#include "flash-limiter/grid.glsl"

struct TransitionState {
    bool rose;                  // whether the latest transition was a rise, and not a fall
    float age;                  // the fine ticks since that transition, up to 255
    float extreme;              // the peak since that rise, or the valley since that fall
    bool extreme_was_saturated; // whether the cell was saturated red at that peak or valley
};

TransitionState decode_transition_state(vec4 texel) {
    return TransitionState(texel.r > 0.5, 255.0 - to_bytes(texel).g, texel.b, texel.a > 0.5);
}

// The age is stored counting down, so that a cleared texture holds no recent transition.
vec4 encode_transition_state(TransitionState state) {
    float countdown = max(1.0 - state.age / 255.0, 0.0);
    return vec4(float(state.rose), countdown, state.extreme, float(state.extreme_was_saturated));
}

// Transitions within one frame at 60 a second are simultaneous, even on a faster display.
bool is_sudden(TransitionState state) {
    return state.age < FINE_TICKS_PER_SECOND / 80.0;
}

// The cells of a gradual flash make their transitions at different points of its rise or fall,
// which lasts about this long at four flashes a second.
bool is_recent(TransitionState state) {
    return state.age < FINE_TICKS_PER_SECOND / 8.0;
}
