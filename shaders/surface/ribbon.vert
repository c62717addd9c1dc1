// Places the ribbon, which is the see-through floor that the corridor has in the air.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fog.glsl"

// xy: the x across the track and a z along it, in world units. zw: the shadow map's x and w.
varying vec4 v_track_and_shadow_position;
// x: how much of the glass shows. y: the whole ribbon's opacity, which fades at its ends.
// z: the fraction of its colour that the fog replaces.
varying vec3 v_opacity_and_fog;

void main() {
    // This is where the vertex would be if the track only turned, which is how shadows see it.
    vec2 ground_xz = normal.xy;
    vec2 opacities = normal.zw;
    float fog_amount = fog_opacity_at(distance(position, global_eye), position.y);

    v_track_and_shadow_position = vec4(texcoord, ground_to_shadow_xw(ground_xz, 1.0));
    v_opacity_and_fog = vec3(opacities, fog_amount);
    gl_Position = Projection * vec4(position, 1.0);
}
