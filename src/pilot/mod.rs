//! Sources of input with no person behind them. Each sends the same [`Input`] as a player.

mod autopilot;
mod cells;
mod hazards;
mod human;
mod plan;
mod random;
mod script;
mod solver;
#[cfg(test)]
mod stage_tests;
mod trick;

pub use autopilot::Autopilot;
pub use script::ScriptedPilot;
pub use solver::{Solution, solve, try_solve};

use crate::sim::{Input, Sim};
use trick::{Trick, Trickster};

pub trait Pilot {
    /// The input for the run's next tick.
    fn next_input(&mut self, sim: &Sim) -> Input;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
pub enum PilotKind {
    /// Dodges, swaps and shoots
    Auto,
    /// Touches nothing
    Idle,
    /// Presses keys by chance, following the seed
    Random,
    /// A simulated person: late, imprecise, and seeing only what is on screen
    Human,
    /// The autopilot, never swapping
    NoSwap,
    /// Swaps and shoots, but never steers
    NoSteer,
    /// Swaps and shoots from one corner, which the seed picks
    Corner,
    /// Swaps, shoots and rolls without pause
    Roll,
}

impl PilotKind {
    pub fn create(self, seed: u64) -> Box<dyn Pilot> {
        match self {
            Self::Auto => Box::new(Autopilot::default()),
            Self::Idle => Box::new(Idle),
            Self::Random => Box::new(random::RandomPilot::new(seed)),
            Self::Human => Box::new(human::Human::new(seed)),
            Self::NoSwap => {
                Box::new(Autopilot::new(autopilot::Style { swaps: false, ..Default::default() }))
            }
            Self::NoSteer => Box::new(Trickster::new(Trick::Hold(glam::DVec2::ZERO))),
            Self::Corner => Box::new(Trickster::new(Trick::corner(seed))),
            Self::Roll => Box::new(Trickster::new(Trick::Roll)),
        }
    }
}

/// Flies a run to its end, and returns the inputs. `watch` sees it after every tick.
pub fn fly_to_end(sim: &mut Sim, pilot: &mut dyn Pilot, mut watch: impl FnMut(&Sim)) -> Vec<Input> {
    let mut inputs = Vec::new();
    while sim.outcome().is_none() {
        let input = pilot.next_input(sim);
        sim.step(input);
        inputs.push(input);
        watch(sim);
    }
    inputs
}

struct Idle;

impl Pilot for Idle {
    fn next_input(&mut self, _: &Sim) -> Input {
        Input::default()
    }
}
