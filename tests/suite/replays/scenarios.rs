//! Tests of scenario files: the ones that cover the game's rules, the sample of each format, and
//! the errors for mistakes in writing one.

use super::*;

#[test]
fn every_scenario_in_the_repository_runs_and_passes() {
    let result = Sandbox::new()
        .run(&format!("smoke {} --seeds 4 --json", quoted_repository_path("tests/scenarios")))
        .assert_status(0)
        .json();
    let scenario_runs =
        result["cases"].as_array().unwrap().iter().filter(|case| case["pilot"] == "script").count();
    let files = repository_root().join("tests/scenarios").read_dir().unwrap().flatten();
    assert_eq!(scenario_runs, files.filter(|file| file.path().is_file()).count());
}

#[test]
fn the_sample_of_each_format_passes() {
    for format in [1, 2] {
        let sample = quoted_repository_path(&format!(
            "tests/samples/scenarios/format-{format}.scenario.toml"
        ));
        Sandbox::new().run(&format!("smoke {sample}")).assert_status(0).assert_prints("1 passed");
    }
}

/// The checksums are those that the first release gives for an idle run of each of its levels.
#[test]
fn a_scenario_of_format_1_gets_the_classic_stage_and_one_of_format_2_the_remake() {
    let sandbox = Sandbox::new();
    for (id, checksum) in [
        ("tutorial", "2ce4de81a0f851b6"),
        ("first-light", "3a658d63ed39f2b7"),
        ("afterburn", "c2e3763792d2cac6"),
        ("gridlock", "8550ee2a57589055"),
        ("hive-mind", "a3255a94efac6a99"),
        ("thunderhead", "de73828392cd791e"),
        ("eclipse", "4d9e56df26bd1881"),
        ("endless", "f5b97ddc2f972c8b"),
    ] {
        for (format, status) in [("", 0), ("format = 2", 1)] {
            let scenario = format!("{format}\nlevel = '{id}'\nexpect.checksum = '{checksum}'");
            sandbox
                .write("a.scenario.toml", scenario)
                .run("smoke a.scenario.toml")
                .assert_status(status);
        }
    }
}

#[test]
fn a_scenario_reads_the_same_in_any_encoding_and_letter_case() {
    let plain = "level = 'gate.toml'\n\
        [[input]]\nbeat = 4\npress = 'swap'\n\
        [expect]\noutcome = 'cleared'\nhits = 0\n";
    let bom_and_crlf = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
    let utf16: Vec<u8> =
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mixed_case = plain
        .replace("swap", "Swap")
        .replace("cleared", "CLEARED")
        .replace("hits = 0", "Hits = { Max = 0.0 }");

    let sandbox = sandbox_with_gate();
    let files = [plain.as_bytes(), bom_and_crlf.as_bytes(), &utf16, mixed_case.as_bytes()];
    let runs = files.map(|bytes| {
        sandbox.write("Gate.Scenario.TOML", bytes);
        let result = sandbox.run("smoke Gate.Scenario.TOML --json").assert_status(0).json();
        result["cases"][0]["run"].clone()
    });
    assert!(runs.iter().all(|run| *run == runs[0] && run["phases"] == 1));
}

#[test]
fn an_expected_checksum_holds_only_for_the_same_run() {
    let sandbox = sandbox_with_gate();
    let run = sandbox.run("sim gate.toml --pilot idle --seed 9 --difficulty hard --json").json();
    let checksum = &run["checksum"];
    for (seed, status) in [(9, 0), (8, 1)] {
        let scenario = format!(
            "level = 'gate.toml'\nseed = {seed}\ndifficulty = 'hard'\nexpect.checksum = {checksum}"
        );
        sandbox
            .write("a.scenario.toml", scenario)
            .run("smoke a.scenario.toml")
            .assert_status(status);
    }
}

#[test]
fn a_mistake_in_a_scenario_is_named_with_its_line() {
    let sandbox = sandbox_with_gate();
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
        ("expect.points_left.gem = 0", "did you mean `gems`"),
        ("expect.flags = 'door'", "is a list of names"),
        ("expect.flags = ['door']", "the level has no flag"),
        ("format = 3\nexpect.hits = 1", "`format`"),
    ];
    for (line, message) in cases {
        sandbox.write("a.scenario.toml", format!("level = 'gate.toml'\n{line}"));
        sandbox
            .run("smoke a.scenario.toml")
            .assert_status(1)
            .assert_prints("a.scenario.toml:2:")
            .assert_prints(message);
    }
    sandbox.write("a.scenario.toml", "level = 'first-lite'\nexpect.hits = 0");
    sandbox
        .run("smoke a.scenario.toml")
        .assert_status(1)
        .assert_prints("a.scenario.toml:1:9")
        .assert_prints("did you mean `first-light`");
}
