// One grain in each channel, in the order of `Grain`. Mid grey is neutral.
uniform sampler2D Grain;

uniform float triplanar_scale;
uniform float triplanar_sharpness;
uniform float triplanar_strength;

vec4 grain_channels(float channel, float strength) {
    return vec4(equal(vec4(floor(channel + 0.5)), vec4(0.0, 1.0, 2.0, 3.0))) * strength * 2.0 * triplanar_strength;
}

// The share of a surface's colour that one projection adds. A flat facet takes only the nearest one.
float planar(vec2 place, vec4 channels) {
    return dot(texture2D(Grain, place) - 0.5, channels);
}

float triplanar(vec3 point, vec3 normal, vec4 channels) {
    vec3 weight = pow(abs(normal) + 0.001, vec3(triplanar_sharpness));
    point *= triplanar_scale;
    vec3 grains = vec3(planar(point.zy, channels), planar(point.zx, channels), planar(point.xy, channels));
    return dot(grains, weight) / (weight.x + weight.y + weight.z);
}
