//! Tests that the built-in music is well mixed and keeps time, and of the `music` command itself.

use std::f64::consts::TAU;

use ebur128::{EbuR128, Mode};

use super::*;
use crate::support::repository_root;

const TARGET_LUFS: f64 = -16.0;
const TICKS_PER_SECOND: f64 = 60.0;
/// The `music` command fades out over this time at the end.
const FADE_OUT_SECONDS: f64 = 2.0;

/// Keeps the sound below `cutoff_hertz`, using two one-pole filters in series.
fn low_pass(samples: &[f64], cutoff_hertz: f64) -> Vec<f64> {
    let coefficient = 1.0 - libm::exp(-TAU * cutoff_hertz / SAMPLE_RATE);
    let mut first_stage = 0.0;
    let mut second_stage = 0.0;
    let filter = |sample: &f64| {
        first_stage += (sample - first_stage) * coefficient;
        second_stage += (first_stage - second_stage) * coefficient;
        second_stage
    };
    samples.iter().map(filter).collect()
}

fn subtract(left: &[f64], right: &[f64]) -> Vec<f64> {
    left.iter().zip(right).map(|(left, right)| left - right).collect()
}

/// Checks a mix's loudness and headroom, that it has no gaps, that it has bass, middle and treble,
/// and that some parts of it are brighter than others.
#[track_caller]
fn assert_well_mixed(stereo: &[i16]) {
    let mut meter = EbuR128::new(2, SAMPLE_RATE as u32, Mode::I).unwrap();
    meter.add_frames_i16(stereo).unwrap();
    let lufs = meter.loudness_global().unwrap();
    assert!((lufs - TARGET_LUFS).abs() < 3.0, "{lufs} LUFS");

    let peak = stereo.iter().map(|sample| sample.unsigned_abs()).max().unwrap();
    let peak_decibels = 20.0 * (f64::from(peak) / FULL_SCALE).log10();
    assert!(peak_decibels < -1.0, "a peak of {peak}");

    // Looking for gaps also catches a NaN in the mixer, which would silence everything after it.
    let mut mono = to_mono(stereo);
    mono.truncate(mono.len() - seconds_to_frames(FADE_OUT_SECONDS));
    let gap =
        mono.chunks_exact(seconds_to_frames(0.05)).position(|chunk| rms_decibels(chunk) < -50.0);
    assert_eq!(gap, None, "a gap, in twentieths of a second");

    let bass = low_pass(&mono, 150.0);
    let middle = subtract(&low_pass(&mono, 2000.0), &low_pass(&mono, 400.0));
    // The difference between neighbouring samples is a crude high-pass filter.
    let treble = subtract(&mono[1..], &mono);
    let overall_level = rms_decibels(&mono);
    assert!(rms_decibels(&bass) > overall_level - 9.0);
    assert!(rms_decibels(&middle) > overall_level - 9.0);
    assert!(rms_decibels(&treble) > overall_level - 20.0);

    let brightness = Vec::from_iter(treble.chunks_exact(seconds_to_frames(4.0)).map(rms_decibels));
    let dullest = brightness.iter().copied().reduce(f64::min).unwrap();
    let brightest = brightness.iter().copied().reduce(f64::max).unwrap();
    assert!(brightest - dullest > 6.0, "the sections are alike: {brightness:?}");
}

/// Declares one test for each set of arguments to `music`, so that they can run in parallel.
macro_rules! mix_tests {
    ($($name:ident: $arguments:expr,)*) => {$(
        #[test]
        fn $name() {
            let sandbox = Sandbox::new();
            // No built-in level plays the title's music, so this one is written for it.
            sandbox.write("title.toml", "name = 'Title'\nbpm = 92\nlength = 96\nmusic = 'Title'");
            assert_well_mixed(&render_stereo(&sandbox, $arguments));
        }
    )*};
}

mix_tests! {
    the_title_is_well_mixed: "title.toml",
    the_tutorial_is_well_mixed: "tutorial",
    first_light_is_well_mixed: "first-light",
    afterburn_is_well_mixed: "afterburn",
    gridlock_is_well_mixed: "gridlock",
    hive_mind_is_well_mixed: "hive-mind",
    thunderhead_is_well_mixed: "thunderhead",
    eclipse_is_well_mixed: "eclipse",
    endless_is_well_mixed: "endless --seconds 90",
}

#[test]
fn the_sounds_of_the_close_fight_are_well_mixed() {
    let sandbox = Sandbox::new();
    sandbox.write("skirmish.toml", include_str!("../../../examples/skirmish.toml"));
    assert_well_mixed(&render_stereo(&sandbox, "skirmish.toml --difficulty easy"));
}

