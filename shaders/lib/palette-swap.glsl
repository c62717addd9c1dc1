// A palette is one row of eight texels, read without filtering, in the order of `Shade`.

uniform sampler2D Palettes;

const float SHADE_GLOW = (GLOW_SHADE + 0.5) / SHADE_COUNT;
const float SHADE_CORE = (CORE_SHADE + 0.5) / SHADE_COUNT;
const float SHADE_RIM = (RIM_SHADE + 0.5) / SHADE_COUNT;
const float SHADE_SHADOW = (SHADOW_SHADE + 0.5) / SHADE_COUNT;

vec3 palette_color(float shade, float row) {
    return texture2D(Palettes, vec2(shade, row)).rgb;
}
