//! Tests of recording replays with `--record`, and of verifying them with `phasewing replay`.

use super::*;

/// A replay that was recorded under version 1 of the rules, which the game no longer has.
const OLDEST_SAMPLE: &str = "tests/samples/replays/rules-1.replay";

// These are offsets in a replay file, as `docs/replays.md` gives them.
const VERSION_OFFSET: usize = 8;
const UNCOMPRESSED_SIZE_OFFSET: usize = 12;
const COMPRESSED_SIZE_OFFSET: usize = 16;
const BODY_OFFSET: usize = 24;

const TICKS_PER_MINUTE: f64 = 3600.0;
const MAX_BYTES_PER_MINUTE: f64 = 500_000.0;

#[test]
fn the_autopilot_clears_first_light_and_its_replay_verifies_and_is_small() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("sim first-light --record run.replay --json").assert_status(0).json();
    let verified = sandbox.run("replay run.replay --verify --json").assert_status(0).json();
    assert_eq!(run["outcome"], "cleared");
    assert_eq!(verified["verified"], true);
    for (field, value) in run.as_object().unwrap() {
        assert_eq!(verified[field], *value, "{field}");
    }
    assert_eq!(sandbox.run("replay run.replay --json").assert_status(0).json(), run);

    let minutes = run["ticks"].as_f64().unwrap() / TICKS_PER_MINUTE;
    let file_size = sandbox.path("run.replay").metadata().unwrap().len() as f64;
    assert!(file_size / minutes <= MAX_BYTES_PER_MINUTE);
}

#[test]
fn the_tutorial_ends_and_its_replay_verifies_whether_or_not_the_pilot_learns() {
    let sandbox = Sandbox::new();
    let [taught, idle] = ["auto", "idle"].map(|pilot| {
        sandbox.run(&format!("sim tutorial --pilot {pilot} --record run.replay")).assert_status(0);
        sandbox.run("replay run.replay --verify --json").assert_status(0).json()
    });
    assert!(taught["links"].as_u64() >= Some(2) && taught["perfect_swaps"].as_u64() >= Some(2));
    assert!(idle["beat"].as_f64().unwrap() > 10.0 * taught["beat"].as_f64().unwrap());
}

#[test]
fn the_sample_replay_of_a_format_2_level_verifies() {
    let sample = quoted_repository_path("tests/samples/replays/format-2.replay");
    Sandbox::new().run(&format!("replay {sample} --verify")).assert_status(0);
}

#[test]
fn a_lost_run_exits_with_1_and_its_replay_verifies() {
    let sandbox = Sandbox::new();
    sandbox
        .run("sim first-light --pilot idle --record lost.replay")
        .assert_status(1)
        .assert_prints("destroyed at beat");
    sandbox
        .run("replay lost.replay --verify")
        .assert_status(0)
        .assert_prints("verified: destroyed at beat");
}

#[test]
fn a_replay_needs_neither_its_level_nor_the_assets_that_it_was_made_with() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "mod/assets/kinds.toml",
        "kind.blimp = { model = 'drone', radius = 9, health = 9999 }",
    );
    sandbox.write(
        "mod/levels/blimps.toml",
        "name = 'Blimps'\nlength = 12\nenemy = [{ beat = 8, kind = 'blimp' }]",
    );
    sandbox
        .run("sim blimps --assets mod --pilot idle --difficulty hard --seed 5 --record run.replay")
        .assert_status(0);
    std::fs::remove_dir_all(sandbox.path("mod")).unwrap();
    assert_eq!(sandbox.run("replay run.replay --verify --json").assert_status(0).json()["hits"], 1);
}

#[test]
fn verifying_a_replay_of_older_rules_says_that_the_rules_differ() {
    let sandbox = Sandbox::new();
    let file = quoted_repository_path(OLDEST_SAMPLE);
    sandbox
        .run(&format!("replay {file} --verify"))
        .assert_status(1)
        .assert_prints("the rules differ (it has version 1");
    let result = sandbox.run(&format!("replay {file} --verify --json")).assert_status(1).json();
    assert_eq!(result["verified"], false);
    assert_eq!(result["rules_differ"], true);
    assert_eq!(result["score"], 28_750);
}

