// Draws the text, shapes and pictures of the HUD and the menus.
//
// Text comes from a signed distance field, so it stays sharp at any size. Plain shapes read a solid
// texel of the same atlas, which lets both go in one draw call.

uniform sampler2D Texture;

varying vec2 v_uv;
varying vec4 v_color;
// x: the field's value at a glyph's edge. y: how far to each side of that the edge is blurred.
varying vec2 v_edge;
varying float v_is_picture;

void main() {
    vec4 texel = texture2D(Texture, v_uv);
    float signed_distance = texel.a - v_edge.x;
    float alpha = smoothstep(-v_edge.y, v_edge.y, signed_distance) * v_color.a;
    gl_FragColor = mix(vec4(v_color.rgb * alpha, alpha), vec4(texel.rgb, 1.0), v_is_picture);
}
