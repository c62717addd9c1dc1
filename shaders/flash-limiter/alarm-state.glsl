// The flash limiter's alarm, which is a single texel. While it is on, flashing cells are smoothed.

uniform sampler2D Alarm;

struct AlarmState {
    float seconds_left; // 0 when it is off
    bool is_new;        // whether it was off in the last frame
};

AlarmState read_alarm() {
    vec4 texel = texture2D(Alarm, vec2(0.5));
    return AlarmState(floor(texel.r * 255.0 + 0.5) / COARSE_TICKS_PER_SECOND, texel.g > 0.5);
}

vec4 encode_alarm(AlarmState alarm) {
    float ticks_left = alarm.seconds_left * COARSE_TICKS_PER_SECOND;
    return vec4(ticks_left / 255.0, float(alarm.is_new), 0.0, 0.0);
}
