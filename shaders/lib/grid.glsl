// A box filter over the lines, after Inigo Quilez ("Filterable procedurals"), which fades to the
// mean as a pixel nears a cell's size, after Ben Golus ("The Best Darn Grid Shader (Yet)").
// Lengths here are in cells.

uniform vec3 grid_color;
uniform vec3 grid_background_color;
uniform float grid_line_thickness;
uniform float grid_spacing;
uniform float grid_glow_strength;
uniform float grid_halo;
uniform float grid_cross_gain;

// The length of line between the start of line 0 and `at`.
vec2 line_integral(vec2 at, float width) {
    return floor(at) * width + min(fract(at), width);
}

// The share of a pixel, `footprint` wide, that the lines across each axis cover.
vec2 line_coverage(vec2 at, vec2 footprint, float width) {
    at = fract(at + 0.5) - 0.5 + 0.5 * width;
    vec2 covered = (line_integral(at + 0.5 * footprint, width) - line_integral(at - 0.5 * footprint, width)) / footprint;
    return mix(covered, vec2(width), smoothstep(0.35, 1.0, footprint));
}

// `ground` and `footprint` are in world units.
vec3 grid(vec2 ground, vec2 footprint) {
    vec2 at = (ground - vec2(0.0, global_offset)) / grid_spacing;
    float width = clamp(2.0 * grid_line_thickness / grid_spacing, 0.000001, 1.0);
    vec2 pixel = max(footprint / grid_spacing, 0.0001);

    // A frame's travel widens the filter along the track, so a fast grid neither strobes nor runs
    // backwards. The exponent is taken as if before that blur, or it would wipe out the cross lines.
    vec2 blurred = pixel + vec2(0.0, global_blur / grid_spacing);
    vec2 peak = clamp(width / pixel, width, 1.0);
    vec2 blurred_peak = clamp(width / blurred, width, 1.0);
    vec2 sharp = line_coverage(at, blurred, width) * peak / blurred_peak;
    vec2 lines = pow(max(sharp, 0.000001), vec2(grid_glow_strength)) * blurred_peak / peak;
    lines.y = min(lines.y * grid_cross_gain, 1.0);

    vec2 nearness = 1.0 - 2.0 * abs(fract(at + 0.5) - 0.5);
    nearness *= nearness;
    nearness *= nearness;
    vec2 halo = mix(nearness * nearness, vec2(1.0 / 9.0), smoothstep(0.0, 0.5, blurred));

    float intensity = lines.x + lines.y - lines.x * lines.y;
    return mix(grid_background_color, grid_color, intensity) + grid_color * (halo.x + halo.y) * grid_halo * 0.4;
}
