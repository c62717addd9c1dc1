//! Tests of the public Rust API, which has to play the same game as the commands.

use phasewing::{Autopilot, Difficulty, Input, Level, Outcome, Run, Team};

use super::*;

#[test]
fn a_run_through_the_api_is_the_run_that_sim_plays() {
    let path = "tests/samples/replays/proving-ground.toml";
    let level = Level::load(repository_root().join(path)).unwrap();
    let mut run = Run::with(&level, 3, Difficulty::Easy);
    let mut pilot = Autopilot::new();
    while run.outcome().is_none() {
        run.step(pilot.input(&run));
    }
    let expected = Sandbox::new()
        .run(&format!("sim {} --seed 3 --difficulty easy --json", quoted_repository_path(path)))
        .json();
    let actual = serde_json::json!({
        "ticks": run.ticks(),
        "beat": run.beat(),
        "score": run.score(),
        "hits": run.hits(),
        "kills": run.kills(),
        "shield": run.shield(),
        "checksum": format!("{:016x}", run.checksum()),
    });
    for (field, value) in actual.as_object().unwrap() {
        assert_eq!(*value, expected[field], "{field}");
    }
}

#[test]
fn inputs_steer_and_swap_and_a_clone_is_independent() {
    let mut run = Run::new(&Level::parse(GATE_LEVEL).unwrap());
    let mut idle = run.clone();
    run.step(Input::new().swap().steer(f64::NAN, 0.0));
    assert_eq!((run.team(), run.position()), (Team::Ember, (0.0, 3.0)));
    for _ in 0..1000 {
        run.step(Input::new().steer(-5.0, 1.0).fire().roll().volley());
        idle.step(Input::new());
    }
    assert_eq!(
        (run.outcome(), run.hits(), run.position()),
        (Some(Outcome::Cleared), 0, (-11.5, 9.5))
    );
    assert_eq!((idle.team(), idle.hits(), idle.ticks()), (Team::Ice, 1, 360));
}

#[test]
fn a_level_that_cannot_be_loaded_says_why() {
    assert_eq!(Level::load("first-light").unwrap().name(), "First Light");
    let misspelt = Level::parse("name = 'x'\nlenght = 8");
    assert!(misspelt.unwrap_err().to_string().contains("level:2:1"));
    let missing = Level::load("first-lite");
    assert!(missing.unwrap_err().to_string().contains("did you mean `first-light`"));
}

fn load_scenario_level(name: &str) -> Level {
    Level::load(repository_root().join(format!("tests/scenarios/levels/{name}.toml"))).unwrap()
}

#[test]
fn each_difficulty_has_its_own_number_of_shields() {
    let level = load_scenario_level("ember-tunnel");
    let shields = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
        .map(|difficulty| Run::with(&level, 0, difficulty).shield());
    assert_eq!(shields, [5, 3, 2]);
}

#[test]
fn a_run_on_another_thread_reports_each_way_of_losing() {
    for (name, expected) in [("ember-tunnel", Outcome::Destroyed), ("boss", Outcome::Timeout)] {
        let level = load_scenario_level(name);
        let thread = std::thread::spawn(move || {
            let mut run = Run::new(&level);
            for _ in 0..2000 {
                run.step(Input::default().fire());
            }
            run
        });
        assert_eq!(thread.join().unwrap().outcome(), Some(expected), "{name}");
    }
}
