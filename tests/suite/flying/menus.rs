//! Tests of the menus, and of the settings, progress and scores that the game saves.

use std::thread::sleep;
use std::time::{Duration, Instant};

use super::{
    DEEP_GATE, LAST_REPLAY, PROGRESS, SETTINGS, SHORT_LEVEL, SMALL_WINDOW, verify_replay,
    wait_for_text_in_file,
};
use crate::support::{GameWindow, Sandbox, VirtualDisplay};

/// Whether a menu is really drawn in a [`SMALL_WINDOW`]. It looks for the white marker of the
/// selected row, which stands out at the left edge because a menu darkens the scene there.
fn is_menu_drawn(window: &GameWindow<'_>) -> bool {
    const MIN_MARKER_HEIGHT: u32 = 7;
    let screenshot = window.screenshot();
    let is_white = |x, y| screenshot.get_pixel(x, y).0.iter().all(|channel| *channel > 215);
    let has_white_at_edge = |y| (1..5).any(|x| is_white(x, y));
    (50..200).any(|top| (top..top + MIN_MARKER_HEIGHT).all(has_white_at_edge))
}

#[track_caller]
fn wait_for_menu(window: &mut GameWindow<'_>) {
    window.wait_until("a menu", |window| is_menu_drawn(window));
}

/// This flies the classic tutorial from start to end, so it is the slowest test.
#[test]
fn a_player_flies_a_classic_stage_changes_an_option_and_finds_both_saved() {
    const MAX_TUTORIAL_TIME: Duration = Duration::from_secs(300);
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();

    // Fly the tutorial with the fire key held.
    let mut window = display.open_window(&sandbox, &format!("--difficulty easy {SMALL_WINDOW}"));
    wait_for_menu(&mut window);
    window.choose_rows(&["Stages", "Classic", "Flight School", "Fly"]);
    window.xdotool("keydown z");
    let started = Instant::now();
    while !sandbox.path(LAST_REPLAY).exists() && started.elapsed() < MAX_TUTORIAL_TIME {
        sleep(Duration::from_millis(500));
    }
    window.xdotool("keyup z");
    wait_for_text_in_file(&mut window, &sandbox, PROGRESS, "level.\"classic/tutorial\".score");

    // Put a name on the score. Its letters are keys that otherwise steer and fire.
    wait_for_menu(&mut window);
    window.choose_rows(&["Name"]);
    assert_eq!(window.screen_summary(), "YOUR NAME: PILOT");
    window.press_keys("shift+w a s d z Return");
    wait_for_text_in_file(&mut window, &sandbox, PROGRESS, "name = \"Wasdz\"");

    // Go back to the title, turn on Invert Y, and quit.
    window.press_keys("Escape");
    wait_for_menu(&mut window);
    window.press_keys("Escape Escape Escape");
    window.choose_rows(&["Options", "Controls"]);
    window.select_row("Invert Y");
    window.press_keys("Right");
    wait_for_text_in_file(&mut window, &sandbox, SETTINGS, "invert_y = true");
    window.press_keys("Escape Escape");
    window.choose_rows(&["Quit"]);
    window.wait_for_exit().assert_status(0);

    // In a new game, the tutorial's first checkpoint is offered, because it has been reached.
    let mut window = display.open_window(&sandbox, SMALL_WINDOW);
    wait_for_menu(&mut window);
    window.choose_rows(&["Stages", "Classic", "Flight School", "Practise from 1"]);
    window.wait_until("the menu to close", |window| !is_menu_drawn(window));
    window.press_keys("Escape");
    wait_for_menu(&mut window);
    window.choose_rows(&["Quit"]);
    window.wait_for_exit().assert_status(0);
    let run = verify_replay(&sandbox, LAST_REPLAY);
    assert!(run["level"] == "Flight School" && run["beat"].as_f64() > Some(24.0), "{run}");
    assert!(sandbox.read(PROGRESS).contains("Wasdz"));

    // Invert Y is still on, so the Down key climbs over a low wall.
    let low_wall = r#"
        name = "Over"
        length = 15
        obstacle = [{ beat = 10, width = 24, height = 7, depth = 100 }]
    "#;
    sandbox.write("over.toml", low_wall);
    let window = display.open_window(&sandbox, &format!("play over.toml --once {SMALL_WINDOW}"));
    window.xdotool("keydown Down");
    window.wait_for_exit().assert_status(0);
}

