uniform float fog_density;
uniform vec3 fog_color;
uniform float fog_height;

float fog_depth(float range, float height) {
    return range / global_reach * fog_density / (1.0 + max(height, 0.0) / fog_height);
}

// The share of a colour that the fog takes. Squaring the depth keeps the near field clear.
float fog_share(float depth) {
    return 1.0 - exp(-depth * depth / (depth + 0.25));
}

float fog_amount(float range, float height) {
    return fog_share(fog_depth(range, height));
}

vec3 fog(vec3 color, float range, float height) {
    return mix(color, fog_color, fog_amount(range, height));
}
