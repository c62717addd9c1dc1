//! Tests of the event log that `sim` and `replay` write with `--events`.

use serde_json::{Value, json};

use super::*;

/// The idle ship meets each thing in turn, and then has nothing to do until the boss.
const TOUR_LEVEL: &str = "format = 2
name = 'Tour'
length = 24
[[pickup]]
beat = 5
kind = 'gun'
sets = 'armed'
[[obstacle]]
beat = 6
width = 24
team = 'ice'
[[enemy]]
beat = 7
team = 'ice'
[[checkpoint]]
beat = 8
when = 'armed'
[[obstacle]]
beat = 9
width = 24
[boss]
name = 'Dummy'
time_limit = 8
part.core = { model = 'core' }
[[boss.phase]]
destroy = ['core']
";

fn named<'a>(events: &'a [Value], name: &'a str) -> impl Iterator<Item = &'a Value> {
    events.iter().filter(move |event| event["event"] == name)
}

/// Has the autopilot fly a level of the repository, and returns the run's events and its result.
fn fly(sandbox: &Sandbox, level: &str) -> (Vec<Value>, Value) {
    let level = quoted_repository_path(level);
    let result = sandbox.run(&format!("sim {level} --record run.replay --events run.jsonl --json"));
    (sandbox.read_json_lines("run.jsonl"), result.json())
}

#[test]
fn the_log_tells_what_happened_in_order_and_on_which_line() {
    let sandbox = Sandbox::new();
    sandbox.write("tour.toml", TOUR_LEVEL);
    sandbox.run("sim tour.toml --pilot idle --events logs/tour.jsonl").assert_status(1);

    let mut events = sandbox.read_json_lines("logs/tour.jsonl");
    let mut whole_beats = Vec::new();
    for event in &mut events {
        let fields = event.as_object_mut().unwrap();
        let [tick, beat] =
            ["tick", "beat"].map(|key| fields.remove(key).unwrap().as_f64().unwrap());
        assert!((tick / 30.0 - beat).abs() < 1e-9);
        whole_beats.push(beat.round() as u32);
    }
    let expected = [
        (0, json!({ "event": "start", "level": "Tour", "team": "ice", "shield": 3 })),
        (0, json!({ "event": "quiet" })),
        (1, json!({ "event": "busy" })),
        (5, json!({ "event": "gun", "level": 1 })),
        (5, json!({ "event": "pickup", "kind": "gun", "points": 0, "line": 4 })),
        (5, json!({ "event": "flag", "name": "armed", "line": 4 })),
        (6, json!({ "event": "phase", "thing": "obstacle", "line": 8 })),
        (6, json!({ "event": "score", "score": 50, "multiplier": 1 })),
        (7, json!({ "event": "absorb", "thing": "enemy", "line": 12 })),
        (8, json!({ "event": "checkpoint", "line": 15 })),
        (9, json!({ "event": "hit", "thing": "obstacle", "shield": 2, "line": 18 })),
        (9, json!({ "event": "gun", "level": 0 })),
        (9, json!({ "event": "quiet" })),
        (24, json!({ "event": "boss_phase", "phase": 1, "line": 25 })),
        (26, json!({ "event": "busy" })),
        (32, json!({ "event": "end", "outcome": "timeout", "score": 50 })),
    ];
    assert_eq!(Vec::from_iter(whole_beats.into_iter().zip(events)), expected);
}

#[test]
fn a_replay_gives_the_same_log_as_its_run_and_both_agree_with_the_result() {
    let sandbox = Sandbox::new();
    let (events, result) = fly(&sandbox, "tests/samples/replays/proving-ground.toml");
    sandbox.run("replay run.replay --events again.jsonl --verify").assert_prints("verified");
    assert_eq!(sandbox.read("again.jsonl"), sandbox.read("run.jsonl"));

    assert!(result["kills"].as_u64().unwrap() > 5 && result["phases"].as_u64().unwrap() > 0);
    for (event, field) in [("kill", "kills"), ("hit", "hits"), ("phase", "phases")] {
        assert_eq!(named(&events, event).count(), result[field], "{event}");
    }
    assert_eq!(named(&events, "score").last().unwrap()["score"], result["score"]);
    assert_eq!(events.last().unwrap()["tick"], result["ticks"]);
}

