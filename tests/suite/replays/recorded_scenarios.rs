//! Tests of `phasewing replay --scenario`, which turns a run into a test.

use super::*;
use crate::support::VirtualDisplay;

/// Writes `run.replay` as a scenario, and asserts that this passes by flying the same run.
#[track_caller]
fn assert_becomes_a_passing_scenario(sandbox: &Sandbox) {
    let written = sandbox.run("replay run.replay --scenario tests/run.scenario.toml");
    assert_eq!(written.assert_status(0).stderr, "");
    sandbox.run("smoke tests/run.scenario.toml").assert_status(0);
}

#[test]
fn a_whole_stage_with_its_boss_becomes_a_scenario_that_notices_a_change() {
    let sandbox = Sandbox::new();
    sandbox.run("sim first-light --seed 5 --difficulty hard --record run.replay");
    assert_becomes_a_passing_scenario(&sandbox);
    assert!(sandbox.read("tests/run.scenario.toml").contains("[[check]]"));

    let slower = sandbox.read("tests/run.toml").replacen("\nbpm = ", "\nbpm = 90 # ", 1);
    sandbox.write("tests/run.toml", slower);
    sandbox.run("smoke tests/run.scenario.toml").assert_status(1).assert_prints("expected");
}

#[test]
fn random_presses_through_changes_of_tempo_are_kept_to_the_tick() {
    let sandbox = Sandbox::new();
    let level = format!("bpm = 397\ntempo_change = [{{ beat = 5, bpm = 23.3 }}]\n{GATE_LEVEL}");
    sandbox.write("a.toml", level).run("sim a.toml --pilot random --record run.replay");
    assert_becomes_a_passing_scenario(&sandbox);
}

#[test]
fn a_levels_own_files_are_written_beside_it_and_nothing_is_replaced() {
    let sandbox = Sandbox::new();
    sandbox.copy_sample("replays/own-files.replay", "run.replay").write("tests/run.toml", "Mine");
    assert_becomes_a_passing_scenario(&sandbox);
    assert_eq!(sandbox.read("tests/run.toml"), "Mine");

    // The level's files are found in any letter case, and so are not written twice.
    std::fs::rename(sandbox.path("tests/lava.glsl"), sandbox.path("tests/Lava.glsl")).unwrap();
    let file_count = || sandbox.path("tests").read_dir().unwrap().count();
    let count_before = file_count();
    assert_becomes_a_passing_scenario(&sandbox);
    assert_eq!(file_count(), count_before);

    sandbox.write("tests/mine.scenario.toml", "Mine");
    sandbox.run("replay run.replay --scenario tests/mine.scenario.toml").assert_status(2);
    assert_eq!(sandbox.read("tests/mine.scenario.toml"), "Mine");

    sandbox.write("tests/Lava.glsl", "Mine");
    sandbox.run("replay run.replay --scenario tests/b.scenario.toml").assert_status(2);
    assert_eq!(sandbox.read("tests/Lava.glsl"), "Mine");
    sandbox.run("replay run.replay --scenario b.toml").assert_status(2).assert_prints(".scenario");
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_by_keys_that_starts_part_way_and_is_left_unfinished_becomes_a_scenario() {
    let (sandbox, display) = (Sandbox::new(), VirtualDisplay::start());
    sandbox.write("a.toml", "name = 'Long'\nlength = 9000");
    let arguments = "play a.toml --from 20 --record run.replay --size 320x180";
    let mut window = display.open_window(&sandbox, arguments);
    window.xdotool("keydown Left sleep 0.4 keyup Left key x");
    window.screen_summary();
    window.request_close();
    window.wait_for_exit();

    assert_becomes_a_passing_scenario(&sandbox);
    let scenario: toml::Table = sandbox.read("tests/run.scenario.toml").parse().unwrap();
    assert_eq!(scenario["start"]["beat"].as_integer(), Some(20));
    assert_eq!(scenario["check"][0]["team"].as_str(), Some("ember"));
}
