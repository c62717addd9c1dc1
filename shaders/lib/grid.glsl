// The lines on the ground, filtered so that they do not shimmer at any distance or speed.
//
// This is a box filter, after Inigo Quilez ("Filterable procedurals"), which fades to the mean as a
// pixel nears a cell's size, after Ben Golus ("The Best Darn Grid Shader (Yet)").
//
// Lengths here are in grid cells. In each vec2, x is for the lines that run along the z axis, and
// y is for those that run along the x axis. The cross lines are those that the ship flies across.

uniform vec3 grid_color;
uniform vec3 grid_background_color;
uniform float grid_line_thickness;
uniform float grid_spacing;
uniform float grid_glow_strength;
uniform float grid_halo;
uniform float grid_cross_gain;

// The settings that `grid` draws with. It does not read the uniforms itself, because without a GPU
// it is cheaper for a fragment shader to get them as varyings.
struct GridStyle {
    vec3 line_color;
    // A pixel's coverage is raised to this power, so a higher one makes lines look tighter.
    float line_exponent;
    vec3 background_color;
    float halo_strength;
    float line_width;
    // How far the camera moves in one frame.
    float motion_blur;
    // This multiplies the cross lines, which the motion blur dims.
    float cross_gain;
};

GridStyle grid_style_from_uniforms() {
    const float MAX_HALO_STRENGTH = 0.4;

    return GridStyle(
        grid_color,
        grid_glow_strength,
        grid_background_color,
        grid_halo * MAX_HALO_STRENGTH,
        clamp(2.0 * grid_line_thickness / grid_spacing, 0.000001, 1.0),
        global_blur / grid_spacing,
        grid_cross_gain
    );
}

// Returns the total width of line between 0 and `point`, if a line starts at each whole number.
vec2 line_integral(vec2 point, float width) {
    return floor(point) * width + min(fract(point), width);
}

// Returns the fraction of a pixel that lines cover. `footprint` is the pixel's size on the ground.
vec2 line_coverage(vec2 point, vec2 footprint, float width) {
    // The fade to the mean starts at this footprint, and is complete at a whole cell.
    const float FADE_START = 0.35;

    // Measuring from the start of the nearest line keeps the integrals small, and so precise.
    vec2 center = fract(point + 0.5) - 0.5 + 0.5 * width;
    vec2 integral_to_end = line_integral(center + 0.5 * footprint, width);
    vec2 integral_to_start = line_integral(center - 0.5 * footprint, width);
    vec2 coverage = (integral_to_end - integral_to_start) / footprint;
    return mix(coverage, vec2(width), smoothstep(FADE_START, 1.0, footprint));
}

// Returns the soft glow beside the lines. It too fades to its mean where pixels are large.
vec2 line_halo(vec2 point, vec2 footprint) {
    // The halo is the eighth power of a ramp from 0 to 1, whose mean is a ninth.
    const vec2 MEAN_HALO = vec2(1.0 / 9.0);

    vec2 ramp = 1.0 - 2.0 * abs(fract(point + 0.5) - 0.5);
    vec2 squared = ramp * ramp;
    vec2 fourth_power = squared * squared;
    return mix(fourth_power * fourth_power, MEAN_HALO, smoothstep(0.0, 0.5, footprint));
}

// Returns the colour of a pixel that is centred on `point` and covers `pixel_footprint` of ground.
// `heading` is the direction of flight over the grid.
vec3 grid(vec2 point, vec2 pixel_footprint, vec2 heading, GridStyle style) {
    float width = style.line_width;
    vec2 footprint = max(pixel_footprint, 0.0001);

    // A frame's travel widens the filter, so that a fast grid neither strobes nor seems to run
    // backwards. The fourth power keeps lines crisp while the flight is roughly along them.
    vec2 crossing = heading * heading * heading * heading;
    vec2 blurred = footprint + style.motion_blur * crossing;
    // The blur spreads the cross lines so thin that the exponent would wipe them out. So that
    // dimming is undone while the exponent is applied.
    vec2 dimming = clamp(blurred, width, 1.0) / clamp(footprint, width, 1.0);
    vec2 undimmed = max(line_coverage(point, blurred, width) * dimming, 0.000001);
    vec2 coverage = pow(undimmed, vec2(style.line_exponent)) / dimming;
    coverage = min(coverage * mix(vec2(1.0), vec2(style.cross_gain), heading * heading), 1.0);

    float total_coverage = coverage.x + coverage.y - coverage.x * coverage.y;
    vec2 halo = line_halo(point, blurred);
    return mix(style.background_color, style.line_color, total_coverage)
        + style.line_color * ((halo.x + halo.y) * style.halo_strength);
}
