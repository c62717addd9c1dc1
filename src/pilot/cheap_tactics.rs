//! Pilots that steer by a cheap tactic, such as parking in a corner, and otherwise play as well as
//! they can. They show whether a level can be beaten without really flying it.

use glam::{DVec2, dvec2};

use super::planner::full_swap_cooldown;
use super::{Autopilot, Pilot, is_ready_next_tick};
use crate::sim::{Input, Sim};

/// A way of steering that takes no notice of the level.
#[derive(Clone, Copy)]
pub enum CheapTactic {
    /// Holds this steering, which may be zero, for the whole run.
    Hold(DVec2),
    /// Rolls whenever it can, to each side in turn, and steers only to choose the side.
    KeepRolling,
}

impl CheapTactic {
    /// Returns the tactic of steering into the corner that the seed's two lowest bits pick.
    pub fn park_in_corner(seed: u64) -> Self {
        let direction = |bit_mask: u64| if seed & bit_mask == 0 { 1.0 } else { -1.0 };
        Self::Hold(dvec2(direction(0b01), direction(0b10)))
    }

    /// Returns the tactic's steering and rolling for the next tick, with fire held down.
    fn input(self, sim: &Sim) -> Input {
        let input = match self {
            Self::Hold(steering) => Input::from_steering(steering),
            Self::KeepRolling => {
                let ship = sim.ship();
                if is_ready_next_tick(ship.roll_cooldown) {
                    Input { roll: true, ..Input::from_steering(DVec2::X * -ship.roll_direction) }
                } else {
                    Input::default()
                }
            }
        };
        Input { fire: true, ..input }
    }

    /// Simulates the tactic for up to `max_ticks`, and returns how many pass before the ship is
    /// hit. If `swap_first` is set, the ship swaps team in the first of them.
    fn ticks_until_hit(self, sim: &Sim, swap_first: bool, max_ticks: u32) -> u32 {
        let mut future = sim.clone();
        for tick in 0..max_ticks {
            future.step(Input { swap: swap_first && tick == 0, ..self.input(&future) });
            if future.score().hits != sim.score().hits {
                return tick;
            }
        }
        max_ticks
    }
}

pub struct CheapTacticPilot {
    tactic: CheapTactic,
    /// The autopilot that says when to swap and when to fire a volley.
    adviser: Autopilot,
}

impl CheapTacticPilot {
    pub fn new(tactic: CheapTactic) -> Self {
        Self { tactic, adviser: Autopilot::default() }
    }

    /// Returns whether to swap. The autopilot's advice is followed, unless it leads to a hit
    /// before the next chance to swap and the opposite choice puts that hit off.
    fn should_swap(&self, sim: &Sim, advised_swap: bool) -> bool {
        if !is_ready_next_tick(sim.ship().swap_cooldown) {
            return false;
        }
        let lookahead_ticks = full_swap_cooldown(sim.setup()) + 1;
        let ticks_until_hit = |swap: bool| self.tactic.ticks_until_hit(sim, swap, lookahead_ticks);

        let ticks_as_advised = ticks_until_hit(advised_swap);
        let is_opposite_better =
            ticks_as_advised < lookahead_ticks && ticks_until_hit(!advised_swap) > ticks_as_advised;
        if is_opposite_better { !advised_swap } else { advised_swap }
    }
}

impl Pilot for CheapTacticPilot {
    fn next_input(&mut self, sim: &Sim) -> Input {
        let advice = self.adviser.next_input(sim);
        let swap = self.should_swap(sim, advice.swap);
        Input { swap, volley: advice.volley, ..self.tactic.input(sim) }
    }
}
