// normal holds the radius of the glow's peak, its width, and the strength and haste of its flow.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/uv-scroll.glsl"

varying vec4 v_profile;
varying vec4 v_color;
varying vec3 v_flow;

void main() {
    v_profile = vec4(texcoord, normal.xy);
    v_color = color0 / 255.0;
    v_flow = vec3(uv_scroll(texcoord * vec2(0.12, 0.2), normal.w), normal.z);
    gl_Position = Projection * vec4(position, 1.0);
}
