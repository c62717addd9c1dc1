//! Recording and verifying replays.

use super::*;

const OLDEST: &str = "tests/samples/replays/rules-1.replay";

#[test]
fn the_autopilot_clears_first_light_and_its_replay_verifies_and_is_small() {
    let desk = Sandbox::new();
    let run = desk.run("sim first-light --record run.replay --json").assert_status(0).json();
    let verified = desk.run("replay run.replay --verify --json").assert_status(0).json();
    assert_eq!((&run["outcome"], &verified["verified"]), (&"cleared".into(), &true.into()));
    assert!(
        run.as_object().unwrap().iter().all(|(field, value)| verified[field] == *value),
        "{verified}"
    );
    assert_eq!(desk.run("replay run.replay --json").assert_status(0).json(), run);

    let minutes = run["ticks"].as_f64().unwrap() / 3600.0;
    assert!(desk.path("run.replay").metadata().unwrap().len() as f64 / minutes <= 500_000.0);
}

#[test]
fn a_lost_run_exits_with_1_and_its_replay_verifies() {
    let desk = Sandbox::new();
    desk.run("sim first-light --pilot idle --record lost.replay")
        .assert_status(1)
        .assert_prints("destroyed at beat");
    desk.run("replay lost.replay --verify")
        .assert_status(0)
        .assert_prints("verified: destroyed at beat");
}

#[test]
fn a_replay_needs_neither_its_level_nor_the_assets_that_it_was_made_with() {
    let desk = Sandbox::new();
    desk.write(
        "mod/assets/kinds.toml",
        "kind.blimp = { model = 'drone', radius = 9, health = 9999 }",
    );
    desk.write(
        "mod/levels/blimps.toml",
        "name = 'Blimps'\nlength = 12\nenemy = [{ beat = 8, kind = 'blimp' }]",
    );
    desk.run("sim blimps --assets mod --pilot idle --difficulty hard --seed 5 --record run.replay")
        .assert_status(0);
    std::fs::remove_dir_all(desk.path("mod")).unwrap();
    assert_eq!(desk.run("replay run.replay --verify --json").assert_status(0).json()["hits"], 1);
}

#[test]
fn verifying_a_replay_of_older_rules_says_that_the_rules_differ() {
    let (desk, file) = (Sandbox::new(), quoted(OLDEST));
    desk.run(&format!("replay {file} --verify"))
        .assert_status(1)
        .assert_prints("the rules differ (it has version 1");
    let result = desk.run(&format!("replay {file} --verify --json")).assert_status(1).json();
    assert_eq!((&result["verified"], &result["rules_differ"]), (&false.into(), &true.into()));
    assert_eq!(result["score"], 28_750);
}

#[test]
fn verifying_names_the_first_second_that_differs() {
    let desk = desk_with_gate();
    desk.run("sim gate.toml --pilot idle --record run.replay").assert_status(0);

    // With the stored wall on the other team, the run differs from when the wall comes into sight.
    desk.write("far.toml", GATE.replace("12", "24").replace("beat = 6", "beat = 20"));
    desk.run("sim far.toml --pilot idle --record far.replay").assert_status(0);
    for (name, second) in [("run.replay", 1), ("far.replay", 6)] {
        let file = std::fs::read(desk.path(name)).unwrap();
        desk.write(name, rewritten(&file, b"'ember'", b"'ice'  "));
        desk.run(&format!("replay {name} --verify"))
            .assert_status(1)
            .assert_prints(&format!("first differs in second {second}\n"));
        let result = desk.run(&format!("replay {name} --verify --json")).assert_status(1).json();
        assert_eq!(
            (&result["first_differing_second"], &result["hits"]),
            (&second.into(), &0.into())
        );
    }
}

/// Replaces text in a replay, going by the layout in docs/replays.md.
fn rewritten(file: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut plain = miniz_oxide::inflate::decompress_to_vec(&file[24..]).unwrap();
    let at = plain.windows(old.len()).rposition(|bytes| bytes == old).unwrap();
    plain[at..at + old.len()].copy_from_slice(new);
    let body = miniz_oxide::deflate::compress_to_vec(&plain, 1);
    [&file[..16], &(body.len() as u32).to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body]
        .concat()
}

#[test]
fn a_file_that_cannot_be_played_gets_one_line_that_says_why() {
    let (desk, whole) = (desk_with_gate(), std::fs::read(repository_root().join(OLDEST)).unwrap());
    let with = |at: usize, bytes: &[u8]| [&whole[..at], bytes, &whole[at + bytes.len()..]].concat();
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "it is cut short"),
        (with(100, &[!whole[100]]), "it is damaged"),
        (with(12, &[0xff; 4]), "larger than the limit"),
        (with(8, &[2]), "from a newer version"),
        (GATE.into(), "it is not a Phasewing replay"),
        (Vec::new(), "it is not a Phasewing replay"),
    ];
    for (bytes, why) in cases {
        desk.write("bad.replay", bytes);
        // It is refused before a window is asked for.
        for command in ["replay bad.replay", "replay bad.replay --verify"] {
            assert_eq!(
                desk.run(command).assert_status(1).assert_prints(why).stderr.lines().count(),
                1
            );
        }
        let result = desk.run("replay bad.replay --verify --json").assert_status(1).json();
        assert!(result["error"].as_str().unwrap().contains(why));
    }
    desk.run("replay missing.replay --verify")
        .assert_status(2)
        .assert_prints("cannot read missing.replay");
}

#[test]
fn watching_from_past_the_end_is_refused() {
    Sandbox::new()
        .run(&format!("replay {} --from 500", quoted(OLDEST)))
        .assert_status(2)
        .assert_prints("end, at beat 63.9");
}

#[test]
fn recording_never_overwrites_the_level() {
    let desk = desk_with_gate();
    desk.run("sim gate.toml --record ./gate.toml").assert_status(2);
    assert_eq!(desk.read("gate.toml"), GATE);
}
