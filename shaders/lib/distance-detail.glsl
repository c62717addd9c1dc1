// Fades distant objects to unlit silhouettes, which are cheap to draw and easy to read.

uniform float distance_detail_near;
uniform float distance_detail_far;
uniform vec3 distance_detail_color;

// Returns 0 for full detail and 1 for a silhouette. It reaches 1 at `distance_detail_far`, so the
// renderer can change to its cheapest material there without a visible jump.
float silhouette_amount(float eye_distance) {
    // `smoothstep` is undefined unless its first edge is below its second.
    float fade_start = min(distance_detail_near, distance_detail_far - 0.5);
    return smoothstep(fade_start, distance_detail_far, eye_distance / global_reach);
}

// A silhouette keeps a little of the object's rim colour, which shows a distant threat's team.
vec3 silhouette_color(vec3 rim_color) {
    const float RIM_FRACTION = 0.22;

    return mix(distance_detail_color, rim_color, RIM_FRACTION);
}
