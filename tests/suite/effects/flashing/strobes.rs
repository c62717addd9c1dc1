//! Levels that are built to strobe are held within WCAG 2.3.1.
//!
//! Each level is also rendered with the limiter off, to show that it would break the limit.

use glam::Vec3;
use image::RgbImage;

use super::recorder::{FRAMES_PER_SECOND, FrameRecorder, Limiter};
use super::strobe_levels::{
    CALM_SECONDS, ColorPair, Region, Strobe, Timing, plain_level, sliding_bars_level,
};
use super::wcag::{self, Analysis, FlashKind, relative_luminance, srgb_to_linear};

const BLACK_AND_WHITE: ColorPair = ["#000000", "#ffffff"];
const BLACK_AND_GREY: ColorPair = ["#000000", "#909090"];
/// These differ by 0.14 in relative luminance, which is only a little over the threshold.
const TWO_GREYS: ColorPair = ["#808080", "#a0a0a0"];
/// The darker of these has a relative luminance of 0.69, not far under the point of exemption.
const WHITE_AND_PALE_GREY: ColorPair = ["#ffffff", "#d8d8d8"];

const BLACK_AND_RED: ColorPair = ["#000000", "#ff0000"];
/// These have the same luminance, so they make red flashes but no general ones.
const GREY_AND_RED: ColorPair = ["#7f7f7f", "#ff0000"];
/// This red is too dark to make general flashes.
const BLACK_AND_DARK_RED: ColorPair = ["#000000", "#800000"];

/// How much of a level most tests record, from its start.
const RECORDED_SECONDS: f64 = 2.0;

/// Renders the first `seconds` of a level.
fn record_level(level: &str, quality: &str, seconds: f64, limiter: Limiter) -> Vec<RgbImage> {
    let recorder = FrameRecorder::new();
    recorder.sandbox.write("strobe.toml", level);
    let arguments = format!("strobe.toml --beat 0 --pilot idle --quality {quality}");
    recorder.record(&arguments, (seconds * FRAMES_PER_SECOND as f64) as usize, limiter)
}

/// Measures `level` with the limiter on. Panics unless, with the limiter off, the level has too
/// many flashes of the given `kind`.
fn measure_limited(level: &str, kind: FlashKind, quality: &str, seconds: f64) -> Analysis {
    let measure =
        |limiter| wcag::analyze(&record_level(level, quality, seconds, limiter), FRAMES_PER_SECOND);
    let unlimited = measure(Limiter::Off);
    assert!(
        !unlimited.report(kind).flashing_area_passes(),
        "the level passes with no limiter: {unlimited:?}\n{level}"
    );

    let limited = measure(Limiter::On);
    println!("limiter off: {unlimited:?}\nlimiter on:  {limited:?}");
    limited
}

/// Checks whole-screen strobes. Each case is a pair of colours, the flashes a second and a quality.
fn assert_strobes_are_limited(kind: FlashKind, timing: Timing, cases: &[(ColorPair, f64, &str)]) {
    let mut failures = Vec::new();
    for &(colors, flashes_per_second, quality) in cases {
        let strobe = Strobe { colors, timing, flashes_per_second };
        let level =
            plain_level(colors[0]) + &strobe.cues(&Region::ALL, CALM_SECONDS..RECORDED_SECONDS);
        let analysis = measure_limited(&level, kind, quality, RECORDED_SECONDS);

        // Two regions that flash out of step in one field of view each add to its sudden flashes,
        // even if both are within the limit. So a staggered strobe is judged by area alone.
        let passes = if timing == Timing::Staggered {
            analysis.general.flashing_area_passes() && analysis.red.flashing_area_passes()
        } else {
            analysis.passes()
        };
        if !passes {
            failures.push(format!("{strobe:?} at {quality} quality: {analysis:?}"));
        }
    }
    assert!(failures.is_empty(), "these break the limit:\n{}", failures.join("\n"));
}

#[test]
fn luminance_strobes_all_at_once_are_limited() {
    let cases = [
        (BLACK_AND_GREY, 4.0, "high"),
        (TWO_GREYS, 10.0, "low"),
        (BLACK_AND_WHITE, 16.0, "medium"),
        (WHITE_AND_PALE_GREY, 30.0, "low"),
    ];
    assert_strobes_are_limited(FlashKind::General, Timing::AllAtOnce, &cases);
}

#[test]
fn staggered_luminance_strobes_are_limited() {
    let cases = [(BLACK_AND_WHITE, 4.0, "low"), (BLACK_AND_GREY, 15.0, "medium")];
    assert_strobes_are_limited(FlashKind::General, Timing::Staggered, &cases);
}

#[test]
fn gradual_luminance_strobes_are_limited() {
    let cases = [(TWO_GREYS, 4.0, "medium"), (BLACK_AND_WHITE, 7.5, "low")];
    assert_strobes_are_limited(FlashKind::General, Timing::Gradual, &cases);
}

