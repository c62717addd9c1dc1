//! `new` and `check`.

use serde_json::json;

use super::{HOSTILE, every_level};
use crate::support::Desk;

const MISTAKES: &str = "name = 'Slips'\nlength = 32\nspeed = 900\n\n[[obstacle]]\nbeat = 8\nwidht = 3\n\n\
    [[enemy]]\nbeat = 9\nkind = 'dorne'\n";
const WALLED: &str = "name = 'Walled'\nlength = 32\n\n[[obstacle]]\nbeat = 20\nwidth = 24\n";

#[test]
fn the_starter_can_be_won_and_has_no_warnings() {
    let desk = Desk::new();
    desk.run("new 'my levels/é.toml'").exits(0);
    assert_eq!(desk.run("check 'my levels/é.toml' --solve").exits(0).says("found a route").err, "");
}

#[test]
fn new_never_overwrites() {
    let desk = Desk::new();
    desk.write("mine.toml", "precious").run("new mine.toml").exits(2).says("already exists");
    assert_eq!(desk.read("mine.toml"), "precious");
}

#[test]
fn every_built_in_level_and_sample_can_be_won_and_has_no_warnings() {
    let desk = Desk::new();
    for path in every_level() {
        let path = shlex::try_quote(path.to_str().unwrap()).unwrap();
        assert_eq!(
            desk.run(&format!("check {path} --solve")).exits(0).says("found a route").err,
            ""
        );
    }
}

#[test]
fn all_errors_are_shown_at_once_with_their_lines() {
    let ran = Desk::new().write("slips.toml", MISTAKES).run("check slips.toml").exits(1);
    let ran = ran.says("slips.toml:3:9").says("speed = 900").says("1 to 400");
    let ran = ran.says("slips.toml:7:1").says("widht = 3").says("did you mean `width`");
    ran.says("slips.toml:11:8").says("did you mean `drone`").says("slips.toml: 3 errors");
}

#[test]
fn json_has_each_level_and_the_status_is_the_worst() {
    let desk = Desk::new();
    desk.write("slips.toml", MISTAKES).write("late.toml", WALLED.replace("20", "40"));
    let found = desk.run("check late.toml slips.toml --json").exits(1).json();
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
        desk.run("check absent.toml slips.toml --json").exits(2).json()["levels"][1],
        *slips
    );
}

#[test]
fn what_cannot_be_read_is_status_2() {
    let desk = Desk::new();
    desk.run("check absent.toml").exits(2).says("cannot read absent.toml");
    desk.run("check .").exits(2).says("cannot read .");
    desk.run("check first-lihgt").exits(2).says("did you mean `first-light`");
}

#[test]
fn no_route_found_names_the_beat_and_the_line() {
    let desk = Desk::new();
    desk.write("walled.toml", WALLED).run("check walled.toml").exits(0);
    let ran = desk
        .run("check walled.toml --solve")
        .exits(1)
        .says("no route found past beat 20")
        .says("walled.toml:4:1");
    assert!(!ran.err.contains("impossible") && !ran.out.contains("impossible"));
    let found = desk.run("check walled.toml --solve --json").exits(1).json();
    assert_eq!(
        found["levels"][0]["solution"],
        json!({ "found": false, "beat": 20.0, "blocked_by_lines": [4] })
    );
}

#[test]
fn the_recorded_route_verifies_as_a_run_without_a_hit() {
    let desk = Desk::new();
    desk.run("new level.toml").exits(0);
    desk.run("check level.toml --solve --record route.replay").exits(0);
    let run = desk.run("replay route.replay --verify --json").exits(0).json();
    assert_eq!((&run["outcome"], &run["hits"]), (&json!("cleared"), &json!(0)));
}

#[test]
fn nothing_in_a_file_or_its_name_commands_the_terminal() {
    let desk = Desk::new();
    desk.write("a\u{1b}[2J.toml", format!("{HOSTILE}theme = \"\\u001b[2J\"\n\"\\u009b2J\" = 1"));
    desk.write("raw.toml", "name = '\u{1b}[2J'");
    for line in
        ["check 'a\u{1b}[2J.toml'", "check raw.toml", "new 'b\u{1b}[2J.toml'", "check 'c\u{1b}[2J'"]
    {
        let ran = desk.run(line).says("\u{fffd}[2J");
        assert!(
            !(ran.out + &ran.err).contains(|it: char| it.is_control() && it != '\n'),
            "{line:?}"
        );
    }
}

#[test]
fn a_packs_scenarios_are_checked_along_with_its_levels() {
    let desk = Desk::new();
    let scenario = "level = 'walled.toml'\nexpect.hits = 99";
    desk.write("walled.toml", WALLED).write("a.scenario.toml", scenario);
    desk.write("b.scenario.toml", scenario.replace("hits", "hist"));
    desk.run("check walled.toml a.scenario.toml").exits(0).says("a.scenario.toml: ok");
    desk.run("check b.scenario.toml")
        .exits(1)
        .says("b.scenario.toml:2:8")
        .says("did you mean `hits`");
}
