//! Pilots that try to win by a cheap trick, and otherwise play as well as they can.

use glam::{DVec2, dvec2};

use super::{Autopilot, Pilot};
use crate::content::tuning::seconds_to_ticks;
use crate::sim::{Input, Sim};

#[derive(Clone, Copy)]
pub enum Trick {
    /// Holds one direction, or none, from start to end.
    Hold(DVec2),
    /// Rolls whenever it can, to each side in turn, and steers no more than that takes.
    Roll,
}

impl Trick {
    /// Each of the four in turn, by seed.
    pub fn corner(seed: u64) -> Self {
        let side = |bit: u64| if seed & bit == 0 { 1.0 } else { -1.0 };
        Self::Hold(dvec2(side(1), side(2)))
    }

    fn input(self, sim: &Sim) -> Input {
        let ship = sim.ship();
        let input = match self {
            Self::Hold(steer) => Input::from_steering(steer),
            Self::Roll if ship.roll_cooldown > 1 => Input::default(),
            Self::Roll => {
                Input { roll: true, ..Input::from_steering(DVec2::X * -ship.roll_direction) }
            }
        };
        Input { fire: true, ..input }
    }

    /// How many of the next `most` ticks pass without a hit.
    fn lasts(self, sim: &Sim, swaps: bool, most: u32) -> usize {
        let mut future = sim.clone();
        let unharmed = (0..most).take_while(|tick| {
            future.step(Input { swap: swaps && *tick == 0, ..self.input(&future) });
            future.score().hits == sim.score().hits
        });
        unharmed.count()
    }
}

pub struct Trickster {
    trick: Trick,
    adviser: Autopilot,
}

impl Trickster {
    pub fn new(trick: Trick) -> Self {
        Self { trick, adviser: Autopilot::default() }
    }
}

impl Pilot for Trickster {
    /// It swaps as the autopilot would, unless the other choice puts off a hit.
    fn next_input(&mut self, sim: &Sim) -> Input {
        let (advice, cooldown) =
            (self.adviser.next_input(sim), seconds_to_ticks(sim.setup().tuning.ship.swap_cooldown));
        let lasts = |swaps: bool| self.trick.lasts(sim, swaps, cooldown + 1);
        let swap = sim.ship().swap_cooldown <= 1 && {
            let as_advised = lasts(advice.swap);
            advice.swap != (as_advised <= cooldown as usize && lasts(!advice.swap) > as_advised)
        };
        Input { swap, volley: advice.volley, ..self.trick.input(sim) }
    }
}
