// Works out the fraction of each tile's cells that have just made a transition.
//
//   r, g  rose and fell suddenly
//   b, a  rose and fell recently

#include "flash-limiter/transition-state.glsl"

uniform sampler2D Transitions;

varying vec2 v_uv;

void main() {
    Slot first_cell = first_cell_of(slot_at(v_uv, FLASH_TILES));
    vec4 sum = vec4(0.0);
    for (int row = 0; row < CELLS_PER_TILE; row++) {
        for (int column = 0; column < CELLS_PER_TILE; column++) {
            vec4 texel = read_slot(Transitions, FLASH_CELLS, first_cell, vec2(column, row));
            TransitionState state = decode_transition_state(texel);
            vec2 direction = state.rose ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
            sum += vec4(direction * float(is_sudden(state)), direction * float(is_recent(state)));
        }
    }
    gl_FragColor = sum / float(CELLS_PER_TILE * CELLS_PER_TILE);
}
