//! Tests of the campaign in a real window: the tutorial's question, the hangar, and a run that goes
//! from stage to stage and on to the ending. The last test measures the stages themselves.

use std::process::Command;

use super::{LAST_REPLAY, SMALL_WINDOW, verify_replay};
use crate::support::{GameWindow, Sandbox, VirtualDisplay, repository_root};

#[track_caller]
fn wait_for_screen(window: &mut GameWindow<'_>, summary: &str) {
    window.wait_until(summary, |window| window.screen_summary().starts_with(summary));
}

#[test]
fn the_tutorial_asks_only_once_whether_up_should_climb() {
    let sandbox = Sandbox::new();
    let display = VirtualDisplay::start();
    let mut window = display.open_window(&sandbox, SMALL_WINDOW);
    window.choose_rows(&["Play"]);
    wait_for_screen(&mut window, "SHOULD UP CLIMB?: YES");
    window.choose_rows(&["No, up dives"]);
    wait_for_screen(&mut window, "Flying Flight School");
    assert!(sandbox.read("home/settings.toml").contains("invert_y = true"));

    window.press_keys("Escape");
    window.choose_rows(&["Main menu"]);
    wait_for_screen(&mut window, "PHASEWING: PLAY");
    window.choose_rows(&["Play"]);
    wait_for_screen(&mut window, "Flying Flight School");
}

/// A campaign of two short stages and an ending. The first stage has two guns in the ship's way.
fn sandbox_with_short_campaign() -> Sandbox {
    let sandbox = Sandbox::new();
    let level =
        |name: &str, things: &str| format!("format = 2\nname = '{name}'\nlength = 4\n{things}");
    sandbox
        .write(
            "mod/levels/one.toml",
            level("One", "pickup = [{ beat = 1, kind = 'gun', repeat.count = 2 }]"),
        )
        .write("mod/levels/two.toml", level("Two", ""))
        .write("mod/levels/ending.toml", level("Dawn", "hud = false"))
        .write(
            "mod/assets/campaign.toml",
            "ending = 'ending'
            unlock = [{ medals = 1, ship = 'Kestrel' }, { medals = 2, ship = 'Needle' }]
            stage = [
                { level = 'tutorial', about = '' },
                { level = 'one', about = '', medal = [{ name = 'Done', about = '' }] },
                { level = 'two', about = '' },
            ]",
        )
        .write(
            "home/progress.toml",
            "format = 2\nlevel.one = { cleared = true, medals = ['Done'] }",
        );
    sandbox
}

#[test]
fn a_campaign_run_carries_its_gun_and_its_total_to_the_ending() {
    let sandbox = sandbox_with_short_campaign();
    let display = VirtualDisplay::start();
    let mut window = display.open_window(&sandbox, &format!("--assets mod {SMALL_WINDOW}"));
    window.choose_rows(&["Stages", "Campaign run"]);
    for result in ["CLEARED: NEXT STAGE TWO", "ALL CLEAR: INTO THE LIGHT"] {
        wait_for_screen(&mut window, result);
        window.press_keys("Return");
    }
    wait_for_screen(&mut window, "THE END");
    window.select_row("Total, rank S");
    let total = window.screen_summary();
    window.choose_rows(&["Quit"]);
    window.wait_for_exit().assert_status(0);

    let second = verify_replay(&sandbox, LAST_REPLAY);
    assert!(second["level"] == "Two" && second["gun"] == 2, "{second}");
    let first = sandbox.run("sim one --assets mod --pilot idle --json").json();
    let sum = first["score"].as_u64().unwrap() + second["score"].as_u64().unwrap();
    assert!(total.replace(',', "").ends_with(&format!(" {sum}")), "{total}");
}

#[test]
fn the_hangar_offers_only_the_ships_that_the_players_medals_unlock() {
    let sandbox = sandbox_with_short_campaign();
    let display = VirtualDisplay::start();
    let mut window = display.open_window(&sandbox, &format!("--assets mod {SMALL_WINDOW}"));
    window.choose_rows(&["Hangar", "Kestrel"]);
    assert_eq!(window.screen_summary(), "HANGAR: KESTREL CHOSEN");
    window.choose_rows(&["Needle"]);
    assert_eq!(window.screen_summary(), "HANGAR: NEEDLE 2 MEDALS");
    assert!(sandbox.read("home/settings.toml").contains("ship = \"Kestrel\""));
}

/// Runs `scripts/stage-report` with a few seeds, and returns whether it passed and what it printed.
fn stage_report(level: Option<&str>) -> (bool, String) {
    let output = Command::new(repository_root().join("scripts/stage-report"))
        .args(level)
        .env("PHASEWING", env!("CARGO_BIN_EXE_phasewing"))
        .env("SEEDS", "3")
        .output()
        .unwrap();
    let text = [output.stdout, output.stderr].concat();
    (output.status.success(), String::from_utf8(text).unwrap())
}

#[test]
fn the_stages_meet_the_targets_of_the_stage_report_and_a_classic_one_does_not() {
    let (has_passed, table) = stage_report(None);
    assert!(has_passed && table.matches("| `").count() == 6, "{table}");
    let (has_passed, table) = stage_report(Some("classic/first-light"));
    assert!(!has_passed && table.contains("% MISSED"), "{table}");
}
