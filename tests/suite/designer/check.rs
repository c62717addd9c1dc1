//! Tests the `new` and `check` commands.

use serde_json::json;

use super::{HOSTILE, all_level_files};
use crate::support::Sandbox;

/// A level with a value out of range, a misspelt key and a misspelt name.
const THREE_MISTAKES: &str = "\
name = 'Mistakes'
length = 32
speed = 900

[[obstacle]]
beat = 8
widht = 3

[[enemy]]
beat = 9
kind = 'dorne'
";

/// A valid level that cannot be won, because a neutral wall fills the corridor.
const BLOCKED_BY_WALL: &str = "\
name = 'Walled'
length = 32

[[obstacle]]
beat = 20
width = 24
";

/// Asserts that the solver finds a route through a level, and that the level has no warnings.
#[track_caller]
fn assert_solved_without_warnings(sandbox: &Sandbox, path: &str) {
    let path = shlex::try_quote(path).unwrap();
    let output = sandbox.run(&format!("check {path} --solve"));
    assert_eq!(output.assert_status(0).assert_prints("found a route").stderr, "");
}

#[test]
fn the_starter_level_can_be_won_and_has_no_warnings() {
    let sandbox = Sandbox::new();
    sandbox.run("new 'my levels/é.toml'").assert_status(0);
    assert_solved_without_warnings(&sandbox, "my levels/é.toml");
}

#[test]
fn new_never_overwrites_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "precious");
    sandbox.run("new mine.toml").assert_status(2).assert_prints("already exists");
    assert_eq!(sandbox.read("mine.toml"), "precious");
}

#[test]
fn every_built_in_level_and_sample_can_be_won_and_has_no_warnings() {
    let sandbox = Sandbox::new();
    for path in all_level_files() {
        assert_solved_without_warnings(&sandbox, path.to_str().unwrap());
    }
}

#[test]
fn all_errors_are_shown_at_once_with_their_lines() {
    Sandbox::new()
        .write("broken.toml", THREE_MISTAKES)
        .run("check broken.toml")
        .assert_status(1)
        .assert_prints("broken.toml:3:9")
        .assert_prints("speed = 900")
        .assert_prints("1 to 400")
        .assert_prints("broken.toml:7:1")
        .assert_prints("widht = 3")
        .assert_prints("did you mean `width`")
        .assert_prints("broken.toml:11:8")
        .assert_prints("did you mean `drone`")
        .assert_prints("broken.toml: 3 errors");
}

#[test]
fn json_reports_each_level_and_the_exit_status_is_the_worst_of_them() {
    let sandbox = Sandbox::new();
    sandbox.write("broken.toml", THREE_MISTAKES);
    // Moving the wall past the level's end earns a warning, but no error.
    sandbox.write("late.toml", BLOCKED_BY_WALL.replace("beat = 20", "beat = 40"));

    let report = sandbox.run("check late.toml broken.toml --json").assert_status(1).json();
    let late = &report["levels"][0];
    let broken = &report["levels"][1];
    assert_eq!(report["ok"], false);
    assert_eq!(late["ok"], true);
    assert_eq!(late["diagnostics"][0]["severity"], "warning");
    assert_eq!(broken["ok"], false);
    assert_eq!(
        broken["diagnostics"][0],
        json!({
            "severity": "error",
            "file": "broken.toml",
            "line": 3,
            "column": 9,
            "source_line": "speed = 900",
            "message": "`speed` is out of range",
            "help": "write a number (1 to 400)",
        })
    );

    // A missing file raises the status, and does not stop the next level from being checked.
    let with_missing = sandbox.run("check absent.toml broken.toml --json").assert_status(2).json();
    assert_eq!(with_missing["levels"][1], *broken);
}

#[test]
fn a_level_that_cannot_be_read_exits_with_status_2() {
    let sandbox = Sandbox::new();
    sandbox.run("check absent.toml").assert_status(2).assert_prints("cannot read absent.toml");
    sandbox.run("check .").assert_status(2).assert_prints("no levels or scenarios in .");
    sandbox.run("check first-lihgt").assert_status(2).assert_prints("did you mean `first-light`");
}

#[test]
fn a_failed_solve_names_the_beat_and_the_blocking_line() {
    let sandbox = Sandbox::new();
    sandbox.write("walled.toml", BLOCKED_BY_WALL);
    sandbox.run("check walled.toml").assert_status(0);

    let output = sandbox
        .run("check walled.toml --solve")
        .assert_status(1)
        .assert_prints("no route found past beat 20")
        .assert_prints("walled.toml:4:1");
    assert!(output.stdout.contains("it is proved that none exists"), "{}", output.stdout);

    let report = sandbox.run("check walled.toml --solve --json").assert_status(1).json();
    let solution = &report["levels"][0]["solution"];
    assert_eq!(
        [&solution["found"], &solution["beat"], &solution["blocked_by_lines"]],
        [&json!(false), &json!(20.0), &json!([4])]
    );
    assert_eq!(solution["proved_impossible"], true);
}

