//! `new` and `check`.

use serde_json::json;

use super::{HOSTILE, every_level};
use crate::support::Sandbox;

const MISTAKES: &str = "name = 'Slips'\nlength = 32\nspeed = 900\n\n[[obstacle]]\nbeat = 8\nwidht = 3\n\n\
    [[enemy]]\nbeat = 9\nkind = 'dorne'\n";
const WALLED: &str = "name = 'Walled'\nlength = 32\n\n[[obstacle]]\nbeat = 20\nwidth = 24\n";

#[test]
fn the_starter_can_be_won_and_has_no_warnings() {
    let desk = Sandbox::new();
    desk.run("new 'my levels/é.toml'").assert_status(0);
    assert_eq!(
        desk.run("check 'my levels/é.toml' --solve")
            .assert_status(0)
            .assert_prints("found a route")
            .stderr,
        ""
    );
}

#[test]
fn new_never_overwrites() {
    let desk = Sandbox::new();
    desk.write("mine.toml", "precious")
        .run("new mine.toml")
        .assert_status(2)
        .assert_prints("already exists");
    assert_eq!(desk.read("mine.toml"), "precious");
}

#[test]
fn every_built_in_level_and_sample_can_be_won_and_has_no_warnings() {
    let desk = Sandbox::new();
    for path in every_level() {
        let path = shlex::try_quote(path.to_str().unwrap()).unwrap();
        assert_eq!(
            desk.run(&format!("check {path} --solve"))
                .assert_status(0)
                .assert_prints("found a route")
                .stderr,
            ""
        );
    }
}

#[test]
fn all_errors_are_shown_at_once_with_their_lines() {
    let ran = Sandbox::new().write("slips.toml", MISTAKES).run("check slips.toml").assert_status(1);
    let ran =
        ran.assert_prints("slips.toml:3:9").assert_prints("speed = 900").assert_prints("1 to 400");
    let ran = ran
        .assert_prints("slips.toml:7:1")
        .assert_prints("widht = 3")
        .assert_prints("did you mean `width`");
    ran.assert_prints("slips.toml:11:8")
        .assert_prints("did you mean `drone`")
        .assert_prints("slips.toml: 3 errors");
}

#[test]
fn json_has_each_level_and_the_status_is_the_worst() {
    let desk = Sandbox::new();
    desk.write("slips.toml", MISTAKES).write("late.toml", WALLED.replace("20", "40"));
    let found = desk.run("check late.toml slips.toml --json").assert_status(1).json();
    let [late, slips] = [0, 1].map(|index| &found["levels"][index]);
    assert_eq!([&found["ok"], &late["ok"], &slips["ok"]], [false, true, false]);
    assert_eq!(late["diagnostics"][0]["severity"], "warning");
    let first = json!({
        "severity": "error",
        "file": "slips.toml",
        "line": 3,
        "column": 9,
        "source_line": "speed = 900",
        "message": "`speed` is out of range",
        "help": "write a number (1 to 400)",
    });
    assert_eq!(slips["diagnostics"][0], first);
    assert_eq!(
        desk.run("check absent.toml slips.toml --json").assert_status(2).json()["levels"][1],
        *slips
    );
}

#[test]
fn what_cannot_be_read_is_status_2() {
    let desk = Sandbox::new();
    desk.run("check absent.toml").assert_status(2).assert_prints("cannot read absent.toml");
    desk.run("check .").assert_status(2).assert_prints("cannot read .");
    desk.run("check first-lihgt").assert_status(2).assert_prints("did you mean `first-light`");
}

#[test]
fn no_route_found_names_the_beat_and_the_line() {
    let desk = Sandbox::new();
    desk.write("walled.toml", WALLED).run("check walled.toml").assert_status(0);
    let ran = desk
        .run("check walled.toml --solve")
        .assert_status(1)
        .assert_prints("no route found past beat 20")
        .assert_prints("walled.toml:4:1");
    assert!(!ran.stderr.contains("impossible") && !ran.stdout.contains("impossible"));
    let found = desk.run("check walled.toml --solve --json").assert_status(1).json();
    assert_eq!(
        found["levels"][0]["solution"],
        json!({ "found": false, "beat": 20.0, "blocked_by_lines": [4] })
    );
}

#[test]
fn the_recorded_route_verifies_as_a_run_without_a_hit() {
    let desk = Sandbox::new();
    desk.run("new level.toml").assert_status(0);
    desk.run("check level.toml --solve --record route.replay").assert_status(0);
    let run = desk.run("replay route.replay --verify --json").assert_status(0).json();
    assert_eq!((&run["outcome"], &run["hits"]), (&json!("cleared"), &json!(0)));
}

#[test]
fn nothing_in_a_file_or_its_name_commands_the_terminal() {
    let desk = Sandbox::new();
    desk.write("a\u{1b}[2J.toml", format!("{HOSTILE}theme = \"\\u001b[2J\"\n\"\\u009b2J\" = 1"));
    desk.write("raw.toml", "name = '\u{1b}[2J'");
    for line in
        ["check 'a\u{1b}[2J.toml'", "check raw.toml", "new 'b\u{1b}[2J.toml'", "check 'c\u{1b}[2J'"]
    {
        let ran = desk.run(line).assert_prints("\u{fffd}[2J");
        assert!(
            !(ran.stdout + &ran.stderr).contains(|it: char| it.is_control() && it != '\n'),
            "{line:?}"
        );
    }
}

#[test]
fn a_packs_scenarios_are_checked_along_with_its_levels() {
    let desk = Sandbox::new();
    let scenario = "level = 'walled.toml'\nexpect.hits = 99";
    desk.write("walled.toml", WALLED).write("a.scenario.toml", scenario);
    desk.write("b.scenario.toml", scenario.replace("hits", "hist"));
    desk.run("check walled.toml a.scenario.toml")
        .assert_status(0)
        .assert_prints("a.scenario.toml: ok");
    desk.run("check b.scenario.toml")
        .assert_status(1)
        .assert_prints("b.scenario.toml:2:8")
        .assert_prints("did you mean `hits`");
}
