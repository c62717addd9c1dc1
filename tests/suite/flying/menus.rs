//! The menus, and what they keep.

use super::{DEEP_GATE, SMALL_WINDOW};
use crate::support::*;

impl GameWindow<'_> {
    fn wait_for_file(&mut self, desk: &Sandbox, name: &str, text: &str) {
        self.wait_until(text, |_| {
            std::fs::read_to_string(desk.path(name)).is_ok_and(|found| found.contains(text))
        });
    }

    /// A menu shades the left of the picture, and marks its chosen row with a white bar there.
    fn shows_menu(&self) -> bool {
        let picture = self.screenshot();
        (50..200).any(|y| {
            (y..y + 7).all(|y| (1..5).any(|x| picture.get_pixel(x, y).0.iter().all(|it| *it > 215)))
        })
    }

    fn wait_for_menu(&mut self) {
        self.wait_until("a menu", |window| window.shows_menu());
    }
}

/// It flies the real tutorial from start to end, so this is the slowest test.
#[test]
fn a_new_player_flies_the_tutorial_changes_an_option_and_finds_both_kept() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let mut window = display.open_window(&desk, &format!("--difficulty easy {SMALL_WINDOW}"));
    window.wait_for_menu();
    window.press_keys("Return");
    window.xdotool("keydown z");
    for _ in 0..600 {
        if desk.path("home/progress.toml").exists() {
            break;
        }
        window.xdotool("sleep 0.5");
    }
    window.xdotool("keyup z");
    window.wait_for_file(&desk, "home/progress.toml", "level.tutorial.score");

    // On the result: sign the score, then leave. On the title: Options, Controls, Invert Y. Then quit.
    window.wait_for_menu();
    window.press_keys("Down Down Return shift+w a s d z Return");
    window.wait_for_file(&desk, "home/progress.toml", "name = \"Wasdz\"");
    window.press_keys("Escape");
    window.wait_for_menu();
    window.press_keys("Down Down Down Down Down Return Down Down Down Return Down Down Right");
    window.wait_for_file(&desk, "home/settings.toml", "invert_y = true");
    window.press_keys("Escape Escape Up Up Up Up Up Up Return");
    window.wait_for_exit().assert_status(0);

    // Stages, the tutorial, and its first checkpoint, which is listed only because it was reached.
    let mut window = display.open_window(&desk, SMALL_WINDOW);
    window.wait_for_menu();
    window.press_keys("Down Return Up Return Down Down Return");
    window.wait_until("the menu to go", |window| !window.shows_menu());
    window.press_keys("Escape");
    window.wait_for_menu();
    window.press_keys("Up Return");
    window.wait_for_exit().assert_status(0);
    let practice = desk.run("replay home/replays/last.replay --verify --json").json();
    assert!(
        practice["level"] == "Flight School" && practice["beat"].as_f64() > Some(24.0),
        "{practice}"
    );
    assert!(desk.read("home/progress.toml").contains("Wasdz"));

    // Down climbs.
    let over = "obstacle = [{ beat = 10, width = 24, height = 7, depth = 100 }]";
    desk.write("over.toml", format!("name = \"Over\"\nlength = 15\n{over}"));
    let window = display.open_window(&desk, &format!("play over.toml --once {SMALL_WINDOW}"));
    window.xdotool("keydown Down");
    window.wait_for_exit().assert_status(0);
}

#[test]
fn a_level_dropped_in_the_folder_is_flown_with_a_rebound_key() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("home/levels/Deep Gate.TOML", DEEP_GATE);
    let mut window = display.open_window(&desk, SMALL_WINDOW);
    window.wait_for_menu();
    // Options, Controls, Keys and buttons, Swap.
    window
        .press_keys("Up Up Up Up Up Return Up Up Return Return Down Down Down Down Down Return q");
    window.wait_for_file(&desk, "home/settings.toml", "\"Q\"");
    // Your levels, the level, Fly.
    window.press_keys("Escape Escape Escape Up Up Return Return Return");
    window.xdotool("sleep 1 key q key x");
    window.wait_for_file(&desk, "home/progress.toml", "cleared = true");
    let has_best =
        || std::fs::read_dir(desk.path("home/replays")).is_ok_and(|files| files.count() == 2);
    window.wait_until("the last and the best replay", |_| has_best());
}

#[test]
fn saves_that_cannot_be_used_are_kept_and_the_game_starts() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let (settings, progress) = ("format = 9\nhologram = true\n", "[level.first-li");
    desk.write("home/settings.toml", settings)
        .write("home/progress.toml", progress)
        .write("short.toml", "name = \"Short\"\nlength = 1");
    display
        .run(&desk, &format!("play short.toml --once {SMALL_WINDOW}"))
        .assert_status(0)
        .assert_prints("newer version")
        .assert_prints("progress.toml is kept");
    assert_eq!(
        (desk.read("home/settings.toml"), desk.read("home/progress.toml")),
        (settings.into(), progress.into())
    );
    assert!(desk.read("home/progress.v1.toml").contains("cleared = true"));
}

#[test]
fn the_mouse_alone_changes_an_option_enters_a_name_and_quits() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    let mut window = display.open_window(&desk, SMALL_WINDOW);
    window.wait_for_menu();
    // Menus are laid out on 960 by 720, which is three times this window.
    let click = |window: &GameWindow<'_>, button: u8, (x, y): (u32, u32)| {
        window.xdotool(&format!(
            "mousemove --window {} {} {} sleep 0.2 click {button} sleep 0.2",
            window.id,
            x / 3,
            y / 3
        ));
    };
    let row = |index: u32| (100, 204 + 40 * index);
    // Options, Game, the left arrow of Game speed, Name, then B and OK on the grid.
    for place in [row(5), row(0), (300, row(1).1), row(3), (180, 410), (840, 510)] {
        click(&window, 1, place);
    }
    window.wait_for_file(&desk, "home/settings.toml", "name = \"B\"");
    assert!(desk.read("home/settings.toml").contains("speed = 0.95"));
    for button in [3, 3, 1] {
        click(&window, button, row(9));
    }
    window.wait_for_exit().assert_status(0);
}

#[test]
fn runs_from_a_beat_and_by_the_autopilot_set_no_scores() {
    let (desk, display) = (Sandbox::new(), VirtualDisplay::start());
    desk.write("short.toml", "name = \"Short\"\nlength = 2");
    for (flags, is_scored) in [("--from 1", false), ("--autopilot", false), ("", true)] {
        display
            .run(&desk, &format!("play short.toml --once {SMALL_WINDOW} {flags}"))
            .assert_status(0);
        assert_eq!(desk.path("home/progress.toml").exists(), is_scored, "{flags}");
    }
}
