//! Tests of playing the game, both in a real window and through commands that need none.

mod campaign;
mod commands;
mod flags;
mod hud;
mod keys;
mod menus;
mod rebinding;
mod saving;
mod stress;

use crate::support::{GameWindow, Sandbox};

/// The arguments for a window that is small enough for software rendering to keep up with.
const SMALL_WINDOW: &str = "--size 320x240 --quality low";

/// A level with one ember wall across the track, five seconds in. The ship starts as ice, and the
/// wall is deep enough to take every shield, so the level is cleared only by swapping team.
const DEEP_GATE: &str = r#"
name = "Deep Gate"
length = 15
obstacle = [{ beat = 10, width = 24, depth = 100, team = "ember" }]
"#;

/// An empty level that is cleared after one beat.
const SHORT_LEVEL: &str = "name = \"Short\"\nlength = 1";

/// An empty level that outlasts any test.
const LONG_LEVEL: &str = "name = \"Long\"\nlength = 1000";

/// Where the game saves the latest run, in a sandbox.
const LAST_REPLAY: &str = "home/replays/last.replay";

const SETTINGS: &str = "home/settings.toml";
const PROGRESS: &str = "home/progress.toml";

#[track_caller]
fn wait_for_text_in_file(window: &mut GameWindow<'_>, sandbox: &Sandbox, file: &str, text: &str) {
    window.wait_until(text, |_| {
        std::fs::read_to_string(sandbox.path(file)).is_ok_and(|contents| contents.contains(text))
    });
}

/// Asserts that a replay verifies, and returns the JSON report of its run.
#[track_caller]
fn verify_replay(sandbox: &Sandbox, replay: &str) -> serde_json::Value {
    sandbox.run(&format!("replay {replay} --verify --json")).assert_status(0).json()
}
