// How the flash limiter's textures are laid out.
//
// The standard counts flashes of brightness and flashes of saturated red separately. So a texture
// holds the grid of cells, or of tiles, twice: for the brightness signal in its lower half, and for
// the red signal in its upper half.

const float BRIGHTNESS_SIGNAL = 0.0;
const float RED_SIGNAL = 1.0;

const int CELLS_PER_TILE = int(FLASH_CELLS.x / FLASH_TILES.x);
// A field of view is a third of the screen each way.
const vec2 FIELD_TILES = FLASH_TILES / 3.0;

// One cell or tile, for one signal.
struct Slot {
    vec2 index; // the column and the row, as whole numbers
    float signal;
};

// The slot at `uv` in a texture whose grid has that `size`.
Slot slot_at(vec2 uv, vec2 size) {
    vec2 texel = floor(uv * size * vec2(1.0, 2.0));
    float signal = step(size.y, texel.y);
    return Slot(texel - vec2(0.0, signal * size.y), signal);
}

// The slot `offset` away from `slot`. One beyond the grid's edge reads as the nearest on it.
vec4 read_slot(sampler2D grid, vec2 size, Slot slot, vec2 offset) {
    vec2 index = clamp(slot.index + offset, vec2(0.0), size - 1.0);
    vec2 texel_center = index + vec2(0.5, 0.5 + slot.signal * size.y);
    return texture2D(grid, texel_center / (size * vec2(1.0, 2.0)));
}

// The bottom left cell of a tile.
Slot first_cell_of(Slot tile) {
    return Slot(tile.index * float(CELLS_PER_TILE), tile.signal);
}

Slot tile_of(Slot cell) {
    return Slot(floor((cell.index + 0.5) / float(CELLS_PER_TILE)), cell.signal);
}

// The mean of the tiles in the field of view round `tile`, moved if need be to lie on the screen.
vec4 field_mean(sampler2D tiles, Slot tile) {
    vec2 corner = clamp(tile.index - FIELD_TILES / 2.0, vec2(0.0), FLASH_TILES - FIELD_TILES);
    vec4 sum = vec4(0.0);
    for (int row = 0; row < int(FIELD_TILES.y); row++) {
        for (int column = 0; column < int(FIELD_TILES.x); column++) {
            sum += read_slot(tiles, FLASH_TILES, Slot(corner, tile.signal), vec2(column, row));
        }
    }
    return sum / (FIELD_TILES.x * FIELD_TILES.y);
}

// The standard allows a quarter of a field to flash. This leaves a margin for the coarse grid.
const float MAX_FLASHING_FRACTION = 0.22;

// The whole numbers from 0 to 255 that a texel holds.
vec4 to_bytes(vec4 texel) {
    return floor(texel * 255.0 + 0.5);
}