#[test]
fn red_strobes_all_at_once_are_limited() {
    let cases = [
        (BLACK_AND_DARK_RED, 4.0, "low"),
        (BLACK_AND_RED, 12.0, "medium"),
        (GREY_AND_RED, 30.0, "high"),
    ];
    assert_strobes_are_limited(FlashKind::Red, Timing::AllAtOnce, &cases);
}

#[test]
fn staggered_red_strobes_are_limited() {
    let cases = [(GREY_AND_RED, 5.0, "low"), (BLACK_AND_RED, 15.0, "low")];
    assert_strobes_are_limited(FlashKind::Red, Timing::Staggered, &cases);
}

#[test]
fn gradual_red_strobes_are_limited() {
    let cases = [(GREY_AND_RED, 4.0, "low"), (BLACK_AND_DARK_RED, 7.5, "medium")];
    assert_strobes_are_limited(FlashKind::Red, Timing::Gradual, &cases);
}

#[test]
fn bars_that_slide_across_a_white_background_are_limited() {
    let analysis = measure_limited(&sliding_bars_level("#ffffff"), FlashKind::General, "low", 2.5);
    assert!(analysis.passes(), "{analysis:?}");
}

#[test]
fn bars_that_slide_across_a_red_background_are_limited() {
    let analysis = measure_limited(&sliding_bars_level("#a00000"), FlashKind::Red, "low", 2.5);
    assert!(analysis.passes(), "{analysis:?}");
}

/// The limiter may let go during a pause, but that must not let the next burst through.
#[test]
fn a_strobe_that_stops_and_starts_again_is_limited() {
    let strobe =
        Strobe { colors: BLACK_AND_WHITE, timing: Timing::AllAtOnce, flashes_per_second: 10.0 };
    let bursts = [CALM_SECONDS..0.75, 1.25..1.75, 3.5..4.5];
    let cues = bursts.map(|seconds| strobe.cues(&Region::ALL, seconds));
    let level = plain_level(strobe.colors[0]) + &cues.concat();

    let analysis = measure_limited(&level, FlashKind::General, "low", 4.5);
    assert!(analysis.passes(), "{analysis:?}");
}

#[test]
fn a_levels_own_shader_that_strobes_is_limited() {
    let recorder = FrameRecorder::new();
    let wall = "[preset.strobe]\nshader = 'strobe.glsl'\n\
                [[obstacle]]\nbeat = 12\nwidth = 60\nheight = 40\npreset = 'strobe'";
    let shader = "vec4 surface(SurfacePoint point) {
        return vec4(vec3(step(0.25, point.seconds) * step(0.5, fract(point.seconds * 10.0))), 1.0);
    }";
    recorder.sandbox.write("strobe.toml", plain_level("#000000") + wall);
    recorder.sandbox.write("strobe.glsl", shader);

    let measure = |limiter| {
        let frames = recorder.record("strobe.toml --beat 0 --pilot idle", 120, limiter);
        wcag::analyze(&frames, FRAMES_PER_SECOND)
    };
    assert!(!measure(Limiter::Off).general.flashing_area_passes());
    let limited = measure(Limiter::On);
    assert!(limited.passes(), "{limited:?}");
}

/// The mean relative luminance of the ground in the bottom left of a frame, clear of the ship.
fn ground_luminance(frame: &RgbImage) -> f32 {
    let (width, height) = frame.dimensions();
    let ground = image::imageops::crop_imm(frame, 0, height * 2 / 3, width / 4, height / 6);
    let ground = ground.to_image();
    let total: Vec3 = ground.pixels().map(|pixel| Vec3::from(pixel.0.map(srgb_to_linear))).sum();
    relative_luminance(total) / ground.pixels().len() as f32
}

#[test]
fn the_ground_keeps_its_brightness_under_a_strobing_sky() {
    let strobe =
        Strobe { colors: BLACK_AND_WHITE, timing: Timing::AllAtOnce, flashes_per_second: 10.0 };
    let level = plain_level("#b0b0b0") + &strobe.cues(&Region::SKY, CALM_SECONDS..RECORDED_SECONDS);
    let unlimited = record_level(&level, "medium", RECORDED_SECONDS, Limiter::Off);
    let limited = record_level(&level, "medium", RECORDED_SECONDS, Limiter::On);
    assert!(!wcag::analyze(&unlimited, FRAMES_PER_SECOND).passes());
    assert!(wcag::analyze(&limited, FRAMES_PER_SECOND).passes());

    for (number, (limited, unlimited)) in limited.iter().zip(&unlimited).enumerate() {
        let expected = ground_luminance(unlimited);
        assert!(expected > 0.3, "the ground should be bright, but is {expected}");
        let kept = ground_luminance(limited) / expected;
        assert!(kept > 0.95, "in frame {number} the ground has {kept} of its luminance");
    }
}