#[test]
fn a_level_in_the_players_folder_is_flown_with_a_rebound_key() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("home/levels/Deep Gate.TOML", DEEP_GATE);
    let mut window = display.open_window(&sandbox, SMALL_WINDOW);
    wait_for_menu(&mut window);

    window.choose_rows(&["Options", "Controls", "Keys and buttons", "Swap"]);
    assert_eq!(window.screen_summary(), "Press a key or a button for SWAP");
    window.press_keys("q");
    wait_for_text_in_file(&mut window, &sandbox, SETTINGS, "\"Q\"");

    window.press_keys("Escape Escape Escape");
    window.choose_rows(&["Your levels", "Deep Gate", "Fly"]);
    // If X, the old key, still swapped team, it would undo Q's swap and the run would be lost.
    window.xdotool("sleep 1 key q key x");
    wait_for_text_in_file(&mut window, &sandbox, PROGRESS, "cleared = true");
    window.wait_until("the last and the best replay", |_| {
        std::fs::read_dir(sandbox.path("home/replays")).is_ok_and(|files| files.count() == 2)
    });
}

#[test]
fn unreadable_save_files_are_left_alone_and_the_game_starts() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let future_settings = "format = 9\nhologram = true\n";
    let truncated_progress = "[level.first-li";
    sandbox
        .write(SETTINGS, future_settings)
        .write(PROGRESS, truncated_progress)
        .write("short.toml", SHORT_LEVEL);

    display
        .run(&sandbox, &format!("play short.toml --once {SMALL_WINDOW}"))
        .assert_status(0)
        .assert_prints("newer version")
        .assert_prints("progress.toml is kept");
    assert_eq!(sandbox.read(SETTINGS), future_settings);
    assert_eq!(sandbox.read(PROGRESS), truncated_progress);
    assert!(sandbox.read("home/progress.v2.toml").contains("cleared = true"));
}

#[test]
fn the_mouse_alone_changes_an_option_enters_a_name_and_quits() {
    // These are in pixels of a `SMALL_WINDOW`. The keys are those of the on-screen keyboard.
    const LEFT_ARROW_X: u32 = 100;
    const B_KEY: (u32, u32) = (60, 136);
    const OK_KEY: (u32, u32) = (280, 170);

    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let mut window = display.open_window(&sandbox, SMALL_WINDOW);
    wait_for_menu(&mut window);
    // Each click returns the screen's summary once the game has handled it.
    let click_at = |window: &mut GameWindow<'_>, (x, y): (u32, u32)| {
        window.move_pointer(x, y);
        window.xdotool("click 1");
        window.screen_summary()
    };

    window.click_row("Options");
    window.click_row("Game");
    let row_y = window.hover_over_row("Game speed");
    assert_eq!(click_at(&mut window, (LEFT_ARROW_X, row_y)), "GAME: GAME SPEED 95%");

    window.click_row("Name");
    assert_eq!(window.screen_summary(), "YOUR NAME: PILOT");
    assert_eq!(click_at(&mut window, B_KEY), "YOUR NAME: B");
    click_at(&mut window, OK_KEY);
    wait_for_text_in_file(&mut window, &sandbox, SETTINGS, "name = \"B\"");
    assert!(sandbox.read(SETTINGS).contains("speed = 0.95"));

    // The right button goes back a page.
    window.xdotool("click 3 sleep 0.2 click 3");
    window.click_row("Quit");
    window.wait_for_exit().assert_status(0);
}

#[test]
fn runs_from_a_later_beat_or_by_the_autopilot_set_no_scores() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("short.toml", "name = \"Short\"\nlength = 2");
    for (flags, is_scored) in [("--from 1", false), ("--autopilot", false), ("", true)] {
        let play = format!("play short.toml --once {SMALL_WINDOW} {flags}");
        display.run(&sandbox, &play).assert_status(0);
        assert_eq!(sandbox.path(PROGRESS).exists(), is_scored, "{flags}");
    }
}
