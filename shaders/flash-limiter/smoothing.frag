// Keeps a steady colour for each cell that flashes, and in alpha how strongly to show it.
//
// A cell starts from the colour that it had in the last frame, so that stepping in is no transition
// itself. From there it drifts towards its average over time.

#include "flash-limiter/alarm-state.glsl"
#include "flash-limiter/clock.glsl"
#include "flash-limiter/color.glsl"
#include "flash-limiter/history-state.glsl"

uniform sampler2D History;
uniform sampler2D Samples;
uniform sampler2D PreviousSamples;
uniform sampler2D Smoothing;

varying vec2 v_uv;

// The time constant of the drift. Any quicker, and a slow strobe would ripple through it.
const float DRIFT_SECONDS = 3.0;
// How long a cell takes to return to normal once it has stopped flashing.
const float FADE_SECONDS = 0.5;

// Whether this cell or one beside it has made four transitions in the last second. Including the
// neighbours covers the border of a flashing area, where this texture is blended with clear cells.
bool is_near_flashing(float signal) {
    Slot cell = Slot(floor(v_uv * FLASH_CELLS), signal);
    float fourth_latest = 0.0;
    for (int up = -1; up <= 1; up++) {
        for (int right = -1; right <= 1; right++) {
            vec4 texel = read_slot(History, FLASH_CELLS, cell, vec2(right, up));
            fourth_latest = max(fourth_latest, decode_history(texel).older.x);
        }
    }
    return fourth_latest > 0.0;
}

// Adds grey to a colour until it would not be saturated red even with the most of the real picture
// that shows through. The standard's threshold for saturated red is far lower than for brightness.
vec3 desaturate_red(vec3 color) {
    const float MIN_OTHERS_TO_RED = 0.3;
    vec3 light = to_linear(color);
    float most_red = to_linear(min(color + MAX_SHOW_THROUGH, 1.0)).r;
    light.gb += max(MIN_OTHERS_TO_RED * most_red - light.g - light.b, 0.0) / 2.0;
    return to_srgb(light);
}

void main() {
    AlarmState alarm = read_alarm();
    vec4 before = alarm.is_new ? vec4(0.0) : texture2D(Smoothing, v_uv);

    vec3 color;
    if (before.a > 0.0) {
        vec3 present = desaturate_red(to_srgb(cell_color(Samples, v_uv)));
        vec3 drift = (present - before.rgb) * min(ElapsedSeconds / DRIFT_SECONDS, 1.0);
        // A frame's drift is less than one step of a byte. Dithered rounding lets it add up anyway.
        color = before.rgb + floor(drift * 255.0 + Dither) / 255.0;
    } else {
        color = desaturate_red(to_srgb(cell_color(PreviousSamples, v_uv)));
    }

    bool is_flashing = is_near_flashing(BRIGHTNESS_SIGNAL) || is_near_flashing(RED_SIGNAL);
    float faded = before.a - max(ElapsedSeconds / FADE_SECONDS, 1.0 / 255.0);
    gl_FragColor = vec4(color, is_flashing && alarm.seconds_left > FADE_SECONDS ? 1.0 : faded);
}
