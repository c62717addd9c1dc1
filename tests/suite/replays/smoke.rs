//! Tests of what `phasewing smoke` plays, what it prints, and the files that it writes.

use super::*;

/// A level with a neutral wall that fills the corridor and is too deep to survive.
const IMPASSABLE_LEVEL: &str =
    "name = 'Sealed'\nlength = 32\nobstacle = [{ beat = 16, width = 24, depth = 300 }]";

/// A sandbox whose folder `my pack` holds one level and one scenario that fail.
fn sandbox_with_failures() -> Sandbox {
    let sandbox = sandbox_with_gate();
    sandbox.write("my pack/sealed.toml", IMPASSABLE_LEVEL);
    sandbox.write(
        "my pack/idle.scenario.toml",
        "level = '../gate.toml'\nexpect = { hits = 0, kills = { min = 1 } }",
    );
    sandbox
}

#[test]
fn with_no_path_smoke_plays_every_built_in_level() {
    let result = Sandbox::new().run("smoke --seeds 3 --json").assert_status(0).json();
    let cases = result["cases"].as_array().unwrap();
    let folder = repository_root().join("levels");
    let entries = walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap);
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let path = file.path().strip_prefix(&folder).unwrap().with_extension("");
        let id = path.to_str().unwrap().replace('\\', "/");
        let pilots = Vec::from_iter(
            cases.iter().filter(|case| case["name"] == *id).map(|case| &case["pilot"]),
        );
        assert_eq!(pilots, ["auto", "idle", "random 0", "random 1", "random 2"], "{id}");
    }
    assert_eq!(result["passed"], cases.len());
    assert_eq!(result["failed"], 0);
}

#[test]
fn sim_with_the_same_seed_repeats_a_random_run() {
    let sandbox = sandbox_with_gate();
    let result = sandbox.run("smoke gate.toml --seeds 2 --seed 40 --json").assert_status(0).json();
    // The cases are the autopilot's, the idle pilot's, and random ones with seeds 40 and 41.
    let cases = &result["cases"];
    assert_eq!(
        cases[3]["run"],
        sandbox.run("sim gate.toml --pilot random --seed 41 --json").json()
    );
    assert_ne!(cases[3]["run"], cases[2]["run"]);
}

#[test]
fn random_runs_that_pass_share_one_row() {
    let output = sandbox_with_gate()
        .run("smoke gate.toml --seeds 50")
        .assert_status(0)
        .assert_prints("50 random")
        .assert_prints("52 passed, 0 failed");
    assert_eq!(output.stdout.matches("gate.toml").count(), 3, "{}", output.stdout);
}

#[test]
fn a_failure_states_expected_and_actual_and_what_hit_the_ship() {
    sandbox_with_failures()
        .run("smoke 'my pack'")
        .assert_status(1)
        .assert_prints("hits: expected 0, actual 1")
        .assert_prints("kills: expected at least 1, actual 0")
        .assert_prints("hit at beat 6.00 by the obstacle on line 4")
        .assert_prints("outcome: expected \"cleared\", actual \"destroyed\"")
        .assert_prints("1 passed, 2 failed");
}

#[test]
fn a_failure_leaves_a_replay_and_the_command_that_shows_it() {
    let sandbox = sandbox_with_failures();
    let result =
        sandbox.run("smoke 'my pack' --failures 'lost runs' --json").assert_status(1).json();
    for case in result["cases"].as_array().unwrap().iter().filter(|case| case["passed"] == false) {
        let replay = case["replay"].as_str().unwrap();
        let verified =
            sandbox.run(&format!("replay '{replay}' --verify --json")).assert_status(0).json();
        assert_eq!(verified["checksum"], case["run"]["checksum"]);
        // The sandbox has no display, so a correct command gets as far as asking for one.
        sandbox
            .run(case["command"].as_str().unwrap().strip_prefix("phasewing").unwrap())
            .assert_status(2)
            .assert_prints("display");
    }
    assert_eq!(sandbox.path("lost runs").read_dir().unwrap().count(), 2);
}

#[test]
fn a_replay_that_cannot_be_saved_does_not_hide_the_failure() {
    let output =
        sandbox_with_failures().run("smoke 'my pack' --failures gate.toml").assert_status(1);
    output.assert_prints("expected 0, actual 1").assert_prints("no replay was left");
}

#[test]
fn a_file_with_errors_fails_and_the_rest_still_run() {
    let sandbox = sandbox_with_gate();
    sandbox.write("broken.toml", "name = 'Broken'\nlenght = 8");
    sandbox
        .run("smoke .")
        .assert_status(1)
        .assert_prints("broken.toml:2:1")
        .assert_prints("did you mean `length`")
        .assert_prints("2 passed, 1 failed");
}

#[test]
fn nothing_to_test_is_never_a_pass() {
    let sandbox = sandbox_with_gate();
    sandbox.write("empty/notes.txt", "");
    sandbox.run("smoke empty").assert_status(2).assert_prints("no levels or scenarios in empty");
    sandbox
        .run("smoke gate.toml missing.scenario.toml")
        .assert_status(2)
        .assert_prints("cannot read missing.scenario.toml");
    assert!(sandbox.run("smoke missing.toml --json").assert_status(2).json()["error"].is_string());
}

