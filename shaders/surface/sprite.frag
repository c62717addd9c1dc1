// Draws a sprite, such as an enemy's shot, in its palette's colours and with an outline.

// r: 0 where the sprite has the palette's glow colour, and 1 where it has its core colour.
// g: the distance to the sprite's shape, as a fraction of OUTLINE_RANGE_TEXELS.
// a: the shape's coverage.
uniform sampler2D Sprites;

// xy: the position in the atlas. zw: the offset and the slope that `outline_ramp` returns.
varying vec4 v_uv_and_outline_ramp;
// rgb: the palette's glow colour. a: the whole sprite's opacity.
varying vec4 v_glow_color_and_opacity;
varying vec3 v_core_color;
varying vec3 v_outline_color;

// Fainter fragments are discarded, because the depth that they wrote would hide what is behind.
const float MIN_ALPHA = 0.05;

void main() {
    vec4 texel = texture2D(Sprites, v_uv_and_outline_ramp.xy);
    vec2 ramp = v_uv_and_outline_ramp.zw;
    float outline_coverage = clamp(ramp.x - ramp.y * texel.g, 0.0, 1.0) * (1.0 - texel.a);
    vec3 shape_color = mix(v_glow_color_and_opacity.rgb, v_core_color, texel.r);

    vec3 premultiplied = shape_color * texel.a + v_outline_color * outline_coverage;
    vec4 color = vec4(premultiplied, texel.a + outline_coverage) * v_glow_color_and_opacity.a;
    if (color.a < MIN_ALPHA) discard;
    gl_FragColor = color;
}