#[test]
fn verifying_names_the_first_second_that_differs() {
    let sandbox = sandbox_with_gate();
    sandbox.run("sim gate.toml --pilot idle --record run.replay").assert_status(0);

    sandbox.write("far.toml", GATE_LEVEL.replace("12", "24").replace("beat = 6", "beat = 20"));
    sandbox.run("sim far.toml --pilot idle --record far.replay").assert_status(0);

    // Once the wall in the stored level is put on the other team, the run differs from the second
    // in which that wall comes into sight: at once in the first level, and later in the second.
    for (name, second) in [("run.replay", 1), ("far.replay", 6)] {
        let file = std::fs::read(sandbox.path(name)).unwrap();
        sandbox.write(name, replace_in_body(&file, b"'ember'", b"'ice'  "));
        sandbox
            .run(&format!("replay {name} --verify"))
            .assert_status(1)
            .assert_prints(&format!("first differs in second {second}\n"));
        let result = sandbox.run(&format!("replay {name} --verify --json")).assert_status(1).json();
        assert_eq!(result["first_differing_second"], second);
        assert_eq!(result["hits"], 0);
    }
}

/// Replaces the last occurrence of `old` in a replay's body with `new`, which has the same length,
/// and returns a file with a valid header. It goes by the layout in `docs/replays.md`.
fn replace_in_body(file: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut body = miniz_oxide::inflate::decompress_to_vec(&file[BODY_OFFSET..]).unwrap();
    let start = body.windows(old.len()).rposition(|bytes| bytes == old).unwrap();
    body[start..start + old.len()].copy_from_slice(new);

    let compressed = miniz_oxide::deflate::compress_to_vec(&body, 1);
    let size = (compressed.len() as u32).to_le_bytes();
    let crc = crc32fast::hash(&compressed).to_le_bytes();
    [&file[..COMPRESSED_SIZE_OFFSET], &size, &crc, &compressed].concat()
}

#[test]
fn a_file_that_cannot_be_played_gets_one_line_that_says_why() {
    let sandbox = sandbox_with_gate();
    let valid = std::fs::read(repository_root().join(OLDEST_SAMPLE)).unwrap();
    let overwritten = |offset: usize, bytes: &[u8]| {
        [&valid[..offset], bytes, &valid[offset + bytes.len()..]].concat()
    };
    let offset_in_body = 100;
    let cases = [
        (valid[..valid.len() / 2].to_vec(), "it is cut short"),
        (overwritten(offset_in_body, &[!valid[offset_in_body]]), "it is damaged"),
        (overwritten(UNCOMPRESSED_SIZE_OFFSET, &[0xff; 4]), "larger than the limit"),
        (overwritten(VERSION_OFFSET, &[2]), "from a newer version"),
        (GATE_LEVEL.into(), "it is not a Phasewing replay"),
        (Vec::new(), "it is not a Phasewing replay"),
    ];
    for (bytes, reason) in cases {
        sandbox.write("bad.replay", bytes);
        // The file is refused before a window is opened, so the lack of a display does not matter.
        for command in ["replay bad.replay", "replay bad.replay --verify"] {
            let output = sandbox.run(command).assert_status(1).assert_prints(reason);
            assert_eq!(output.stderr.lines().count(), 1);
        }
        let result = sandbox.run("replay bad.replay --verify --json").assert_status(1).json();
        assert!(result["error"].as_str().unwrap().contains(reason));
    }
    sandbox
        .run("replay missing.replay --verify")
        .assert_status(2)
        .assert_prints("cannot read missing.replay");
}

#[test]
fn watching_from_past_the_end_is_refused() {
    Sandbox::new()
        .run(&format!("replay {} --from 500", quoted_repository_path(OLDEST_SAMPLE)))
        .assert_status(2)
        .assert_prints("end, at beat 63.9");
}

#[test]
fn recording_never_overwrites_the_level() {
    let sandbox = sandbox_with_gate();
    sandbox.run("sim gate.toml --record ./gate.toml").assert_status(2);
    assert_eq!(sandbox.read("gate.toml"), GATE_LEVEL);
}
