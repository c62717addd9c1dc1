//! A pilot that mashes the keys.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Pilot;
use crate::sim::{Input, Sim};

pub struct RandomPilot {
    random: Xoshiro256PlusPlus,
    held: Input,
}

impl RandomPilot {
    pub fn new(seed: u64) -> Self {
        // Another stream than the rules draw from with the same seed.
        Self { random: Xoshiro256PlusPlus::seed_from_u64(!seed), held: Input::default() }
    }

    fn one_in(&mut self, ticks: u32) -> bool {
        self.random.random_ratio(1, ticks)
    }
}

impl Pilot for RandomPilot {
    fn next_input(&mut self, _: &Sim) -> Input {
        if self.one_in(20) {
            self.held.steer = [(); 2].map(|()| self.random.random_range(-100..=100));
            self.held.fire = !self.one_in(3);
        }
        Input {
            swap: self.one_in(40),
            volley: self.one_in(120),
            roll: self.one_in(90),
            ..self.held
        }
    }
}
