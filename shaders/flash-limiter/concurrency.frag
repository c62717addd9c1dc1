// Decides where transitions count towards a flash.
//
// The standard limits flashes that occur "concurrently". In ordinary flight, grid lines and edges
// cross nearly every cell several times a second, but they cross them one after another. So a
// transition only counts where one of two things is true. The output is 1 or 0 for each.
//
//   r, g  Much of the field of view has suddenly risen, or fallen, in any pattern.
//   b, a  Nearly all of a patch of two by two tiles has recently risen, or fallen. This catches
//         flashes that are gradual or out of step with each other, and wide moving bars.

#include "flash-limiter/grid.glsl"

uniform sampler2D Tiles;

varying vec2 v_uv;

const float WHOLE_PATCH_FRACTION = 0.88;

vec2 recent_changes(Slot tile, float right, float up) {
    return read_slot(Tiles, FLASH_TILES, tile, vec2(right, up)).ba;
}

// The mean of the patch that joins `tile` to its neighbours in one diagonal direction.
vec2 patch_mean(Slot tile, float right, float up) {
    vec2 own_row = recent_changes(tile, 0.0, 0.0) + recent_changes(tile, right, 0.0);
    vec2 other_row = recent_changes(tile, 0.0, up) + recent_changes(tile, right, up);
    return (own_row + other_row) / 4.0;
}

void main() {
    Slot tile = slot_at(v_uv, FLASH_TILES);
    vec2 best_patch = max(
        max(patch_mean(tile, -1.0, -1.0), patch_mean(tile, 1.0, -1.0)),
        max(patch_mean(tile, -1.0, 1.0), patch_mean(tile, 1.0, 1.0))
    );
    gl_FragColor = vec4(
        step(MAX_FLASHING_FRACTION, field_mean(Tiles, tile).rg),
        step(WHOLE_PATCH_FRACTION, best_patch)
    );
}
