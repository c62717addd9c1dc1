//! Tests of starting a run with flags set, or in a later phase of its boss.

use super::{LAST_REPLAY, SMALL_WINDOW, verify_replay};
use crate::support::{Sandbox, VirtualDisplay};

/// A level whose door takes every shield unless `open` is set. Both gems are out of the way.
const DOOR: &str = r#"
format = 2
name = "Door"
length = 12
pickup = [
  { beat = 2, kind = "gem", x = 10, sets = "open" },
  { beat = 2, kind = "gem", x = -10, sets = "secret" },
]
obstacle = [{ beat = 8, width = 24, depth = 200, unless = "open" }]
cue = [{ beat = 7, text = "You found the secret", when = "secret" }]
"#;

const BOSS: &str = r#"
format = 2
name = "Twins"
length = 400
[boss]
name = "The Twins"
part.left = { model = "core", x = -3, radius = 2, health = 4 }
part.right = { model = "core", x = 3, radius = 2, health = 4 }
phase = [{ destroy = ["left"] }, { destroy = ["right"] }]
"#;

#[test]
fn a_run_starts_with_every_flag_that_is_given_and_its_replay_verifies() {
    let sandbox = Sandbox::new();
    sandbox.write("door.toml", DOOR);
    sandbox.run("sim door.toml --pilot idle").assert_status(1);

    let command = "sim door.toml --pilot idle --flag secret --flag Open --record a.replay --json";
    let run = sandbox.run(command).assert_status(0).json();
    assert_eq!(run["flags"], serde_json::json!(["open", "secret"]));
    verify_replay(&sandbox, "a.replay");
}

#[test]
fn a_start_that_the_level_does_not_have_is_a_clear_error() {
    let sandbox = Sandbox::new();
    sandbox.write("door.toml", DOOR).write("boss.toml", BOSS);
    let assert_refused = |line: &str, message: &str| {
        sandbox.run(line).assert_status(2).assert_prints(message);
    };
    for command in ["play", "sim", "shot --beat 1 --out a.png", "music --out a.wav"] {
        assert_refused(&format!("{command} door.toml --flag opne"), "no flag \"opne\"");
        assert_refused(&format!("{command} boss.toml --flag open"), "it has none");
    }
    for command in ["play", "shot --beat 401 --out a.png"] {
        assert_refused(&format!("{command} boss.toml --boss-phase 0"), "1 or more");
        assert_refused(&format!("{command} boss.toml --boss-phase 3"), "last phase, which is 2");
        assert_refused(&format!("{command} door.toml --boss-phase 1"), "needs a boss");
    }
    assert_refused("play boss.toml --boss-phase 2 --from 8", "cannot be used with");
    assert_refused("shot boss.toml --boss-phase 2 --beat 8 --out a.png", "before the boss");

    sandbox.run("sim door.toml --flag open --record a.replay").assert_status(0);
    assert_refused("shot a.replay --flag open --beat 1 --out a.png", "need a level");
}

#[test]
fn a_run_with_a_given_flag_sets_no_score() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("door.toml", DOOR);
    let play = format!("play door.toml --flag open --once {SMALL_WINDOW}");
    display.run(&sandbox, &play).assert_status(0);
    assert!(verify_replay(&sandbox, LAST_REPLAY)["score"].as_u64() > Some(0));
    let progress = sandbox.read("home/progress.toml");
    assert!(progress.contains("cleared = true") && !progress.contains("points"), "{progress}");
}

#[test]
fn a_later_boss_phase_starts_at_the_boss_without_the_parts_that_earlier_ones_destroy() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("boss.toml", BOSS);
    let play = format!("play boss.toml --boss-phase 2 --autopilot --once {SMALL_WINDOW}");
    display.run(&sandbox, &play).assert_status(0).assert_prints("kills 1 of 1");
}

#[test]
fn a_caption_shows_only_on_its_own_fork() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("door.toml", DOOR);
    sandbox
        .write("silent.toml", DOOR.replace("text = \"You found the secret\", ", "text = \" \", "));
    let has_caption = |flags: &str| {
        let render = |level: &str| {
            let shot = format!("shot {level} --beat 9 --pilot idle {SMALL_WINDOW} {flags}");
            display.render_image(&sandbox, &shot)
        };
        render("door.toml") != render("silent.toml")
    };
    assert!(has_caption("--flag open --flag secret"));
    assert!(!has_caption("--flag open"));
}
