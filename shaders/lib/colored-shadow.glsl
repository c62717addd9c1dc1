// Shadows as colours, after PolyKnight Games' account of the shading in InnerSpace.
//
// The shadow map is the ground as the light sees it. Its colour is the highest caster's shadow
// colour, over mid grey, and its alpha is that caster's height.

uniform sampler2D Shadows;

uniform vec3 colored_shadow_color;
uniform float colored_shadow_palette_tint;
uniform float colored_shadow_strength;

const float SHADOW_CEILING = 40.0;

// A point's clip position in the map. w grows down the track, which spends the texels near the ship.
// The near and far planes cut off what is far overhead and what is under the ground.
vec4 shadow_clip(vec3 world) {
    vec2 ground = world.xz - global_light.xz * world.y / max(global_light.y, 0.15);
    float w = (42.0 - ground.y) / 30.0;
    return vec4(ground.x / 26.0, (11.0 * w - 20.0) / 9.0, w - world.y / 100.0, w);
}

// Nothing is cast outside the map, and shadows fade towards its border. `clip` is x, y and w.
vec4 shadow_sample(vec3 clip) {
    vec2 at = clip.xy / max(clip.z, 0.01);
    float outside = clamp((max(abs(at.x), at.y) - 0.85) / 0.15, 0.0, 1.0);
    return mix(texture2D(Shadows, at * 0.5 + 0.5), vec4(0.5, 0.5, 0.5, 0.0), outside);
}

// Where a surface looks itself up in the map, and its height. Both are linear across a facet.
vec4 shadow_place(vec3 world, vec3 normal) {
    vec3 lifted = world + normal * 0.3;
    return vec4(shadow_clip(lifted).xyw, lifted.y);
}

// 1 where a surface is under something else.
float covered(vec4 place) {
    return smoothstep(0.5, 1.1, shadow_sample(place.xyz).a * SHADOW_CEILING - place.w);
}

float turned_from_light(vec3 normal) {
    return 1.0 - smoothstep(0.0, 0.12, dot(normal, global_light));
}

vec3 shadow_color(vec3 own_color) {
    return mix(colored_shadow_color, own_color, colored_shadow_palette_tint);
}

vec3 overlay(vec3 base, vec3 layer) {
    return mix(2.0 * base * layer, 1.0 - 2.0 * (1.0 - base) * (1.0 - layer), step(0.5, base));
}

vec3 colored_shadow(vec3 color, vec3 shadow, float mask) {
    return mix(color, overlay(min(color, 1.0), shadow), mask * colored_shadow_strength);
}
