//! Tests of what a scenario can expect before its run ends: `[[check]]` and `[[expect_event]]`.

use super::*;
use crate::support::CommandOutput;

/// The enemy's table starts on line 9.
const ENEMY: &str = "\n[[enemy]]\nbeat = 10\nsets = 'down'\n";
const SCRIPT: &str = "level = 'gate.toml'\n\
                      input = [{ beat = 5, press = 'swap', fire = true }, \
                      { beat = 11, steer = [-1, 0] }]\n";

fn smoke(expectations: &str) -> CommandOutput {
    let sandbox = Sandbox::new();
    sandbox.write("gate.toml", format!("{GATE_LEVEL}{ENEMY}"));
    sandbox.write("a.scenario.toml", format!("{SCRIPT}{expectations}")).run("smoke a.scenario.toml")
}

#[test]
fn a_check_sees_the_run_as_it_is_at_that_beat() {
    smoke(
        "check = [
            { beat = 11.5, x = -5.75, y = { max = 3 }, flags = ['down'], breakdown.phases = 50 },
            { beat = 0, score = 0 },
            { Beat = 4, Team = 'Ice', kills = 0, flags = [] },
            { beat = 6, team = 'ember', hits = 0 },
        ]",
    )
    .assert_status(0);
    smoke("check = [{ beat = 4, team = 'ember', x = 3 }]")
        .assert_status(1)
        .assert_prints("team at beat 4: expected \"ember\", actual \"ice\"")
        .assert_prints("x at beat 4: expected 2.8 to 3.2, actual 0.0");
}

#[test]
fn a_check_that_the_run_never_reaches_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", GATE_LEVEL.replace("team = 'ember'", "depth = 300"));
    sandbox.write("a.scenario.toml", "level = 'a.toml'\ncheck = [{ beat = 11, team = 'ice' }]");
    sandbox.run("smoke a.scenario.toml").assert_status(1).assert_prints("its end at beat");
}

#[test]
fn an_event_is_expected_by_its_fields_its_time_and_its_count() {
    smoke(
        "expect_event = [
            { event = 'kill', line = 9, beat = { min = 5, max = 10 } },
            { event = 'flag', name = 'Down', count = 1 },
            { event = 'swap', team = 'ember', beat = 5 },
            { event = 'hit', count = 0 },
        ]",
    )
    .assert_status(0);
    smoke("expect_event = [{ event = 'kill', line = 4 }, { event = 'swap', count = 0 }]")
        .assert_status(1)
        .assert_prints("`kill` events with line 4: expected at least 1, actual 0 (the run has kill")
        .assert_prints("`swap` events: expected 0, actual 1");
}

#[test]
fn a_slip_that_would_always_pass_is_an_error() {
    for (text, expected) in [
        ("check = [{ beat = 4 }]", "expects nothing"),
        ("check = [{ hits = 0 }]", "does not say when"),
        ("check = [{ beat = 40, hits = 0 }]", "past the level's end"),
        ("check = [{ beat = 4, taem = 'ice' }]", "did you mean `team`"),
        ("expect_event = [{ event = 'kil', count = 0 }]", "did you mean `kill`"),
        ("expect_event = [{ event = 'swap', line = 4, count = 0 }]", "unknown field `line`"),
        ("expect_event = [{ event = 'kill', line = 10, count = 0 }]", "such as 9"),
        ("expect_event = [{ event = 'flag', name = 'up', count = 0 }]", "can never be set"),
        ("picture = [{ beat = 1, file = '../a.png' }]", "cannot be kept here"),
        ("picture = [{ beat = 1, file = 'gate.toml' }]", "cannot be kept here"),
        ("start.ship = 'Barge'\nexpect.hits = 0", "unknown ship"),
        ("start.beat = 8\nexpect.hits = 0", "this input is before the run's start"),
        ("", "expects nothing"),
    ] {
        smoke(text).assert_status(1).assert_prints(expected);
    }
}

#[test]
fn the_sample_scenario_with_every_kind_of_expectation_still_passes() {
    let sandbox = Sandbox::new();
    sandbox.copy_sample("scenarios/format-2.toml", "format-2.toml");
    sandbox.copy_sample("scenarios/checks.scenario.toml", "checks.scenario.toml");
    sandbox.run("smoke checks.scenario.toml").assert_status(0);
}
