//! The Rust API plays the same game as the commands.

use phasewing::{Autopilot, Difficulty, Input, Level, Outcome, Run, Team};

use super::*;

#[test]
fn a_run_through_the_api_is_the_run_that_sim_plays() {
    let path = "tests/samples/replays/proving-ground.toml";
    let level = Level::load(repository_root().join(path)).unwrap();
    let (mut run, mut pilot) = (Run::with(&level, 3, Difficulty::Easy), Autopilot::new());
    while run.outcome().is_none() {
        run.step(pilot.input(&run));
    }
    let expected = Sandbox::new()
        .run(&format!("sim {} --seed 3 --difficulty easy --json", quoted(path)))
        .json();
    let actual = serde_json::json!({
        "ticks": run.ticks(), "beat": run.beat(), "score": run.score(), "hits": run.hits(), "kills": run.kills(),
        "shield": run.shield(), "checksum": format!("{:016x}", run.checksum()),
    });
    assert!(
        actual.as_object().unwrap().iter().all(|(field, value)| expected[field] == *value),
        "{actual} {expected}"
    );
}

#[test]
fn inputs_steer_and_swap_and_a_clone_goes_its_own_way() {
    let mut run = Run::new(&Level::parse(GATE).unwrap());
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
    let [misspelt, missing] = [Level::parse("name = 'x'\nlenght = 8"), Level::load("first-lite")];
    assert!(misspelt.unwrap_err().to_string().contains("level:2:1"));
    assert!(missing.unwrap_err().to_string().contains("did you mean `first-light`"));
}

#[test]
fn each_difficulty_and_each_way_of_losing_is_told_apart_on_any_thread() {
    let [tunnel, boss] = ["ember-tunnel", "boss"].map(|name| {
        Level::load(repository_root().join(format!("tests/scenarios/levels/{name}.toml"))).unwrap()
    });
    let shields = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard]
        .map(|it| Run::with(&tunnel, 0, it).shield());
    assert_eq!(shields, [5, 3, 2]);
    let outcome = |level: Level| {
        let flight = std::thread::spawn(move || {
            let mut run = Run::new(&level);
            (0..2000).for_each(|_| run.step(Input::default().fire()));
            run
        });
        flight.join().unwrap().outcome()
    };
    assert_eq!([tunnel, boss].map(outcome), [Some(Outcome::Destroyed), Some(Outcome::Timeout)]);
}
