//! Play that is not meant to strobe stays within the flash limit, and the limiter leaves it alone.

use super::recorder::{FRAMES_PER_SECOND, FrameRecorder, Limiter};
use super::strobe_levels::{CALM_SECONDS, Region, Strobe, Timing, plain_level};
use super::wcag;

const BUILT_IN_LEVELS: [&str; 9] = [
    "tutorial",
    "first-light",
    "afterburn",
    "gridlock",
    "hive-mind",
    "thunderhead",
    "eclipse",
    "ending",
    "endless",
];

/// Each is a level, and the beat at which three seconds of the human pilot's run start.
const BUSIEST_MOMENTS: [(&str, u32); 13] = [
    ("first-light", 204),
    ("afterburn", 182),
    ("gridlock", 161),
    ("hive-mind", 238),
    ("thunderhead", 101),
    ("eclipse", 260),
    ("eclipse", 393),
    ("classic/first-light", 222),
    ("classic/first-light", 240),
    ("classic/afterburn", 260),
    ("classic/gridlock", 217),
    ("classic/thunderhead", 168),
    ("classic/eclipse", 94),
];

/// In the autopilot's runs, a trail of large, bright things passes the camera from these beats.
const CLOSEST_TRAILS: [(&str, u32); 4] =
    [("first-light", 131), ("afterburn", 191), ("afterburn", 325), ("gridlock", 116)];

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
    assert_within_limit(&recorder, &format!("run.replay --beat {}", last_beat - 2.0), 372);
}

/// Records a pilot's run of a built-in level as `run.replay`, and returns its length in frames.
fn record_run(recorder: &FrameRecorder, level: &str, pilot: &str) -> usize {
    let command = format!("sim {level} --pilot {pilot} --seed 1 --record run.replay --json");
    let ticks = recorder.sandbox.run(&command).json()["ticks"].as_u64().unwrap();
    ticks as usize
}

/// These are the moments of the built-in levels that are likeliest to come near the limit.
#[test]
fn the_limiter_does_not_act_in_the_busiest_moments_of_the_stages() {
    let recorder = FrameRecorder::new();
    for (pilot, moments) in [("human", &BUSIEST_MOMENTS[..]), ("auto", &CLOSEST_TRAILS)] {
        for (level, beat) in moments {
            record_run(&recorder, level, pilot);
            let arguments = format!("run.replay --beat {beat} --quality low");
            let limited_frames = recorder.limited_frames(&arguments, 3 * FRAMES_PER_SECOND);
            assert_eq!(limited_frames.first(), None, "{level} from beat {beat}");
        }
    }
}

/// This shows that the tests round it can fail.
#[test]
fn the_limiter_is_seen_to_act_on_a_strobe() {
    let recorder = FrameRecorder::new();
    let colors = ["#000000", "#ffffff"];
    let strobe = Strobe { colors, timing: Timing::AllAtOnce, flashes_per_second: 10.0 };
    let level = plain_level(colors[0]) + &strobe.cues(&Region::ALL, CALM_SECONDS..1.0);
    recorder.sandbox.write("strobe.toml", level);

    let limited_frames = recorder.limited_frames("strobe.toml --beat 0 --pilot idle", 60);
    let first_second = limited_frames[0] as f64 / FRAMES_PER_SECOND as f64;
    assert!((CALM_SECONDS..0.6).contains(&first_second), "{limited_frames:?}");
}

#[test]
#[ignore = "it renders about an hour of play"]
fn the_limiter_never_acts_in_whole_runs_of_the_built_in_levels() {
    let mut failures = Vec::new();
    for level in BUILT_IN_LEVELS {
        let recorder = FrameRecorder::new();
        let frame_count = record_run(&recorder, level, "human");
        for quality in ["low", "medium", "high"] {
            let arguments = format!("run.replay --beat 0 --quality {quality}");
            let limited_frames = recorder.limited_frames(&arguments, frame_count);
            println!("{level} at {quality}: {} of {frame_count} frames", limited_frames.len());
            if let Some(first) = limited_frames.first() {
                failures.push(format!("{level} at {quality} quality, from frame {first}"));
            }
        }
    }
    assert!(failures.is_empty(), "the limiter acts in:\n{}", failures.join("\n"));
}
