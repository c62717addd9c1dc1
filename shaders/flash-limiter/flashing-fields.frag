// Works out the fraction that flashes too fast of the field of view round each tile.

#include "flash-limiter/grid.glsl"

uniform sampler2D Tiles;

varying vec2 v_uv;

void main() {
    gl_FragColor = field_mean(Tiles, slot_at(v_uv, FLASH_TILES));
}