/// Returns the first 50 ms of a kick drum that is played on its own.
fn render_lone_kick(sandbox: &Sandbox) -> Vec<f64> {
    let score = "key = 'A'\nbody = ['a']\nsection.a = { chords = 'A', play = ['kick'] }\n\
                 drum.kick = { sound = 'kick', pattern.main = '.x' }";
    sandbox.write("kick.toml", score);
    sandbox.write("alone.toml", "name = 'Kick'\nlength = 8\nmusic = 'kick.toml'");
    let samples = render_mono(sandbox, "alone.toml --seconds 2");
    let start = seconds_to_frames(onset_seconds(&samples));
    samples[start..][..seconds_to_frames(0.05)].to_vec()
}

/// Checks that `mix` has a kick within 15 ms of each of eight beats. It finds each kick as the best
/// match for `kick` within 100 ms of the beat. `beat_to_seconds` gives a beat's time in the mix.
#[track_caller]
fn assert_kicks_are_on_the_beat(
    mix: &[f64],
    kick: &[f64],
    beat_to_seconds: impl Fn(f64) -> f64,
    first_beat: u32,
) {
    let search_radius = seconds_to_frames(0.1);
    let correlation_at =
        |start: usize| kick.iter().zip(&mix[start..]).map(|(a, b)| a * b).sum::<f64>();

    for beat in first_beat..first_beat + 8 {
        let expected_frame = seconds_to_frames(beat_to_seconds(beat.into()));
        let (best_frame, _) = (expected_frame - search_radius..expected_frame + search_radius)
            .step_by(8)
            .map(|frame| (frame, correlation_at(frame)))
            .max_by(|(_, a), (_, b)| a.total_cmp(b))
            .unwrap();
        let delay = (best_frame as f64 - expected_frame as f64) / SAMPLE_RATE;
        assert!(delay.abs() < 0.015, "the kick on beat {beat} is {delay} s late");
    }
}

#[test]
fn the_kick_is_on_the_beat_after_three_minutes_and_after_a_seek() {
    let sandbox = Sandbox::new();
    let kick = render_lone_kick(&sandbox);
    // At this tempo beats fall between ticks, and the default music loops once in three minutes.
    sandbox.write("long.toml", "name = 'Long'\nbpm = 131\nlength = 500");
    let beat_to_seconds = |beat: f64| beat * 60.0 / 131.0;

    let from_start = render_stereo(&sandbox, "long.toml --seconds 186");
    assert_well_mixed(&from_start);
    assert_kicks_are_on_the_beat(&to_mono(&from_start), &kick, beat_to_seconds, 394);

    // A run that starts part of the way through begins on the next whole tick.
    let start_seconds = (beat_to_seconds(200.3) * TICKS_PER_SECOND).ceil() / TICKS_PER_SECOND;
    let after_seek = render_mono(&sandbox, "long.toml --from 200.3 --seconds 5");
    let beat_to_seconds_after_seek = |beat| beat_to_seconds(beat) - start_seconds;
    assert_kicks_are_on_the_beat(&after_seek, &kick, beat_to_seconds_after_seek, 201);
}

#[test]
fn the_command_writes_the_requested_length_or_gives_a_clear_error() {
    let sandbox = Sandbox::new();
    sandbox.write("short.toml", "name = 'Short'\nlength = 2");
    let sample_count = |arguments| render_stereo(&sandbox, arguments).len();
    assert_eq!(sample_count("short.toml --seconds 4.25"), 2 * seconds_to_frames(4.25));
    assert_eq!(sample_count("short.toml"), 2 * seconds_to_frames(3.0));

    for (options, message) in [
        ("--out mix.wav --seconds 0", "up to 1800"),
        ("--out mix.wav --seconds nan", "up to 1800"),
        ("--out mix.wav --seconds 1e9", "up to 1800"),
        ("--out mix.wav --from 3", "past the level's length"),
        ("--out short.toml", "is the file being read"),
    ] {
        sandbox.run(&format!("music short.toml {options}")).assert_status(2).assert_prints(message);
    }
}

#[test]
fn the_example_score_in_the_docs_plays() {
    let docs = std::fs::read_to_string(repository_root().join("docs/music.md")).unwrap();
    let score = docs
        .split("```")
        .filter_map(|block| block.strip_prefix("toml"))
        .find(|toml| toml.contains("[section."))
        .unwrap();

    let sandbox = Sandbox::new();
    sandbox.write("tune.toml", score);
    sandbox.write("level.toml", "name = 'Mine'\nlength = 64\nmusic = 'tune.toml'");
    assert!(rms_decibels(&render_mono(&sandbox, "level.toml --from 16 --seconds 2")) > -25.0);
}
