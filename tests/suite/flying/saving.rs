//! Tests that nothing is lost or filed wrongly, however a run ends and whatever else is running.

use super::*;
use crate::support::VirtualDisplay;

/// A level that is cleared after two beats with some points.
const ONE_GEM: &str = "name = 'One'\nlength = 2\npickup = [{ beat = 1, kind = 'gem' }]";

fn play<'a>(display: &'a VirtualDisplay, sandbox: &Sandbox) -> GameWindow<'a> {
    display.open_window(sandbox, &format!("play tiny.toml {SMALL_WINDOW}"))
}

fn best_replays(sandbox: &Sandbox) -> Vec<String> {
    let files = std::fs::read_dir(sandbox.path("home/replays")).unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.starts_with("best-")).collect()
}

#[cfg(unix)]
#[test]
fn a_checkpoint_is_saved_at_once_and_a_signal_saves_the_run() {
    let display = VirtualDisplay::start();
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let sandbox = Sandbox::new();
        sandbox.write("tiny.toml", format!("{LONG_LEVEL}\ncheckpoint = [{{ beat = 2 }}]"));
        let mut window = play(&display, &sandbox);
        wait_for_text_in_file(&mut window, &sandbox, PROGRESS, "reached = 2");
        assert_eq!(window.end_with_signal(name), Some(number));
        assert!(verify_replay(&sandbox, LAST_REPLAY)["beat"].as_f64() >= Some(2.0));
    }
}

#[test]
fn another_level_in_the_same_file_has_a_best_run_of_its_own() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    for name in ["One", "Two"] {
        sandbox.write("tiny.toml", ONE_GEM.replace("One", name));
        display.run(&sandbox, &format!("play tiny.toml --once {SMALL_WINDOW}")).assert_status(0);
    }
    let level_of = |file: String| verify_replay(&sandbox, &format!("home/replays/{file}"));
    let mut levels = Vec::from_iter(best_replays(&sandbox).into_iter().map(level_of));
    levels.sort_by_key(|run| run["level"].to_string());
    assert_eq!(Vec::from_iter(levels.iter().map(|run| &run["level"])), ["One", "Two"]);
}

#[test]
fn a_card_plays_its_own_run_and_is_there_afterwards() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("home/levels/tiny.toml", ONE_GEM);
    let mut window = display.open_window(&sandbox, SMALL_WINDOW);
    window.choose_rows(&["Your levels", "One", "Fly"]);
    window.wait_for_screen("CLEARED");

    // Another game's run takes the place of the last replay.
    sandbox.write("other.toml", SHORT_LEVEL);
    sandbox.run(&format!("sim other.toml --record {LAST_REPLAY}")).assert_status(0);
    window.choose_rows(&["Watch the replay"]);
    assert!(window.screen_summary().starts_with("Watching One"));
    window.xdotool("key Escape");
    assert_eq!(window.screen_summary(), "CLEARED: WATCH THE REPLAY");

    window.choose_rows(&["Main menu"]);
    assert!(window.screen_summary().starts_with("PHASEWING: PLAY"));
}

#[test]
fn a_restart_takes_the_difficulty_that_was_chosen_in_the_pause() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("tiny.toml", LONG_LEVEL);
    let mut window = play(&display, &sandbox);
    window.xdotool("key Escape");
    window.choose_rows(&["Options", "Game", "Difficulty"]);
    assert_eq!(window.screen_summary(), "GAME: DIFFICULTY HARD");
    window.xdotool("key Escape Escape");
    window.choose_rows(&["Restart"]);
    window.wait_for_screen("Flying");
    window.xdotool("key Escape");
    window.choose_rows(&["Quit"]);
    window.wait_for_exit().assert_status(0);
    // Only on hard does the ship have two shields.
    assert_eq!(verify_replay(&sandbox, LAST_REPLAY)["shield"], 2);
}
