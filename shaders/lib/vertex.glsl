// macroquad's one vertex layout. What each field holds depends on the material.

attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0; // 0 to 255
attribute vec4 normal;

uniform mat4 Projection;

// Three bytes from one float, lowest first. A float holds 24 bits exactly.
vec3 unpack_bytes(float bits) {
    vec3 shifted = floor(bits * vec3(1.0, 1.0 / 256.0, 1.0 / 65536.0));
    return shifted - vec3(shifted.yz * 256.0, 0.0);
}
