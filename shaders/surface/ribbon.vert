// Places the ribbon, which is the see-through floor that the corridor has in the air, and works out
// its colours. lib/ribbon.glsl explains the varyings.

#include "lib/globals.glsl"
#include "lib/vertex.glsl"
#include "lib/colored-shadow.glsl"
#include "lib/fog.glsl"
#include "lib/grid.glsl"
#include "lib/ribbon.glsl"

uniform vec3 grid_beat_color;

// The glass hides this much of what is behind it, which keeps threats readable against the ground.
const float GLASS_OPACITY = 0.72;
// It has this much of the ambient colour, so that shadows have some light to tint.
const float SHEEN = 0.13;
// The ground's lines have a halo, and these do not. They make up for it with their width.
const float LINE_WIDTH_SCALE = 1.5;

void main() {
    // This is where the vertex would be if the track only turned, which is how shadows see it.
    vec2 ground_xz = normal.xy;
    // This falls to 0 at the ribbon's ends.
    float opacity = normal.w;
    // The glass also fades as the track comes down to the ground, which leaves only the rails.
    float glass_amount = normal.z * opacity;

    GridStyle style = grid_style_from_uniforms();
    float fog_amount = fog_opacity_at(distance(position, global_eye), position.y);
    vec3 glass = style.background_color + global_ambient * SHEEN;
    vec3 line = (style.line_color - style.background_color) * (1.0 - fog_amount);
    float line_width = min(style.line_width * LINE_WIDTH_SCALE, 1.0);

    v_grid_and_shadow_position = vec4(texcoord / grid_spacing, ground_to_shadow_xw(ground_xz, 1.0));
    v_grid_settings = vec4(line_width, style.motion_blur, texcoord.x, grid_spacing);
    v_glass = vec4(mix(glass, fog_color * GLASS_OPACITY, fog_amount), GLASS_OPACITY) * glass_amount;
    v_line_and_shadow_strength = vec4(line * glass_amount, colored_shadow_strength);
    v_rail = vec4(grid_beat_color, 1.0) * opacity;
    gl_Position = Projection * vec4(position, 1.0);
}