#[test]
fn the_recorded_route_verifies_as_a_run_without_a_hit() {
    let sandbox = Sandbox::new();
    sandbox.run("new level.toml").assert_status(0);
    sandbox.run("check level.toml --solve --record route.replay").assert_status(0);

    let run = sandbox.run("replay route.replay --verify --json").assert_status(0).json();
    assert_eq!(run["outcome"], "cleared");
    assert_eq!(run["hits"], 0);
}

/// The sequence `ESC [2J` would clear the screen. It must be printed with U+FFFD in place of `ESC`.
#[test]
fn escape_sequences_in_a_file_or_its_name_never_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let escaped_in_toml = format!("{HOSTILE}theme = \"\\u001b[2J\"\n\"\\u009b2J\" = 1");
    sandbox.write("a\u{1b}[2J.toml", escaped_in_toml);
    sandbox.write("raw.toml", "name = '\u{1b}[2J'");

    let commands = [
        "check 'a\u{1b}[2J.toml'",
        "check raw.toml",
        "new 'b\u{1b}[2J.toml'",
        "check 'c\u{1b}[2J'",
    ];
    for command in commands {
        let output = sandbox.run(command).assert_prints("\u{fffd}[2J");
        let printed = output.stdout + &output.stderr;
        let is_unsafe = |character: char| character.is_control() && character != '\n';
        assert!(!printed.contains(is_unsafe), "{command:?}");
    }
}

#[test]
fn check_validates_scenario_files_without_playing_them() {
    let sandbox = Sandbox::new();
    // This scenario is valid, although playing it would not meet its expectation.
    let scenario = "level = 'walled.toml'\nexpect.hits = 99";
    sandbox.write("walled.toml", BLOCKED_BY_WALL);
    sandbox.write("a.scenario.toml", scenario);
    sandbox.write("b.scenario.toml", scenario.replace("hits", "hist"));

    sandbox
        .run("check walled.toml a.scenario.toml")
        .assert_status(0)
        .assert_prints("a.scenario.toml: ok");
    sandbox
        .run("check b.scenario.toml")
        .assert_status(1)
        .assert_prints("b.scenario.toml:2:8")
        .assert_prints("did you mean `hits`");
}

#[test]
fn solving_says_which_forks_were_flown_and_can_be_asked_for_each() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "fork.toml",
        "name = 'Fork'\nlength = 24\n\
         pickup = [{ beat = 8, x = 8, sets = 'key' }]\n\
         obstacle = [{ beat = 20, width = 24, unless = 'key' }]",
    );
    sandbox
        .run("check fork.toml --solve")
        .assert_status(0)
        .assert_prints("any route: flown, setting key")
        .assert_prints("not flown: no:key");

    // Without the key the door stays shut, which fails only a check that asks for that by name.
    let output = sandbox.run("check fork.toml --solve --route all").assert_status(0);
    output.assert_prints("no:key: ends at a door");
    let output =
        sandbox.run("check fork.toml --solve --route key --route no:key --json").assert_status(1);
    let solution = &output.json()["levels"][0]["solution"];
    assert_eq!(solution["route"], "no:key");
    assert_eq!(solution["blocked_by_lines"], json!([4]));
    assert_eq!(solution["runs"][0]["flags"], json!(["key"]));

    sandbox.run("check fork.toml --solve --route KEY").assert_status(0);
    sandbox.run("check fork.toml --solve --route kye").assert_status(2).assert_prints("`key`");
    sandbox.run("check fork.toml --solve --route key,no:key").assert_status(2);
    sandbox.run("check fork.toml --solve --route all --record a.replay").assert_status(2);
}

#[test]
fn a_hint_is_given_only_if_following_it_works() {
    let check = |text: &str| {
        let level = format!("name = 'A'\nlength = 8\n{text}");
        Sandbox::new().write("a.toml", level).run("check a.toml")
    };
    check("[[scenery]]\nbeat = 2\nx = 30\nmodel = 'palm'\npreset = 'plain'").assert_status(0);
    let output = check("[model.manta]\nspin = 2").assert_status(1).assert_prints("file of its own");
    assert!(!output.stderr.contains("belongs"), "{}", output.stderr);
    // The top of the file has a `speed`, but that is a number.
    let output = check("[[checkpoint]]\nbeat = 2\nspeed = 'fast'").assert_status(1);
    assert!(!output.stderr.contains("belongs"), "{}", output.stderr);
}

#[test]
fn what_will_be_slow_gets_a_warning() {
    let rods = "obstacle = [{ beat = 8, x = 10, depth = 100000, width = 0.5, height = 0.5, \
                spin = 45, repeat = { count = 400, every = 0.01 } }]";
    let temples = "scenery = [{ beat = 0, model = 'temple', x = 200, scale = 50, \
                   repeat = { count = 2400, every = 0.008 } }]";
    for (things, expected) in [(rods, "slow for `sim`"), (temples, "slow to draw")] {
        let sandbox = Sandbox::new();
        sandbox.write("a.toml", format!("name = 'A'\nlength = 200\n{things}"));
        sandbox.run("check a.toml").assert_status(0).assert_prints(expected);
    }
}
