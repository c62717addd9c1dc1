//! Asks a question that a scenario file cannot: at which moments does one swap get the ship through
//! a level unharmed? Run it with `cargo run --example swap_window`.

use phasewing::{Error, Input, Level, Run};

const LEVEL: &str = r#"
name = "Ice, Then Ember"
length = 12
obstacle = [
    { beat = 6, width = 24, depth = 12, team = "ice" },
    { beat = 8, width = 24, team = "ember" },
]
"#;

/// Whether swapping now, and then doing nothing, finishes the level without a hit. It works on a
/// clone of the run, so each moment can be tried without flying to it again.
fn is_safe_to_swap(run: &Run) -> bool {
    let mut trial = run.clone();
    trial.step(Input::new().swap());
    while trial.outcome().is_none() {
        trial.step(Input::new());
    }
    trial.hits() == 0
}

fn main() -> Result<(), Error> {
    let level = Level::parse(LEVEL)?;
    let mut run = Run::new(&level);
    let mut safe_beats = Vec::new();
    while run.outcome().is_none() {
        if is_safe_to_swap(&run) {
            safe_beats.push(run.beat());
        }
        run.step(Input::new());
    }
    match safe_beats[..] {
        [first, .., last] => {
            println!("{}: swap between beats {first:.2} and {last:.2}", level.name())
        }
        _ => println!("{}: one swap is not enough", level.name()),
    }
    Ok(())
}
