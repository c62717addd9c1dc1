// The inputs of every vertex shader.
//
// macroquad has a single vertex layout, so the attributes' names often do not describe what they
// hold. Each vertex shader says what it expects in them.

attribute vec3 position;
attribute vec2 texcoord;
// These four bytes are not normalised, so each runs from 0 to 255.
attribute vec4 color0;
attribute vec4 normal;

// This takes a position to clip space. In the scene, it includes the camera's view matrix.
uniform mat4 Projection;

// Splits a whole number into three bytes, lowest first. A float holds 24 bits exactly.
vec3 unpack_bytes(float bits) {
    vec3 shifted = floor(bits * vec3(1.0, 1.0 / 256.0, 1.0 / 65536.0));
    return shifted - vec3(shifted.yz * 256.0, 0.0);
}
