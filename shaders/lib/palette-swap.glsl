// Looks up colours in palettes, so that one model can be drawn in any team's colours.
//
// A model stores no colours. Each part of it names a shade, which is a role such as body or glow,
// and the object's palette has a colour for each shade.

// Each row is a palette, with one texel for each `PaletteShade`. It is read without filtering.
uniform sampler2D Palettes;

// These are the u coordinates of the shades that shaders look up by name.
const float DARK_SHADE_U = (DARK_SHADE + 0.5) / SHADE_COUNT;
const float GLOW_SHADE_U = (GLOW_SHADE + 0.5) / SHADE_COUNT;
const float CORE_SHADE_U = (CORE_SHADE + 0.5) / SHADE_COUNT;
const float RIM_SHADE_U = (RIM_SHADE + 0.5) / SHADE_COUNT;
const float SHADOW_SHADE_U = (SHADOW_SHADE + 0.5) / SHADE_COUNT;

vec3 palette_color(float shade_u, float palette_v) {
    return texture2D(Palettes, vec2(shade_u, palette_v)).rgb;
}
