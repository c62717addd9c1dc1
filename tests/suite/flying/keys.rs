//! Real keys in a real window.

use std::process::Command;
use std::thread::sleep;
use std::time::Duration;

use super::{DEEP_GATE, SMALL_WINDOW};
use crate::support::*;

fn verified(desk: &Sandbox, replay: &str) -> serde_json::Value {
    desk.run(&format!("replay {replay} --verify --json")).assert_status(0).json()
}

#[test]
fn a_key_turns_a_lost_run_into_a_clear_that_verifies_with_no_display() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("gate.toml", DEEP_GATE);
    let line = format!("play gate.toml --once --record run.replay {SMALL_WINDOW}");
    display.open_window(&desk, &line).wait_for_exit().assert_status(1).assert_prints("destroyed");

    let window = display.open_window(&desk, &line);
    window.xdotool("key x keydown Left keydown z sleep 0.3 keyup Left keyup z");
    let ran = window.wait_for_exit().assert_status(0);
    let run = verified(&desk, "run.replay");
    assert_eq!((&run["outcome"], &run["phases"]), (&"cleared".into(), &1.into()));
    let ran = ran.assert_prints(run["checksum"].as_str().unwrap());
    assert_eq!(ran.stderr.matches("sound").count(), 1, "{}", ran.stderr);
}

#[test]
fn a_lost_run_is_retried_with_one_key_and_won() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("gate.toml", DEEP_GATE);
    let mut window = display.open_window(&desk, &format!("play gate.toml {SMALL_WINDOW}"));
    let ends_as = |window: &mut GameWindow<'_>, outcome: &str| {
        window.wait_until(outcome, |_| {
            desk.path("home/replays/last.replay").exists()
                && verified(&desk, "home/replays/last.replay")["outcome"] == outcome
        });
    };
    ends_as(&mut window, "destroyed");
    window.xdotool("key r sleep 1 key k");
    ends_as(&mut window, "cleared");
}

#[test]
fn the_same_inputs_give_the_same_checksum_at_20_and_240_frames_a_second() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let gunner = "enemy = [{ beat = 2, kind = \"prism\", hold = 3 }]\nobstacle = [{ beat = 6, width = 24, team = \"ember\" }]";
    desk.write("duel.toml", format!("name = \"Duel\"\nlength = 7\n{gunner}"));
    let expected = desk.run("sim duel.toml --json").json();
    for rate in [20, 240] {
        let ran = display.run(
            &desk,
            &format!(
                "play duel.toml --autopilot --once --max-fps {rate} --size 64x64 --quality low"
            ),
        );
        ran.assert_status(0).assert_prints(expected["checksum"].as_str().unwrap());
    }
}

/// Resizing and a stall come first, so that they are shown to change nothing either.
#[test]
fn losing_the_focus_pauses_and_the_replay_so_far_is_kept_on_quitting() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("long.toml", "name = \"Long\"\nlength = 1000");
    let window =
        display.open_window(&desk, &format!("play long.toml --record run.replay {SMALL_WINDOW}"));
    for step in 0..40 {
        window.xdotool(&format!("windowsize {} {} {}", window.id, 200 + step * 3, 300 - step * 2));
    }
    let signal = |name: &str| {
        Command::new("sh").args(["-c", &format!("kill -{name} {}", window.process_id())]).status()
    };
    signal("STOP").unwrap();
    sleep(Duration::from_secs(10));
    signal("CONT").unwrap();
    window.xdotool("keydown Left sleep 0.5");
    window.lose_focus();
    window.xdotool("keyup Left");
    let unpaused = window.time_since_opened().as_secs_f64() - 10.0;
    sleep(Duration::from_secs(3));
    // The last row of the pause menu is Quit.
    window.xdotool(&format!(
        "windowfocus --sync {} sleep 0.5 key Up sleep 0.5 key Return",
        window.id
    ));
    window.wait_for_exit().assert_status(0);
    let run = verified(&desk, "run.replay");
    assert!(
        run["outcome"].is_null() && run["ticks"].as_f64().unwrap() / 60.0 < unpaused + 1.0,
        "{run}"
    );
}

/// The ship has to swap, and to go on to the left after another letter has been let go.
#[test]
fn the_default_keys_fly_the_ship_on_azerty_and_cyrillic_layouts() {
    let walls = "obstacle = [{ beat = 10, x = 4, width = 24, depth = 100 }, { beat = 10, x = -10, width = 4, depth = 100, team = \"ember\" }]";
    // The key codes of the caps that are marked A, W and X, and so Ф, Ц and Ч in Russian.
    for (layout, [left, up, swap]) in [("fr", [24, 52, 53]), ("ru", [38, 25, 53])] {
        let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
        display.set_keyboard_layout(layout);
        desk.write("left.toml", format!("name = \"Left\"\nlength = 15\n{walls}"));
        let window = display.open_window(&desk, &format!("play left.toml --once {SMALL_WINDOW}"));
        window.xdotool(&format!("key {swap} keydown {left} key {up}"));
        window.wait_for_exit().assert_status(0);
    }
}

#[test]
fn the_mouse_steers_and_swaps() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let walls = "obstacle = [{ beat = 10, x = -4, width = 16, depth = 100 }, { beat = 10, x = 8, width = 8, depth = 100, team = \"ember\" }]";
    desk.write("right.toml", format!("name = \"Right\"\nlength = 15\n{walls}"));
    let window = display.open_window(&desk, &format!("play right.toml --once {SMALL_WINDOW}"));
    window.xdotool(&format!("mousemove --window {} 250 120 click 3", window.id));
    window.wait_for_exit().assert_status(0);
}
