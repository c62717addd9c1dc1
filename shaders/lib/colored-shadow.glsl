// Shadows as colours, after PolyKnight Games' account of the shading in InnerSpace.
//
// The shadow map is the ground as the light sees it. Its colour is the highest caster's shadow
// colour, over mid grey, and its alpha is that caster's height.

uniform sampler2D Shadows;

uniform vec3 colored_shadow_color;
uniform float colored_shadow_palette_tint;
uniform float colored_shadow_strength;

const float SHADOW_CEILING = 40.0;

// x and w of the map's clip space for a point on the ground, which may come multiplied by `scale`.
// w grows down the track, which spends the texels near the ship.
vec2 shadow_map_place(vec2 ground, float scale) {
    return vec2(ground.x / SHADOW_NEAR_HALF_WIDTH, (SHADOW_APEX_Z * scale - ground.y) / SHADOW_APEX_TO_NEAR);
}

// The near and far planes cut off what is far overhead and what is under the ground.
vec4 shadow_clip(vec3 world) {
    vec2 place = shadow_map_place(world.xz - global_light.xz * world.y / max(global_light.y, SHADOW_MIN_LIGHT_HEIGHT), 1.0);
    return vec4(place.x, (SHADOW_Y_SCALE - 1.0) * place.y - SHADOW_Y_SCALE, place.y - world.y / 100.0, place.y);
}

// Nothing is cast outside the map, and shadows fade towards its border.
vec4 shadow_sample(vec2 place) {
    vec2 at = vec2(place.x, -SHADOW_Y_SCALE) / max(place.y, 0.01) + vec2(0.0, SHADOW_Y_SCALE - 1.0);
    float outside = clamp((max(abs(at.x), at.y) - 0.85) / 0.15, 0.0, 1.0);
    return mix(texture2D(Shadows, at * 0.5 + 0.5), NO_SHADOW, outside);
}

// Where a surface looks itself up in the map, and its height. Both are linear across a facet.
vec3 shadow_place(vec3 world, vec3 normal) {
    vec3 lifted = world + normal * 0.3;
    return vec3(shadow_clip(lifted).xw, lifted.y);
}

// 1 where a surface is under something else.
float covered(vec3 place) {
    return smoothstep(0.5, 1.1, shadow_sample(place.xy).a * SHADOW_CEILING - place.z);
}

float turned_from_light(vec3 normal) {
    return 1.0 - smoothstep(0.0, 0.12, dot(normal, global_light));
}

vec3 shadow_color(vec3 own_color) {
    return mix(colored_shadow_color, own_color, colored_shadow_palette_tint);
}

// The overlay blend, which multiplies the darks and screens the lights.
vec3 overlay(vec3 base, vec3 layer, float amount) {
    return base + (layer - 0.5) * (2.0 * amount) * max(min(base, 1.0 - base), 0.0);
}

vec3 colored_shadow(vec3 color, vec3 shadow, float mask) {
    return overlay(color, shadow, mask * colored_shadow_strength);
}
