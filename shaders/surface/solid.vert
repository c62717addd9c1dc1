#include "lib/solid-vertex.glsl"
#include "lib/solid.glsl"

void main() {
    Corner corner = read_corner();
    v_world = vec4(corner.world, corner.bevel);
    v_normal = vec4(corner.normal, corner.amount);
    v_local = vec4(corner.local, corner.flag);
    v_sides = corner.sides;
    v_palette = corner.palette;
    v_instance = corner.instance;
    v_tint = corner.tint;
    v_preset = corner.preset;
    gl_Position = Projection * vec4(corner.world, 1.0);
}
