// Records when each cell made the transitions that count, and marks the cells that flash too fast.

#include "flash-limiter/clock.glsl"
#include "flash-limiter/history-state.glsl"
#include "flash-limiter/transition-state.glsl"

uniform sampler2D Transitions;
uniform sampler2D Concurrency;
uniform sampler2D History;

varying vec2 v_uv;

// At exactly three flashes a second, five sixths of a second pass between the first transition and
// the sixth. The first one's countdown is then down to this.
const float COUNTDOWN_AT_THE_LIMIT = FULL_COUNTDOWN - COARSE_TICKS_PER_SECOND * 5.0 / 6.0;

bool is_concurrent(TransitionState state) {
    Slot tile = tile_of(slot_at(v_uv, FLASH_CELLS));
    vec4 concurrency = read_slot(Concurrency, FLASH_TILES, tile, vec2(0.0));
    vec2 same_direction = state.rose ? concurrency.rb : concurrency.ga;
    return (is_sudden(state) && same_direction.x > 0.5)
        || (is_recent(state) && same_direction.y > 0.5);
}

void main() {
    TransitionState state = decode_transition_state(texture2D(Transitions, v_uv));
    CellHistory history = decode_history(texture2D(History, v_uv));
    history.newer = max(history.newer - ElapsedCoarseTicks, 0.0);
    history.older = max(history.older - ElapsedCoarseTicks, 0.0);
    bool had_six_in_a_second = history.older.z > 0.0;
    history.is_too_fast = history.is_too_fast && had_six_in_a_second;

    // Only opposing transitions make a flash, so each that counts must reverse the one before.
    if (state.rose != history.rose && is_concurrent(state)) {
        history.rose = state.rose;
        history.older = vec3(history.newer.z, history.older.xy);
        history.newer = vec3(FULL_COUNTDOWN, history.newer.xy);
        // The standard allows six transitions in a second. A cell is marked at its sixth if they
        // have come quickly enough for a seventh to follow, so that the limiter acts a step early.
        history.is_too_fast = had_six_in_a_second || history.older.z > COUNTDOWN_AT_THE_LIMIT - 0.5;
    }
    gl_FragColor = encode_history(history);
}
