//! Traces the OpenGL calls of real flight with apitrace, and looks for any that stall the GPU.

mod stalls;
mod stalls_tests;
mod trace;

use std::process::Command;

use crate::support::{Sandbox, VirtualDisplay};
use stalls::{StallKind, find_stalls};
use trace::parse_dump;

/// The frames in which the game may still be loading and setting up, which are not checked.
const START_UP_FRAMES: usize = 3;

/// Four seconds of flight with a little of everything that is drawn in its own way: a caption, a
/// bend, scenery, obstacles, a team's wall, a glass gate, a pickup, and enemies that shoot and
/// explode.
const LEVEL: &str = "
name = 'Traced'
length = 8
cue = [{ beat = 1, text = 'A caption', theme = 'midnight' }]
scenery = [{ beat = 3, x = 18, model = 'palm' }, { beat = 6, x = -24, model = 'temple' }]
obstacle = [{ beat = 3, x = -8, width = 4 }, { beat = 5, width = 24, team = 'ember' }]
checkpoint = [{ beat = 4 }]
bend = [{ beat = 2, turn = 20, climb = 10 }]
pickup = [{ beat = 2, kind = 'gem' }]
enemy = [{ beat = 4, team = 'ember' }, { beat = 7, x = 3, kind = 'gunner', team = 'ice' }]
";

/// Lets the autopilot fly [`LEVEL`] in a window, and returns what `apitrace dump` prints of it.
fn trace_flight(quality: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("level.toml", LEVEL);
    // The shell runs its arguments as a command, so this puts apitrace in front of the game.
    let under_apitrace = r#"set -- apitrace trace --output flight.trace "$@""#;
    let play = format!(
        "play level.toml --autopilot --once --quality {quality} --size 320x240 --max-fps 20"
    );
    VirtualDisplay::start().run_in_shell(under_apitrace, &sandbox, &play).assert_status(0);

    let dump = Command::new("apitrace")
        .args(["dump", "--verbose", "--color=never", "--multiline=false"])
        .arg(sandbox.path("flight.trace"))
        .output()
        .expect("apitrace is installed; scripts/test does that");
    assert!(dump.status.success(), "{}", String::from_utf8_lossy(&dump.stderr));
    String::from_utf8_lossy(&dump.stdout).into_owned()
}

fn assert_flight_never_stalls(quality: &str) {
    let dump = trace_flight(quality);
    let calls = parse_dump(&dump);

    // A trace that missed the flight would have no stalls either.
    let frames = calls.iter().filter(|call| call.ends_frame()).count();
    let draws = calls.iter().filter(|call| call.is_draw()).count();
    assert!(frames >= 30 && draws >= 5 * frames, "only {draws} draws in {frames} frames");

    let mut stalls = find_stalls(&calls);
    stalls.retain(|stall| stall.frame >= START_UP_FRAMES);
    let count = |kind| stalls.iter().filter(|stall| stall.kind == kind).count();
    let examples: Vec<String> = stalls.iter().take(30).map(ToString::to_string).collect();
    assert!(
        stalls.is_empty(),
        "{} waits and {} buffer rewrites in {frames} frames, starting with:\n{}",
        count(StallKind::Wait),
        count(StallKind::BufferRewrite),
        examples.join("\n")
    );
}

#[test]
fn flight_at_low_quality_never_stalls_the_gpu() {
    assert_flight_never_stalls("low");
}

#[test]
fn flight_at_high_quality_never_stalls_the_gpu() {
    assert_flight_never_stalls("high");
}

#[test]
fn bench_counts_every_function_that_a_frame_of_flight_calls() {
    let counted = include_str!("../../../../src/cli/bench/gl_work.rs");
    let dump = trace_flight("high");
    let calls = parse_dump(&dump);
    let frames = calls.split(|call| call.ends_frame()).skip(START_UP_FRAMES).take(20);
    for call in frames.flatten().filter(|call| !call.function.starts_with("glX")) {
        assert!(counted.contains(&format!("    {}(", call.function)), "{}", call.line);
    }
}
