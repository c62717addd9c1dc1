// Gives a surface its grain, which is a greyscale detail texture such as rock or wood. The texture
// is projected along the object's axes, so that models need no texture coordinates.

// Each channel holds one kind of grain, in the order of `GrainTexture`. Mid grey is neutral.
uniform sampler2D Grain;

uniform float triplanar_scale;
uniform float triplanar_sharpness;
uniform float triplanar_strength;

// Returns a weight for each channel of the texture, which is 0 for all but the chosen one.
vec4 grain_weights(float channel, float strength) {
    vec4 is_chosen = vec4(equal(vec4(floor(channel + 0.5)), vec4(0.0, 1.0, 2.0, 3.0)));
    // Doubling turns the texture's half either side of mid grey into a range of -1 to 1.
    return is_chosen * strength * 2.0 * triplanar_strength;
}

// Returns the fraction by which one projection of the grain brightens the albedo, or darkens it if
// negative. A flat face needs only this, along the axis that is nearest to its normal.
float planar_grain(vec2 uv, vec4 channel_weights) {
    return dot(texture2D(Grain, uv) - 0.5, channel_weights);
}

// Returns the same for a curved surface, by blending three projections according to its normal.
float triplanar_grain(vec3 point, vec3 normal, vec4 channel_weights) {
    vec3 axis_weights = pow(abs(normal) + 0.001, vec3(triplanar_sharpness));
    vec3 scaled = point * triplanar_scale;
    vec3 projections = vec3(
        planar_grain(scaled.zy, channel_weights),
        planar_grain(scaled.zx, channel_weights),
        planar_grain(scaled.xy, channel_weights)
    );
    return dot(projections, axis_weights) / (axis_weights.x + axis_weights.y + axis_weights.z);
}
