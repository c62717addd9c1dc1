//! A pilot that presses buttons at random, which exercises rules that a good pilot never meets.

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;

use super::{Pilot, pilot_rng};
use crate::sim::{Input, Sim};

/// The mean number of ticks between changes to the steering and the fire button.
const MEAN_HOLD_TICKS: u32 = 20;
/// The fire button is left up after one in this many of those changes.
const FIRE_RELEASE_ODDS: u32 = 3;
const MEAN_TICKS_BETWEEN_SWAPS: u32 = 40;
const MEAN_TICKS_BETWEEN_VOLLEYS: u32 = 120;
const MEAN_TICKS_BETWEEN_ROLLS: u32 = 90;

pub struct RandomPilot {
    rng: Xoshiro256PlusPlus,
    /// The steering and the fire button, which are held from tick to tick.
    held: Input,
}

impl RandomPilot {
    pub fn new(seed: u64) -> Self {
        Self { rng: pilot_rng(seed), held: Input::default() }
    }

    /// Returns true with a probability of one in `odds`.
    fn one_in(&mut self, odds: u32) -> bool {
        self.rng.random_ratio(1, odds)
    }
}

impl Pilot for RandomPilot {
    fn next_input(&mut self, _: &Sim) -> Input {
        if self.one_in(MEAN_HOLD_TICKS) {
            for axis in &mut self.held.steer {
                *axis = self.rng.random_range(-Input::MAX_STEER..=Input::MAX_STEER);
            }
            self.held.fire = !self.one_in(FIRE_RELEASE_ODDS);
        }
        Input {
            swap: self.one_in(MEAN_TICKS_BETWEEN_SWAPS),
            volley: self.one_in(MEAN_TICKS_BETWEEN_VOLLEYS),
            roll: self.one_in(MEAN_TICKS_BETWEEN_ROLLS),
            ..self.held
        }
    }
}
