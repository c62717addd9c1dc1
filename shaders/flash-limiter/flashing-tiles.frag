// Works out the fraction of each tile's cells that flash too fast.

#include "flash-limiter/history-state.glsl"

uniform sampler2D History;

varying vec2 v_uv;

void main() {
    Slot first_cell = first_cell_of(slot_at(v_uv, FLASH_TILES));
    float count = 0.0;
    for (int row = 0; row < CELLS_PER_TILE; row++) {
        for (int column = 0; column < CELLS_PER_TILE; column++) {
            vec4 texel = read_slot(History, FLASH_CELLS, first_cell, vec2(column, row));
            count += float(decode_history(texel).is_too_fast);
        }
    }
    gl_FragColor = vec4(count / float(CELLS_PER_TILE * CELLS_PER_TILE));
}
