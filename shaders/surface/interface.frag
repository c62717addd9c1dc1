// Text from a distance field, which stays sharp at any size. Shapes read a solid texel of the same
// atlas. v_extra holds the edge's place in the field and its softness.

uniform sampler2D Texture;

varying vec2 v_uv;
varying vec4 v_color;
varying vec4 v_extra;

void main() {
    float alpha = smoothstep(-v_extra.y, v_extra.y, texture2D(Texture, v_uv).a - v_extra.x) * v_color.a;
    gl_FragColor = vec4(v_color.rgb * alpha, alpha);
}
