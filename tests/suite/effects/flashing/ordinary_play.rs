//! Play that is not meant to strobe stays within the flash limit, and the limiter leaves it alone.

use super::recorder::{FRAMES_PER_SECOND, FrameRecorder, Limiter};
use super::wcag;

#[track_caller]
fn assert_within_limit(recorder: &FrameRecorder, shot_arguments: &str, frame_count: usize) {
    let frames = recorder.record(shot_arguments, frame_count, Limiter::On);
    let analysis = wcag::analyze(&frames, FRAMES_PER_SECOND);
    println!("{shot_arguments}: {analysis:?}");
    assert!(analysis.passes(), "{analysis:?}");
}

#[test]
fn the_fastest_swapping_among_walls_is_within_the_limit() {
    let recorder = FrameRecorder::new();
    let level = "
        name = 'Swaps'
        length = 8

        [[obstacle]]
        beat = 2
        width = 24
        team = 'ember'
        repeat = { count = 16, every = 0.3, swap_teams = true }";
    recorder.sandbox.write("swaps.toml", level);

    let run = recorder.sandbox.run("sim swaps.toml --json").assert_status(0).json();
    assert_eq!(run["phases"], 16, "the autopilot should pass through every wall");
    assert_within_limit(&recorder, "swaps.toml --beat 2", 120);
}

#[test]
fn the_death_of_the_last_boss_is_within_the_limit() {
    let recorder = FrameRecorder::new();
    let run = recorder.sandbox.run("sim eclipse --record run.replay --json").assert_status(0);
    let last_beat = run.json()["beat"].as_f64().unwrap();
    assert_within_limit(&recorder, &format!("run.replay --beat {}", last_beat - 2.0), 150);
}

#[test]
fn the_limiter_changes_nothing_in_the_busiest_moments_of_the_stages() {
    let recorder = FrameRecorder::new();
    for moment in ["first-light --beat 50", "gridlock --beat 176", "afterburn --beat 260"] {
        let arguments = format!("{moment} --quality low --no-hud");
        let limited = recorder.record(&arguments, 120, Limiter::On);
        let unlimited = recorder.record(&arguments, 120, Limiter::Off);

        let first_changed_frame = limited.iter().zip(&unlimited).position(|(on, off)| on != off);
        assert_eq!(first_changed_frame, None, "{moment}");

        let analysis = wcag::analyze(&unlimited, FRAMES_PER_SECOND);
        println!("{moment}: {analysis:?}");
        assert!(analysis.passes(), "{moment}: {analysis:?}");
    }
}
