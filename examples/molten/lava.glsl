// Dark rock, with molten cracks that creep downhill and swell on the beat.

uniform float heat = 0.35;  // 0 to 1: How much of the rock is molten.
uniform float flow = 0.3;   // 0 to 2: How fast the cracks creep.
uniform vec3 crust = vec3(0.13, 0.05, 0.12);  // The colour of the cold rock.

vec4 surface(SurfacePoint point) {
    vec3 place = point.position * 0.45 + vec3(0.0, point.seconds * flow, 0.0);
    float height = 0.7 * noise(place) + 0.3 * noise(place * 2.7);

    // The cracks are the contour line halfway up the noise.
    float swell = 1.0 + 0.15 * sin(point.beat * 6.2832);
    float molten = 1.0 - smoothstep(0.0, 0.16 * heat * swell + 0.01, abs(height - 0.5));

    // Colours from the palette let one shader serve the scenery and the threats.
    vec3 hot = mix(point.glow, point.core, 0.45 * molten * molten);
    return vec4(mix(crust, hot, molten), molten);
}