#[test]
fn a_replay_of_other_rules_is_logged_from_its_frames() {
    let sandbox = Sandbox::new();
    let replay = quoted_repository_path("tests/samples/replays/rules-1.replay");
    let result = sandbox.run(&format!("replay {replay} --events old.jsonl --json"));
    let result = result.assert_status(0).json();

    let events = sandbox.read_json_lines("old.jsonl");
    assert_eq!(named(&events, "kill").count(), result["kills"]);
    for kill in named(&events, "kill") {
        let is_fraction =
            |field: &str| (0.0..1.0).contains(&kill["screen"][field].as_f64().unwrap());
        assert!(
            ["x", "y", "width"].into_iter().all(is_fraction) && kill["line"].is_u64(),
            "{kill}"
        );
    }
    assert_eq!(events.last().unwrap()["score"], result["score"]);
}

#[test]
fn a_part_that_falls_with_its_parent_is_no_kill() {
    let (events, _) = fly(&Sandbox::new(), "tests/scenarios/levels/boss-arm.toml");
    // The arm and the core are on these lines, and the hand is between them.
    assert_eq!(Vec::from_iter(named(&events, "kill").map(|kill| &kill["line"])), [9, 11]);
}

#[test]
fn a_broken_obstacle_is_no_kill() {
    let sandbox = Sandbox::new();
    let level = "name = 'Crate'\nlength = 12\nobstacle = [{ beat = 8, width = 24, health = 1 }]";
    sandbox.write("crate.toml", level).run("sim crate.toml --pilot roll --events run.jsonl");
    let events = sandbox.read_json_lines("run.jsonl");
    assert_eq!((named(&events, "break").count(), named(&events, "kill").count()), (1, 0));
}

#[test]
fn a_log_that_cannot_be_written_is_an_error_and_no_input_is_overwritten() {
    let sandbox = sandbox_with_gate();
    sandbox.write("level", GATE_LEVEL).run("sim level --record run").assert_status(0);
    let cases = [
        ("sim level --events level/run.jsonl", "cannot write level/run.jsonl"),
        ("replay run --events .", "cannot write ."),
        ("sim level --events ./level", "is the file being read"),
        ("replay run --events run", "is the file being read"),
        ("sim level --events gate.toml", "wrong name"),
        ("sim level --record both --events ./both", "name the same file"),
        ("replay run --events run.jsonl --from 2", "cannot be used with"),
    ];
    for (command, message) in cases {
        sandbox.run(command).assert_status(2).assert_prints(message);
    }

    std::fs::hard_link(sandbox.path("level"), sandbox.path("link")).unwrap();
    sandbox.run("sim level --events link").assert_status(2).assert_prints("is the file being read");
    assert_eq!([sandbox.read("level"), sandbox.read("gate.toml")], [GATE_LEVEL; 2]);
    sandbox.run("replay run --verify").assert_status(0);
}

#[test]
fn the_page_on_events_has_every_event_and_field_in_a_log() {
    let page = std::fs::read_to_string(repository_root().join("docs/events.md")).unwrap();
    let (events, _) = fly(&Sandbox::new(), "examples/skirmish.toml");
    for event in &events {
        let row_start = format!("| `{}` |", event["event"].as_str().unwrap());
        let row = page.lines().find(|row| row.starts_with(&row_start)).expect(&row_start);
        for field in event.as_object().unwrap().keys() {
            let is_common = ["tick", "beat", "event"].contains(&field.as_str());
            assert!(is_common || row.contains(&format!("`{field}`")), "{field} in {event}");
        }
    }
}
