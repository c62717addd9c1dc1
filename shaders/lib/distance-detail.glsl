uniform float distance_detail_near;
uniform float distance_detail_far;
uniform vec3 distance_detail_color;

// 0 in full detail. It is 1 by `far`, where the renderer changes to its cheapest material.
float distance_fade(float range) {
    return smoothstep(min(distance_detail_near, distance_detail_far - 0.5), distance_detail_far, range / global_reach);
}

// A little of the rim's colour keeps a far threat's team readable.
vec3 silhouette(vec3 rim_color) {
    return mix(distance_detail_color, rim_color, 0.22);
}
