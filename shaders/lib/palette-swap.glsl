// A palette is one row of eight texels, read without filtering, in the order of `Shade`.

uniform sampler2D Palettes;

const float SHADE_GLOW = 4.5 / 8.0;
const float SHADE_CORE = 5.5 / 8.0;
const float SHADE_RIM = 6.5 / 8.0;
const float SHADE_SHADOW = 7.5 / 8.0;

vec3 palette_color(float shade, float row) {
    return texture2D(Palettes, vec2(shade, row)).rgb;
}
