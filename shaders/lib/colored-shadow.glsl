// Shadows that tint a surface with the colour of the object that casts them, after PolyKnight
// Games' account of the shading in InnerSpace.
//
// The shadow map shows the ground, with each object projected onto it along the light. A texel's
// rgb is the shadow colour of the highest object there, or mid grey if there is none, and its alpha
// is that object's height. src/render/shadow_map.rs explains the layout and the SHADOW_ defines.

uniform sampler2D Shadows;

uniform vec3 colored_shadow_color;
uniform float colored_shadow_palette_tint;
uniform float colored_shadow_strength;

// An alpha of 1 in the shadow map stands for this height, in world units.
const float MAX_CASTER_HEIGHT = 40.0;

// Returns the x and w of a point on the ground in the shadow map's clip space. Because w grows down
// the track, most of the map's texels lie near the ship.
//
// `ground_xz` may come multiplied by `scale`, in which case the result is multiplied by it too.
vec2 ground_to_shadow_xw(vec2 ground_xz, float scale) {
    // The map turns with the ship.
    float across = dot(ground_xz, vec2(-global_heading.y, global_heading.x));
    float ahead = dot(ground_xz, global_heading);
    return vec2(
        across / SHADOW_NEAR_HALF_WIDTH,
        (SHADOW_APEX_Z * scale + ahead) / SHADOW_APEX_TO_NEAR
    );
}

// Projects a point along the light into the shadow map's clip space. Depth falls as height rises,
// so the depth test keeps the highest object, and the far plane cuts off what is underground.
vec4 world_to_shadow_clip(vec3 world) {
    const float HEIGHT_PER_UNIT_DEPTH = 100.0;

    float light_height = max(global_light.y, SHADOW_MIN_LIGHT_HEIGHT);
    vec2 xw = ground_to_shadow_xw(world.xz - global_light.xz * world.y / light_height, 1.0);
    float w = xw.y;
    float y = (SHADOW_Y_SCALE - 1.0) * w - SHADOW_Y_SCALE;
    return vec4(xw.x, y, w - world.y / HEIGHT_PER_UNIT_DEPTH, w);
}

// Reads the shadow map at a clip-space x and w. Shadows fade out towards the map's sides and its
// far end, so that its border does not show.
vec4 sample_shadow_map(vec2 xw) {
    const float FADE_START = 0.85;
    const float FADE_WIDTH = 0.15;

    vec2 ndc = vec2(xw.x, -SHADOW_Y_SCALE) / max(xw.y, 0.01) + vec2(0.0, SHADOW_Y_SCALE - 1.0);
    float fade = clamp((max(abs(ndc.x), ndc.y) - FADE_START) / FADE_WIDTH, 0.0, 1.0);
    return mix(texture2D(Shadows, ndc * 0.5 + 0.5), NO_SHADOW, fade);
}

// Returns what `cast_shadow_mask` needs to know of a point: its x and w in the shadow map, and its
// height. All three are linear across a face, so they can be worked out at its vertices.
vec3 shadow_coordinates(vec3 world, vec3 normal) {
    // Moving the point off its surface keeps the surface from shadowing itself.
    const float NORMAL_BIAS = 0.3;

    vec3 biased = world + normal * NORMAL_BIAS;
    return vec3(world_to_shadow_clip(biased).xw, biased.y);
}

// Returns 1 if a higher object stands between a point and the light, and 0 if none does.
float cast_shadow_mask(vec3 coordinates) {
    // The shadow fades in as the object's height above the point grows between these two gaps.
    const float MIN_GAP = 0.5;
    const float FULL_SHADOW_GAP = 1.1;

    float caster_height = sample_shadow_map(coordinates.xy).a * MAX_CASTER_HEIGHT;
    return smoothstep(MIN_GAP, FULL_SHADOW_GAP, caster_height - coordinates.z);
}

// Returns 1 for a surface that faces away from the light, and 0 for one that faces it.
float self_shadow_mask(vec3 normal) {
    const float TERMINATOR_WIDTH = 0.12;

    return 1.0 - smoothstep(0.0, TERMINATOR_WIDTH, dot(normal, global_light));
}

// Returns the colour of an object's shadows, given the shadow colour in its palette.
vec3 object_shadow_color(vec3 palette_shadow_color) {
    return mix(colored_shadow_color, palette_shadow_color, colored_shadow_palette_tint);
}

// Applies the overlay blend mode, in which a `layer` below mid grey darkens and one above lightens.
vec3 overlay_blend(vec3 base, vec3 layer, float amount) {
    return base + (layer - 0.5) * (2.0 * amount) * max(min(base, 1.0 - base), 0.0);
}

// Tints a surface's colour with its shadow colour. `shadow_mask` is 1 in shadow and 0 in the light.
vec3 colored_shadow(vec3 color, vec3 shadow_color, float shadow_mask) {
    return overlay_blend(color, shadow_color, shadow_mask * colored_shadow_strength);
}
