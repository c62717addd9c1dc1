// One grain in each channel, in the order of `Grain`. Mid grey is neutral.
uniform sampler2D Grain;

uniform float triplanar_scale;
uniform float triplanar_sharpness;
uniform float triplanar_strength;

// What to multiply a surface's colour by.
float triplanar(vec3 point, vec3 normal, vec4 channels) {
    vec3 weight = pow(abs(normal) + 0.001, vec3(triplanar_sharpness));
    point *= triplanar_scale;
    vec4 grain = texture2D(Grain, point.zy) * weight.x + texture2D(Grain, point.xz) * weight.y + texture2D(Grain, point.xy) * weight.z;
    return 1.0 + dot(grain / (weight.x + weight.y + weight.z) - 0.5, channels) * 2.0 * triplanar_strength;
}
