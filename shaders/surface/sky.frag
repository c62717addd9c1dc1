// Draws the sky in layers, from the back: a gradient, stars, a striped sun, clouds, a distant
// skyline, fog and the shade ahead.
//
// Throughout, `sky_point` is a result of `panorama_position`, `pixel_size` is in radians, and
// `elevation` runs from 0 at the horizon to 1 straight overhead.

#include "lib/globals.glsl"
#include "lib/heavens.glsl"
#include "lib/noise.glsl"
#include "lib/shade.glsl"
#include "lib/sky.glsl"

const float TURN = 6.2831853;

// Returns a direction's azimuth from the sun and its height, both in radians at the horizon. Unlike
// `sky_position`, this looks the same whichever way the track has turned. Everything that is drawn
// with it repeats a whole number of times in a turn, so there is no seam.
vec2 panorama_position(vec3 direction) {
    // This stretches the upper sky about as a Mercator map does, which keeps the stars round.
    const float STRETCH = 0.75;

    float height = direction.y * inversesqrt(1.0 - STRETCH * direction.y * direction.y);
    return vec2(atan(direction.x, -direction.z), height);
}

// Returns a wave that falls from 0.5 to 0 and rises again between whole numbers.
float triangle_wave(float phase) {
    return abs(fract(phase) - 0.5);
}

// Returns the brightness of the star field. The sky is cut into cells, with at most a star in each.
float star_brightness(vec2 sky_point, float pixel_size) {
    const float CELLS_PER_RADIAN = 264.0 / TURN;
    const float EMPTY_CELL_FRACTION = 0.72;
    // This brings the brightest star up to about 1.
    const float GAIN = 3.5;
    // A star is about a pixel in radius, but no smaller than this many radians.
    const float MIN_RADIUS = 0.0012;
    // Where pixels are larger than this, stars dim to make up for being drawn larger.
    const float FULL_BRIGHTNESS_PIXEL_SIZE = 0.0022;
    const float EDGE_FALLOFF = 0.55;

    vec2 cell_position = sky_point * CELLS_PER_RADIAN;
    float random = hash(floor(cell_position));
    // The fractions of large multiples of one random number serve as further random numbers.
    vec2 random_position = fract(random * vec2(91.0, 517.0));
    float random_phase = random * 77.0;

    // A star stays in the middle 0.6 of its cell, so that the cell's border does not cut it off.
    vec2 from_star = fract(cell_position) - 0.2 - 0.6 * random_position;
    vec2 offset = from_star / (CELLS_PER_RADIAN * max(pixel_size, MIN_RADIUS));
    float shape = max(1.0 - dot(offset, offset) * EDGE_FALLOFF, 0.0);
    // Twinkling varies the brightness between 0.7 and 1.
    float twinkle = 0.7 + 0.6 * triangle_wave(v_animation.x + random_phase);
    float dimming = min(FULL_BRIGHTNESS_PIXEL_SIZE / pixel_size, 1.0);
    return max(random - EMPTY_CELL_FRACTION, 0.0) * GAIN * dimming * shape * twinkle;
}

vec3 add_stars(vec3 color, vec2 sky_point, float elevation, float pixel_size) {
    const vec3 STAR_COLOR = vec3(0.9, 0.85, 1.0);
    // Stars fade in between these elevations, above the bright horizon.
    const float FADE_START = 0.05;
    const float FADE_END = 0.3;

    float strength = v_settings.x;
    float visibility = smoothstep(FADE_START, FADE_END, elevation);
    return color + star_brightness(sky_point, pixel_size) * strength * visibility * STAR_COLOR;
}

// The sun is drawn on a flat plane across the track, because the sky's map would bend its stripes.
vec3 add_sun(vec3 color, vec3 direction, float pixel_size) {
    // Heights are in radii from the sun's centre. The gaps start at this one, and widen below it.
    const float GAPS_TOP = 0.5;
    const float GAP_GROWTH = 0.24;
    // A gap fades in until its half width is this fraction of the stripes' spacing.
    const float GAP_FADE_IN = 0.03;
    // The colour changes from the bottom's to the top's between these heights.
    const float GRADIENT_BOTTOM = -0.55;
    const float GRADIENT_TOP = 0.95;

    float radius = sky_sun_size + 0.00001;
    vec2 point = (direction.xy / max(-direction.z, 0.01) - vec2(0.0, sky_sun_height)) / radius;
    float radii_per_pixel = pixel_size / radius;
    float has_sun = step(0.0001, min(sky_sun_size, -direction.z));
    float disc_coverage = clamp((1.0 - length(point)) / radii_per_pixel + 0.5, 0.0, 1.0) * has_sun;

    float stripe_count = v_settings.y;
    float gap_half_width = (GAPS_TOP - point.y) * GAP_GROWTH * min(stripe_count, 1.0) - 0.001;
    float gap_distance = triangle_wave(point.y * stripe_count + v_animation.y);
    float stripes_per_pixel = radii_per_pixel * stripe_count + 0.001;
    float gap_coverage = clamp((gap_half_width - gap_distance) / stripes_per_pixel + 0.5, 0.0, 1.0)
        * smoothstep(0.0, GAP_FADE_IN, gap_half_width);

    float top_weight = smoothstep(GRADIENT_BOTTOM, GRADIENT_TOP, point.y);
    vec3 sun_color = mix(sky_sun_bottom_color, sky_sun_top_color, top_weight);
    return mix(color, sun_color, disc_coverage * (1.0 - gap_coverage));
}

