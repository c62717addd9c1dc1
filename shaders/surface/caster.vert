// Draws a mesh into the shadow map, which lib/colored-shadow.glsl describes.

#include "lib/solid-vertex.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/palette-swap.glsl"

// rgb: the shadow's colour. a: the caster's height, as a fraction of MAX_CASTER_HEIGHT.
varying vec4 v_color_and_height;

void main() {
    MeshPoint point = unpack_vertex();
    vec3 shadow_color = object_shadow_color(palette_color(SHADOW_SHADE_U, point.palette_v));

    // As an object dissolves, its shadow on the ground fades. Once half of it is gone, it is given
    // a height of 0, so that it stops shadowing other objects.
    float intact_fraction = 1.0 - point.dissolve_threshold;
    vec3 color = mix(NO_SHADOW.rgb, shadow_color, intact_fraction);
    float height = point.world.y * step(0.5, intact_fraction);

    v_color_and_height = vec4(color, height / MAX_CASTER_HEIGHT);
    gl_Position = world_to_shadow_clip(point.world);
}
