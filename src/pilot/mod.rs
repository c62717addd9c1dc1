//! Pilots: computer players that send the same [`Input`] as a person would. They fly the title
//! screen's demonstration, test levels, and search for a route through a level.

mod aim;
mod autopilot;
mod blockers;
mod cheap_tactics;
mod gather_charge;
mod grid;
mod hazards;
mod human;
mod moving_hazards;
mod perception;
mod plan;
mod planner;
mod precise;
mod quick_search;
mod random;
mod route;
mod route_gates;
mod scripted;
mod solution;
mod solver;
mod targets;
#[cfg(test)]
mod tests;
mod upcoming;
mod walls;
mod weapons;

pub use autopilot::Autopilot;
pub use quick_search::QuickSearch;
pub use route::Route;
pub use scripted::{RecordedPilot, ScriptedPilot};
pub use solution::Solution;
pub use solver::{Solver, solve, solve_route};

use glam::DVec2;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::sim::{Input, ShipState, Sim};
use autopilot::FlyingStyle;
use cheap_tactics::{CheapTactic, CheapTacticPilot};
use human::HumanLikePilot;
use random::RandomPilot;

/// A source of input for a run.
pub trait Pilot {
    /// Returns the input for the run's next tick.
    fn next_input(&mut self, sim: &Sim) -> Input;
}

// The variants' doc comments are also the command line's help for `--pilot`.
/// The pilots that can be chosen by name.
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
    /// Returns a new pilot of this kind, for a run that has this `seed`.
    pub fn create(self, seed: u64) -> Box<dyn Pilot> {
        match self {
            Self::Auto => Box::new(Autopilot::default()),
            Self::Idle => Box::new(IdlePilot),
            Self::Random => Box::new(RandomPilot::new(seed)),
            Self::Human => Box::new(HumanLikePilot::new(seed)),
            Self::NoSwap => {
                Box::new(Autopilot::new(FlyingStyle { can_swap: false, ..FlyingStyle::default() }))
            }
            Self::NoSteer => Box::new(CheapTacticPilot::new(CheapTactic::Hold(DVec2::ZERO))),
            Self::Corner => Box::new(CheapTacticPilot::new(CheapTactic::park_in_corner(seed))),
            Self::Roll => Box::new(CheapTacticPilot::new(CheapTactic::KeepRolling)),
        }
    }
}

/// Has `pilot` fly a run to its end, and returns the inputs that it sent. `after_tick` is called
/// after every tick.
pub fn fly_to_end(
    sim: &mut Sim,
    pilot: &mut dyn Pilot,
    mut after_tick: impl FnMut(&Sim),
) -> Vec<Input> {
    let mut inputs = Vec::new();
    while sim.outcome().is_none() {
        let input = pilot.next_input(sim);
        sim.step(input);
        inputs.push(input);
        after_tick(sim);
    }
    inputs
}

/// Returns the random number generator for a pilot. The seed is inverted so that the pilot does
/// not draw the same numbers as the rules, which use the run's seed as it is.
fn pilot_rng(run_seed: u64) -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(!run_seed)
}

/// Returns a random place in the corridor that the ship can be at.
fn random_position(rng: &mut Xoshiro256PlusPlus) -> DVec2 {
    let (min, max) = (ShipState::MIN_POSITION, ShipState::MAX_POSITION);
    DVec2::new(rng.random_range(min.x..max.x), rng.random_range(min.y..max.y))
}

/// Returns whether an action with this cooldown can be used in the next tick. The rules take one
/// tick off a cooldown before they read the input, so 1 is as good as 0.
fn is_ready_next_tick(cooldown: u32) -> bool {
    cooldown <= 1
}

/// A pilot that never presses anything.
struct IdlePilot;

impl Pilot for IdlePilot {
    fn next_input(&mut self, _: &Sim) -> Input {
        Input::default()
    }
}
