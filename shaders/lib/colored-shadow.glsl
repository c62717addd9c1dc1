// Shadows as colours, after PolyKnight Games' account of the shading in InnerSpace.
//
// The shadow map is the ground as the light sees it. Its colour is the highest caster's shadow
// colour, over mid grey, and its alpha is that caster's height.

uniform vec3 colored_shadow_color;
uniform float colored_shadow_palette_tint;
uniform float colored_shadow_strength;

const float SHADOW_CEILING = 40.0;

// A point's clip position in the map. w grows down the track, which spends the texels near the ship.
vec4 shadow_clip(vec3 world) {
    vec2 ground = world.xz - global_light.xz * world.y / max(global_light.y, 0.15);
    float w = (42.0 - ground.y) / 30.0;
    return vec4(ground.x / 26.0, (11.0 * w - 20.0) / 9.0, -world.y / 100.0, w);
}

// Nothing is cast outside the map, and shadows fade towards its border.
vec4 shadow_sample(sampler2D map, vec3 world) {
    vec4 clip = shadow_clip(world);
    vec2 at = clip.xy / max(clip.w, 0.01);
    return mix(texture2D(map, at * 0.5 + 0.5), vec4(0.5, 0.5, 0.5, 0.0), smoothstep(0.85, 1.0, max(abs(at.x), at.y)));
}

// 1 where a surface is turned from the light or under something else.
float shadow_mask(sampler2D map, vec3 world, vec3 normal) {
    vec3 lifted = world + normal * 0.3;
    float covered = smoothstep(0.5, 1.1, shadow_sample(map, lifted).a * SHADOW_CEILING - lifted.y);
    return max(covered, 1.0 - smoothstep(0.0, 0.12, dot(normal, global_light)));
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