#[test]
fn a_levels_music_file_is_not_taken_for_a_level() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/gate.toml", format!("music = 'songs/tune.toml'\n{GATE_LEVEL}"));
    sandbox.write("pack/songs/tune.toml", include_str!("../../samples/music/format-1.toml"));
    sandbox.run("smoke pack").assert_status(0).assert_prints("2 passed");
}

#[test]
fn junit_has_a_case_for_each_run_and_the_reason_for_each_failure() {
    let sandbox = sandbox_with_failures();
    sandbox.run("smoke 'my pack' --junit reports/smoke.xml").assert_status(1);
    let report =
        quick_junit::Report::deserialize_from_str(&sandbox.read("reports/smoke.xml")).unwrap();
    assert_eq!((report.tests, report.failures), (3, 2));
    let case = &report.test_suites[0].test_cases[0];
    assert!(case.name.ends_with("idle.scenario.toml (script)"));
    assert!(format!("{:?}", case.status).contains("hits: expected 0, actual 1"));
}

#[cfg(unix)]
#[test]
fn markup_and_escape_codes_in_names_are_made_safe_in_junit_file_names_and_the_terminal() {
    let sandbox = Sandbox::new();
    let file = "-..<b>&\"]]>'$(x)\u{1b}[2J\n.toml";
    sandbox.write(
        &format!("pack/{file}"),
        IMPASSABLE_LEVEL.replace("'Sealed'", r#""../../<b>\u001b[2J""#),
    );
    sandbox.write("pack/z.scenario.toml", "level = \"</failure>\\u001b[2J\"\nexpect.hits = 0");
    let output = sandbox.run("smoke pack --junit smoke.xml --failures out").assert_status(1);
    let xml = sandbox.read("smoke.xml");
    assert!([&output.stdout, &output.stderr, &xml].iter().all(|text| !text.contains('\u{1b}')));

    let report = quick_junit::Report::deserialize_from_str(&xml).unwrap();
    assert_eq!((report.tests, report.failures), (3, 2));
    assert!(report.test_suites[0].test_cases[0].name.contains("..<b>&\"]]>'$(x)"));

    let replays: Vec<_> =
        sandbox.path("out").read_dir().unwrap().map(|entry| entry.unwrap().file_name()).collect();
    assert_eq!(replays.len(), 1, "{replays:?}");
    let name = replays[0].to_str().unwrap().strip_suffix(".replay").unwrap();
    assert!(name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-'), "{name}");
    assert!(!name.starts_with('-'), "it would be taken for a flag");
}

#[test]
fn a_level_that_only_the_solver_clears_passes() {
    let sandbox = Sandbox::new();
    let doors = "name = 'Weak Door'\nlength = 40\nobstacle = [
        { beat = 8, x = -3, width = 18, health = 500, repeat = { count = 4, every = 4 } },
        { beat = 8, x = 9, width = 6, health = 4, repeat = { count = 4, every = 4 } }]";
    sandbox.write("doors.toml", doors).run("sim doors.toml").assert_status(1);
    let case = &sandbox.run("smoke doors.toml --json").assert_status(0).json()["cases"][0];
    assert_eq!((case["pilot"].as_str(), case["run"]["hits"].as_u64()), (Some("solver"), Some(0)));
}

#[test]
fn solve_fails_a_level_that_cannot_be_cleared_without_a_hit() {
    let sandbox = sandbox_with_gate();
    sandbox.write("wall.toml", GATE_LEVEL.replace("ember", "neutral"));
    sandbox.run("smoke .").assert_status(0);
    sandbox
        .run("smoke . --solve")
        .assert_status(1)
        .assert_prints("wall.toml (solver)")
        .assert_prints("it is proved that none exists")
        .assert_prints("wall.toml:4:1")
        .assert_prints("5 passed, 1 failed");
}

#[cfg(unix)]
#[test]
fn linked_folders_are_tested_once_and_a_link_to_nothing_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("pack/gate.toml", GATE_LEVEL).write("elsewhere/broken.toml", "name = 'Broken'");
    let links = [("../elsewhere", "more"), ("../elsewhere", "same"), (".", "loop"), ("x", "lost")];
    for (target, name) in links.into_iter().chain([("x", ".#gate.toml"), ("x", "notes.txt")]) {
        std::os::unix::fs::symlink(target, sandbox.path("pack").join(name)).unwrap();
    }
    sandbox
        .run("smoke pack")
        .assert_status(1)
        .assert_prints("FAILED pack/more/broken.toml")
        .assert_prints("FAILED pack/lost (none)\n  this link leads to x, which is not there")
        .assert_prints("2 passed, 2 failed");
    let check = sandbox.run("check pack").assert_status(2);
    check.assert_prints("pack/more/broken.toml").assert_prints("pack/lost");
}