// `sunlight` is the sun's glow at this point, which lights the clouds.
vec3 add_clouds(vec3 color, vec2 sky_point, float elevation, vec3 sunlight) {
    // The noise repeats far more often upwards than sideways, which draws it out into streaks.
    const vec2 TILES_PER_RADIAN = vec2(2.0 / TURN, 3.1);
    const float COARSE_WEIGHT = 0.65;
    const float FINE_WEIGHT = 0.35;
    // Cloud starts where the noise reaches the first value, and is thickest from the second.
    const float THIN_NOISE = 0.5;
    const float THICK_NOISE = 0.85;
    // Clouds fade out between these elevations.
    const float FADE_START = 0.1;
    const float FADE_END = 0.48;
    const float SUNLIGHT_STRENGTH = 0.5;

    vec2 uv = sky_point * TILES_PER_RADIAN;
    uv.x += v_animation.z;
    vec2 layers = texture2D(Noise, uv).gb;
    float noise = layers.x * COARSE_WEIGHT + layers.y * FINE_WEIGHT;
    float thickness = v_settings.z;
    float opacity = smoothstep(THIN_NOISE, THICK_NOISE, noise) * thickness
        * (1.0 - smoothstep(FADE_START, FADE_END, elevation));
    return mix(color, v_cloud_color_and_fog_falloff.rgb + sunlight * SUNLIGHT_STRENGTH, opacity);
}

// Returns the height of a mountain ridge, from 0 to about 1. It is the sum of three waves, each
// finer and lower than the last, whose frequencies are unrelated so that it does not repeat.
float ridge_height(float azimuth) {
    float turns = azimuth / TURN;
    return triangle_wave(turns * 21.0 + 0.5) * 1.3
        + triangle_wave(turns * 67.0 + 0.2) * 0.55
        + triangle_wave(turns * 170.0) * 0.18;
}

// Returns the height of a row of towers, from 0.2 to 1.2. Most of them are low.
float tower_height(float azimuth) {
    const float TOWERS_PER_RADIAN = 290.0 / TURN;
    const float MIN_HEIGHT = 0.2;
    const float SEED = 3.0;

    float random = hash(vec2(floor(azimuth * TOWERS_PER_RADIAN), SEED));
    return MIN_HEIGHT + random * random;
}

// Returns 1 in a tower's lit window, and 0 elsewhere.
float lit_window_mask(vec2 skyline_point) {
    const vec2 WINDOWS_PER_RADIAN = vec2(230.0, 190.0);
    const float UNLIT_FRACTION = 0.8;
    // This fraction of each window's cell, along each axis, is wall.
    const float WALL_FRACTION = 0.45;

    vec2 cell_position = skyline_point * WINDOWS_PER_RADIAN;
    float is_lit = step(UNLIT_FRACTION, hash(floor(cell_position)));
    vec2 is_glass = step(WALL_FRACTION, fract(cell_position));
    return is_lit * is_glass.x * is_glass.y;
}

vec3 add_skyline(vec3 color, vec2 sky_point, float pixel_size) {
    // The skyline dips straight ahead, to leave the sun in view, and rises to each side.
    const float CENTER_HEIGHT = 0.3;
    const float RISE_PER_RADIAN = 2.5;
    const float MAX_RISE = 0.7;
    const float WINDOW_BRIGHTNESS = 0.45;

    float city_amount = v_settings.w;
    float azimuth = sky_point.x + v_animation.w;
    float profile = mix(ridge_height(azimuth), tower_height(azimuth), city_amount);
    float dip = CENTER_HEIGHT + min(abs(azimuth) * RISE_PER_RADIAN, MAX_RISE);
    float height = v_skyline.a * profile * dip;
    float has_skyline = step(0.0001, v_skyline.a);
    float coverage = clamp((height - sky_point.y) / pixel_size + 0.5, 0.0, 1.0) * has_skyline;

    float window = lit_window_mask(vec2(azimuth, sky_point.y)) * city_amount;
    vec3 skyline_color = mix(v_skyline.rgb, sky_sun_top_color, window * WINDOW_BRIGHTNESS);
    return mix(color, skyline_color, coverage);
}

// The sky turns to the fog's colour at the horizon, where it meets the fogged ground.
vec3 add_fog(vec3 color, float elevation) {
    float thickness = v_fog.a / (1.0 + elevation * v_cloud_color_and_fog_falloff.a);
    return mix(color, v_fog.rgb, thickness * thickness);
}

void main() {
    // Shrinking the map towards the sun's centre spreads the sun's glow, mostly sideways.
    const vec2 GLOW_SCALE = vec2(0.55, 0.75);
    const float GLOW_STRENGTH = 0.3;

    vec3 direction = normalize(v_ray_and_pixel_size.xyz);
    float pixel_size = v_ray_and_pixel_size.w;
    vec2 sky_point = panorama_position(direction);
    float elevation = max(direction.y, 0.0);
    vec2 glow_point =
        sky_position(direction) * GLOW_SCALE + vec2(0.0, sky_sun_height * (1.0 - GLOW_SCALE.y));
    vec3 sunlight = sun_glow(glow_point, 1.0);

    vec3 color = sky_gradient(elevation) + sunlight * GLOW_STRENGTH;
    color = add_stars(color, sky_point, elevation, pixel_size);
    color = add_sun(color, direction, pixel_size);
    color = add_clouds(color, sky_point, elevation, sunlight);
    color = add_skyline(color, sky_point, pixel_size);
    color = add_fog(color, elevation);
    color = shade(color, shade_amount(direction));

    // Half a step of noise either way hides the bands of an 8-bit gradient.
    float dither = (hash(floor(sky_point / pixel_size)) - 0.5) / 255.0;
    // An alpha of 0 marks the pixel as not a solid mesh, so it needs no anti-aliasing.
    gl_FragColor = vec4(color + dither, 0.0);
}
