//! Scenario files: those of the rules, the frozen sample, and mistakes in writing one.

use super::*;

#[test]
fn the_scenarios_of_the_rules_pass() {
    let result = Sandbox::new()
        .run(&format!("smoke {} --seeds 4 --json", quoted("tests/scenarios")))
        .assert_status(0)
        .json();
    let scripted =
        result["cases"].as_array().unwrap().iter().filter(|case| case["pilot"] == "script").count();
    let files = repository_root().join("tests/scenarios").read_dir().unwrap().flatten();
    assert_eq!(scripted, files.filter(|file| file.path().is_file()).count());
}

#[test]
fn the_sample_of_format_1_passes() {
    let sample = quoted("tests/samples/scenarios/format-1.scenario.toml");
    Sandbox::new().run(&format!("smoke {sample}")).assert_status(0).assert_prints("1 passed");
}

#[test]
fn a_scenario_reads_the_same_however_it_was_saved_or_typed() {
    let desk = desk_with_gate();
    let clean = "level = 'gate.toml'\n[[input]]\nbeat = 4\npress = 'swap'\n[expect]\noutcome = 'cleared'\nhits = 0\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = clean
        .replace("swap", "Swap")
        .replace("cleared", "CLEARED")
        .replace("hits = 0", "Hits = { Max = 0.0 }");
    let runs = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into(),
        utf16,
        typed.into_bytes(),
    ];
    let runs = runs.map(|bytes: Vec<u8>| {
        desk.write("Gate.Scenario.TOML", bytes)
            .run("smoke Gate.Scenario.TOML --json")
            .assert_status(0)
            .json()["cases"][0]["run"]
            .take()
    });
    assert!(runs.iter().all(|run| *run == runs[0] && run["phases"] == 1));
}

#[test]
fn a_checksum_pins_a_whole_run() {
    let desk = desk_with_gate();
    let checksum = desk.run("sim gate.toml --pilot idle --seed 9 --difficulty hard --json").json()
        ["checksum"]
        .take();
    for (seed, status) in [(9, 0), (8, 1)] {
        let scenario = format!(
            "level = 'gate.toml'\nseed = {seed}\ndifficulty = 'hard'\nexpect.checksum = {checksum}"
        );
        desk.write("a.scenario.toml", scenario).run("smoke a.scenario.toml").assert_status(status);
    }
}

#[test]
fn a_mistake_in_a_scenario_is_named_with_its_line() {
    let desk = desk_with_gate();
    let cases = [
        ("expect.hit = 0", "did you mean `hits`"),
        ("expect.outcome = 'clear'", "did you mean `cleared`"),
        ("expect.breakdown.gem = 0", "did you mean `gems`"),
        ("expect.hits = { min = 2, max = 1 }", "can never have this value"),
        ("expect.hits = { least = 1 }", "can never have this value"),
        ("expect.hits = nan", "can never have this value"),
        ("expect = {}", "expects nothing"),
        ("input = [{ beat = 1 }]\nexpect.hits = 1", "does nothing"),
        ("input = [{ beat = 1, press = 'swop' }]\nexpect.hits = 1", "did you mean `swap`"),
        ("input = [{ beat = 1, steer = [2, 0] }]\nexpect.hits = 1", "out of range"),
        ("input = [{ beat = 1, steer = [1, 0, 0] }]\nexpect.hits = 1", "has 3 entries"),
        ("input = [{ beat = 13, fire = true }]\nexpect.hits = 1", "past the level's end"),
        ("format = 2\nexpect.hits = 1", "`format`"),
    ];
    for (line, message) in cases {
        desk.write("a.scenario.toml", format!("level = 'gate.toml'\n{line}"));
        desk.run("smoke a.scenario.toml")
            .assert_status(1)
            .assert_prints("a.scenario.toml:2:")
            .assert_prints(message);
    }
    desk.write("a.scenario.toml", "level = 'first-lite'\nexpect.hits = 0");
    desk.run("smoke a.scenario.toml")
        .assert_status(1)
        .assert_prints("a.scenario.toml:1:9")
        .assert_prints("did you mean `first-light`");
}
