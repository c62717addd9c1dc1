// An outlined sprite. The atlas's red channel runs from the palette's glow to its core.

uniform sampler2D Sprites;

varying vec4 v_place;
varying vec4 v_glow;
varying vec3 v_core;
varying vec3 v_outline;

void main() {
    vec4 sprite = texture2D(Sprites, v_place.xy);
    float outline = clamp(v_place.z - v_place.w * sprite.g, 0.0, 1.0) * (1.0 - sprite.a);
    vec4 whole = vec4(mix(v_glow.rgb, v_core, sprite.r) * sprite.a + v_outline * outline, sprite.a + outline) * v_glow.a;
    if (whole.a < 0.05) discard;
    gl_FragColor = whole;
}
