//! What `smoke` plays, prints and leaves behind.

use super::*;

/// Nothing gets through it.
const SEALED: &str =
    "name = 'Sealed'\nlength = 32\nobstacle = [{ beat = 16, width = 24, depth = 300 }]";

fn desk_with_failures() -> Sandbox {
    let desk = desk_with_gate();
    desk.write("my pack/sealed.toml", SEALED);
    desk.write(
        "my pack/idle.scenario.toml",
        "level = '../gate.toml'\nexpect = { hits = 0, kills = { min = 1 } }",
    );
    desk
}

#[test]
fn with_no_path_it_plays_every_built_in_level() {
    let result = Sandbox::new().run("smoke --seeds 3 --json").assert_status(0).json();
    let cases = result["cases"].as_array().unwrap();
    for file in repository_root().join("levels").read_dir().unwrap() {
        let id = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        let pilots = Vec::from_iter(
            cases.iter().filter(|case| case["name"] == *id).map(|case| &case["pilot"]),
        );
        assert_eq!(pilots, ["auto", "idle", "random 0", "random 1", "random 2"], "{id}");
    }
    assert_eq!((&result["passed"], &result["failed"]), (&cases.len().into(), &0.into()));
}

#[test]
fn sim_repeats_any_of_its_random_runs() {
    let desk = desk_with_gate();
    let cases =
        desk.run("smoke gate.toml --seeds 2 --seed 40 --json").assert_status(0).json()["cases"]
            .take();
    assert_eq!(cases[3]["run"], desk.run("sim gate.toml --pilot random --seed 41 --json").json());
    assert_ne!(cases[3]["run"], cases[2]["run"]);
}

#[test]
fn random_runs_that_pass_share_one_row() {
    let ran = desk_with_gate()
        .run("smoke gate.toml --seeds 50")
        .assert_status(0)
        .assert_prints("50 random")
        .assert_prints("52 passed, 0 failed");
    assert_eq!(ran.stdout.matches("gate.toml").count(), 3, "{}", ran.stdout);
}

#[test]
fn a_failure_states_expected_and_actual_and_what_hit_the_ship() {
    desk_with_failures()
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
    let desk = desk_with_failures();
    let cases =
        desk.run("smoke 'my pack' --failures 'lost runs' --json").assert_status(1).json()["cases"]
            .take();
    for case in cases.as_array().unwrap().iter().filter(|case| case["passed"] == false) {
        let replay = case["replay"].as_str().unwrap();
        let verified =
            desk.run(&format!("replay '{replay}' --verify --json")).assert_status(0).json();
        assert_eq!(verified["checksum"], case["run"]["checksum"]);
        // It gets as far as asking for a window.
        desk.run(case["command"].as_str().unwrap().strip_prefix("phasewing").unwrap())
            .assert_status(2)
            .assert_prints("display");
    }
    assert_eq!(desk.path("lost runs").read_dir().unwrap().count(), 2);
}

#[test]
fn a_replay_that_cannot_be_saved_does_not_hide_the_failure() {
    let ran = desk_with_failures().run("smoke 'my pack' --failures gate.toml").assert_status(1);
    ran.assert_prints("expected 0, actual 1").assert_prints("no replay was left");
}

#[test]
fn a_file_with_errors_fails_and_the_rest_still_run() {
    let desk = desk_with_gate();
    desk.write("broken.toml", "name = 'Broken'\nlenght = 8");
    desk.run("smoke .")
        .assert_status(1)
        .assert_prints("broken.toml:2:1")
        .assert_prints("did you mean `length`")
        .assert_prints("2 passed, 1 failed");
}

#[test]
fn nothing_to_test_is_never_a_pass() {
    let desk = desk_with_gate();
    desk.write("empty/notes.txt", "");
    desk.run("smoke empty").assert_status(2).assert_prints("no levels or scenarios in empty");
    desk.run("smoke gate.toml missing.scenario.toml")
        .assert_status(2)
        .assert_prints("cannot read missing.scenario.toml");
    assert!(desk.run("smoke missing.toml --json").assert_status(2).json()["error"].is_string());
}

#[test]
fn a_levels_own_score_is_not_taken_for_a_level() {
    let desk = Sandbox::new();
    desk.write("pack/gate.toml", format!("music = 'songs/tune.toml'\n{GATE}"));
    desk.write("pack/songs/tune.toml", include_str!("../../samples/music/format-1.toml"));
    desk.run("smoke pack").assert_status(0).assert_prints("2 passed");
}

#[test]
fn junit_has_a_case_for_each_run_and_the_reason_for_each_failure() {
    let desk = desk_with_failures();
    desk.run("smoke 'my pack' --junit reports/smoke.xml").assert_status(1);
    let report =
        quick_junit::Report::deserialize_from_str(&desk.read("reports/smoke.xml")).unwrap();
    assert_eq!((report.tests, report.failures), (3, 2));
    let case = &report.test_suites[0].test_cases[0];
    assert!(case.name.ends_with("idle.scenario.toml (script)"));
    assert!(format!("{:?}", case.status).contains("hits: expected 0, actual 1"));
}

#[cfg(unix)]
#[test]
fn hostile_names_stay_text_in_junit_file_names_and_the_terminal() {
    let (desk, file) = (Sandbox::new(), "-..<b>&\"]]>'$(x)\u{1b}[2J\n.toml");
    desk.write(&format!("pack/{file}"), SEALED.replace("'Sealed'", r#""../../<b>\u001b[2J""#));
    desk.write("pack/z.scenario.toml", "level = \"</failure>\\u001b[2J\"\nexpect.hits = 0");
    let ran = desk.run("smoke pack --junit smoke.xml --failures out").assert_status(1);
    let xml = desk.read("smoke.xml");
    assert!([&ran.stdout, &ran.stderr, &xml].iter().all(|text| !text.contains('\u{1b}')));

    let report = quick_junit::Report::deserialize_from_str(&xml).unwrap();
    assert_eq!((report.tests, report.failures), (3, 2));
    assert!(report.test_suites[0].test_cases[0].name.contains("..<b>&\"]]>'$(x)"));
    let left =
        Vec::from_iter(desk.path("out").read_dir().unwrap().map(|it| it.unwrap().file_name()));
    let name = left[0].to_str().unwrap().strip_suffix(".replay").unwrap();
    assert!(
        left.len() == 1 && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '-'),
        "{left:?}"
    );
    assert!(!name.starts_with('-'), "it would be taken for a flag");
}
