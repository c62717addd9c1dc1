//! Tests that fly the ship with real key presses and mouse movements, in a real window.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use super::{DEEP_GATE, LAST_REPLAY, LONG_LEVEL, SMALL_WINDOW, verify_replay};
use crate::support::{GameWindow, Sandbox, VirtualDisplay};

#[test]
fn the_swap_key_turns_a_loss_into_a_clear_whose_replay_verifies_with_no_display() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("gate.toml", DEEP_GATE);
    let play = format!("play gate.toml --once --record run.replay {SMALL_WINDOW}");
    let window = display.open_window(&sandbox, &play);
    window.wait_for_exit().assert_status(1).assert_prints("destroyed");

    // X swaps team. Steering and firing are there to give the replay more inputs to verify.
    let window = display.open_window(&sandbox, &play);
    window.xdotool("key x keydown Left keydown z sleep 0.3 keyup Left keyup z");
    let output = window.wait_for_exit().assert_status(0);

    let run = verify_replay(&sandbox, "run.replay");
    assert_eq!(run["outcome"], "cleared");
    assert_eq!(run["phases"], 1);
    let output = output.assert_prints(run["checksum"].as_str().unwrap());
    // The missing sound device is mentioned only once.
    assert_eq!(output.stderr.matches("sound").count(), 1, "{}", output.stderr);
}

#[test]
fn a_lost_run_is_restarted_with_one_key_and_won() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("gate.toml", DEEP_GATE);
    let wait_for_outcome = |window: &mut GameWindow<'_>, outcome: &str| {
        window.wait_until(outcome, |_| {
            sandbox.path(LAST_REPLAY).exists()
                && verify_replay(&sandbox, LAST_REPLAY)["outcome"] == outcome
        });
    };

    let mut window = display.open_window(&sandbox, &format!("play gate.toml {SMALL_WINDOW}"));
    wait_for_outcome(&mut window, "destroyed");
    // R restarts, and K is the second key that swaps team.
    window.xdotool("key r sleep 1 key k");
    wait_for_outcome(&mut window, "cleared");
}

#[test]
fn the_same_inputs_give_the_same_checksum_at_20_and_240_frames_a_second() {
    const LEVEL: &str = r#"
        name = "Duel"
        length = 7
        enemy = [{ beat = 2, kind = "prism", hold = 3 }]
        obstacle = [{ beat = 6, width = 24, team = "ember" }]
    "#;
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("duel.toml", LEVEL);
    let headless_run = sandbox.run("sim duel.toml --json").json();
    let checksum = headless_run["checksum"].as_str().unwrap();

    for fps in [20, 240] {
        let play =
            format!("play duel.toml --autopilot --once --max-fps {fps} --size 64x64 --quality low");
        display.run(&sandbox, &play).assert_status(0).assert_prints(checksum);
    }
}

/// The window is first resized many times and the process is stalled, to show that the replay
/// survives both, and that the game does not try to catch up after a stall.
#[test]
fn losing_the_focus_pauses_and_quitting_saves_the_replay_so_far() {
    const STALL: Duration = Duration::from_secs(10);
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("long.toml", LONG_LEVEL);
    let play = format!("play long.toml --record run.replay {SMALL_WINDOW}");
    let mut window = display.open_window(&sandbox, &play);

    for step in 0..40 {
        window.xdotool(&format!("windowsize {} {} {}", window.id, 200 + step * 3, 300 - step * 2));
    }
    send_signal(&window, "STOP");
    sleep(STALL);
    send_signal(&window, "CONT");

    window.xdotool("keydown Left sleep 0.5");
    window.lose_focus();
    window.xdotool("keyup Left");
    let max_seconds_flown = (window.time_since_opened() - STALL).as_secs_f64();
    sleep(Duration::from_secs(3));

    window.focus();
    window.choose_rows(&["Quit"]);
    window.wait_for_exit().assert_status(0);
    let run = verify_replay(&sandbox, "run.replay");
    let seconds_flown = run["ticks"].as_f64().unwrap() / 60.0;
    assert!(run["outcome"].is_null() && seconds_flown < max_seconds_flown + 1.0, "{run}");
}

fn send_signal(window: &GameWindow<'_>, signal: &str) {
    let kill = format!("kill -{signal} {}", window.process_id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}

/// To clear the level, the ship has to swap team, and to keep going left after another letter key
/// has been pressed and released.
#[test]
fn the_default_keys_fly_the_ship_on_azerty_and_cyrillic_layouts() {
    const LEVEL: &str = r#"
        name = "Left"
        length = 15
        obstacle = [
            { beat = 10, x = 4, width = 24, depth = 100 },
            { beat = 10, x = -10, width = 4, depth = 100, team = "ember" },
        ]
    "#;
    // These are the X11 key codes of the keys marked A, W and X, which type Ф, Ц and Ч in Russian.
    for (layout, [left, up, swap]) in [("fr", [24, 52, 53]), ("ru", [38, 25, 53])] {
        let sandbox = Sandbox::new();
        let display = VirtualDisplay::start();
        display.set_keyboard_layout(layout);
        sandbox.write("left.toml", LEVEL);
        let window =
            display.open_window(&sandbox, &format!("play left.toml --once {SMALL_WINDOW}"));
        window.xdotool(&format!("key {swap} keydown {left} key {up}"));
        window.wait_for_exit().assert_status(0);
    }
}

/// The only way through is an ember wall on the right, and the right button swaps team.
#[test]
fn the_mouse_steers_and_swaps() {
    const LEVEL: &str = r#"
        name = "Right"
        length = 15
        obstacle = [
            { beat = 10, x = -4, width = 16, depth = 100 },
            { beat = 10, x = 8, width = 8, depth = 100, team = "ember" },
        ]
    "#;
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("right.toml", LEVEL);
    let window = display.open_window(&sandbox, &format!("play right.toml --once {SMALL_WINDOW}"));
    window.move_pointer(250, 120);
    window.xdotool("click 3");
    window.wait_for_exit().assert_status(0);
}

#[test]
fn under_a_window_manager_f11_fills_the_screen_and_then_gives_the_window_back() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    sandbox.write("long.toml", LONG_LEVEL);
    let mut manager = std::process::Command::new("openbox")
        .args(["--startup", "touch ready"])
        .current_dir(sandbox.path(""))
        .envs([("DISPLAY", display.name().as_ref()), ("HOME", sandbox.path("").as_os_str())])
        .stderr(std::process::Stdio::null())
        .spawn()
        .expect("openbox is installed; scripts/test does that");
    while !sandbox.path("ready").exists() {
        assert!(manager.try_wait().unwrap().is_none(), "openbox has ended");
        std::thread::sleep(std::time::Duration::from_millis(50));
    }

    let mut window = display.open_window(&sandbox, &format!("play long.toml {SMALL_WINDOW}"));
    for size in [(1280, 720), (320, 240)] {
        window.xdotool("key F11");
        window.wait_until("a new size", |window| window.screenshot().dimensions() == size);
    }
    manager.kill().unwrap();
    manager.wait().unwrap();
}
