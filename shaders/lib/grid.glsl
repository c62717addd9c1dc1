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

// A line's width, a frame's travel, and the cross lines' gain.
vec3 grid_shape() {
    return vec3(clamp(2.0 * grid_line_thickness / grid_spacing, 0.000001, 1.0), global_blur / grid_spacing, grid_cross_gain);
}

// `lines` is their colour and exponent, and `between` is the background and the halo's strength.
vec3 grid(vec2 at, vec2 footprint, vec4 lines, vec4 between, vec3 shape) {
    float width = shape.x;
    vec2 pixel = max(footprint, 0.0001);

    // A frame's travel widens the filter along the track, so a fast grid neither strobes nor runs
    // backwards. The exponent is taken as if before that blur, or it would wipe out the cross lines.
    vec2 blurred = vec2(pixel.x, pixel.y + shape.y);
    vec2 sharpening = vec2(1.0, clamp(blurred.y, width, 1.0) / clamp(pixel.y, width, 1.0));
    vec2 cover = pow(max(line_coverage(at, blurred, width) * sharpening, 0.000001), lines.aa) / sharpening;
    cover.y = min(cover.y * shape.z, 1.0);

    vec2 nearness = 1.0 - 2.0 * abs(fract(at + 0.5) - 0.5);
    nearness *= nearness;
    nearness *= nearness;
    vec2 halo = mix(nearness * nearness, vec2(1.0 / 9.0), smoothstep(0.0, 0.5, blurred));

    return mix(between.rgb, lines.rgb, cover.x + cover.y - cover.x * cover.y) + lines.rgb * ((halo.x + halo.y) * between.a);
}
