#include "lib/heavens.glsl"
#include "lib/noise.glsl"
#include "lib/sky.glsl"

float stars(vec2 map, float pixel) {
    vec2 at = map * 42.0;
    float dice = hash(floor(at));
    vec2 offset = (fract(at) - 0.2 - 0.6 * fract(dice * vec2(91.0, 517.0))) / (42.0 * max(pixel, 0.0012));
    float twinkle = 0.7 + 0.6 * abs(fract(v_drift.x + dice * 77.0) - 0.5);
    // A star is never smaller than a pixel, so it dims where pixels are large.
    return max(dice - 0.72, 0.0) * 3.5 * min(0.0022 / pixel, 1.0) * max(1.0 - dot(offset, offset) * 0.55, 0.0) * twinkle;
}

// On a flat plane down the track, where its stripes are straight.
vec3 with_sun(vec3 color, vec3 direction, float pixel) {
    float size = sky_sun_size + 0.00001;
    float stripes = v_amounts.y;
    vec2 at = (direction.xy / max(-direction.z, 0.01) - vec2(0.0, sky_sun_height)) / size;
    float edge = pixel / size;
    // The gaps drift down, and widen as they go.
    float gap = (0.5 - at.y) * 0.24 * min(stripes, 1.0) - 0.001;
    float band = abs(fract(at.y * stripes + v_drift.y) - 0.5);
    float whole = 1.0 - clamp((gap - band) / (edge * stripes + 0.001) + 0.5, 0.0, 1.0) * smoothstep(0.0, 0.03, gap);
    float disc = clamp((1.0 - length(at)) / edge + 0.5, 0.0, 1.0) * step(0.0001, sky_sun_size);
    return mix(color, mix(sky_sun_bottom_color, sky_sun_top_color, smoothstep(-0.55, 0.95, at.y)), disc * whole);
}

vec3 with_skyline(vec3 color, vec2 map, float pixel) {
    float city = v_amounts.w;
    float along = map.x + v_drift.w;
    vec2 zigzag = abs(fract(along * vec2(3.3, 10.7) + vec2(0.5, 0.2)) - 0.5);
    float ridge = zigzag.x * 1.3 + zigzag.y * 0.55 + abs(fract(along * 27.1) - 0.5) * 0.18;
    float tower = hash(vec2(floor(along * 46.0), 3.0));
    float height = v_skyline.a * mix(ridge, 0.2 + tower * tower, city) * (0.3 + min(abs(along) * 2.5, 0.7));
    vec2 pane = vec2(along * 230.0, map.y * 190.0);
    float window = step(0.8, hash(floor(pane))) * step(0.45, fract(pane.x)) * step(0.45, fract(pane.y)) * city;
    vec3 skyline = mix(v_skyline.rgb, sky_sun_top_color, window * 0.45);
    return mix(color, skyline, clamp((height - map.y) / pixel + 0.5, 0.0, 1.0) * step(0.0001, v_skyline.a));
}

void main() {
    vec3 direction = normalize(v_ray.xyz);
    vec2 map = sky_map(direction);
    float rise = max(direction.y, 0.0);
    float pixel = v_ray.w;

    vec3 glow = sky_sun_glow(map * vec2(0.55, 0.75) + vec2(0.0, sky_sun_height * 0.25), 1.0);
    vec3 color = sky_gradient(rise) + glow * 0.3;
    color += stars(map, pixel) * v_amounts.x * smoothstep(0.05, 0.3, rise) * vec3(0.9, 0.85, 1.0);
    color = with_sun(color, direction, pixel);

    vec2 streaks = texture2D(Noise, vec2(map.x * 0.33 + v_drift.z, map.y * 3.1)).gb;
    float cloud = smoothstep(0.5, 0.85, streaks.x * 0.65 + streaks.y * 0.35) * v_amounts.z * (1.0 - smoothstep(0.1, 0.48, rise));
    color = mix(color, v_cloud.rgb + glow * 0.5, cloud);

    color = with_skyline(color, map, pixel);
    float haze = v_haze.a / (1.0 + rise * v_cloud.a);
    color = mix(color, v_haze.rgb, haze * haze);

    // Half a step of noise hides the bands of an 8-bit gradient.
    gl_FragColor = vec4(color + (hash(floor(map / pixel)) - 0.5) / 255.0, 0.0);
}
