//! A fingerprint of a run so far. The standard library's hashing differs between platforms, so this
//! is FNV-1a, taken a word at a time.

use rand::Rng;

use super::Sim;
use super::components::*;
use super::world::component;
use crate::content::format::Team;

struct Fingerprint(u64);

impl Fingerprint {
    fn add(&mut self, word: impl Into<u64>) {
        // The rotation brings high bits down, which the multiplication alone never would.
        self.0 = (self.0 ^ word.into()).wrapping_mul(0x100_0000_01b3).rotate_left(29);
    }

    fn add_reals(&mut self, reals: &[f64]) {
        // Adding zero turns -0 into 0: `min` and `max` choose between them differently by platform.
        reals.iter().for_each(|real| self.add((real + 0.0).to_bits()));
    }
}

impl Sim {
    /// Covers the present state, and the state at every whole second before it.
    pub fn checksum(&self) -> u64 {
        let (ship, score) = (&self.ship, &self.score);
        let mut sum = Fingerprint(0xcbf2_9ce4_8422_2325);
        for word in [self.history, self.random.clone().next_u64(), score.points] {
            sum.add(word);
        }
        for count in [
            self.now.tick,
            score.chain,
            score.hits,
            score.kills,
            score.obstacles_phased,
            score.near_misses,
        ] {
            sum.add(count);
        }
        for count in [ship.team as u32, ship.shield, ship.charge, ship.invulnerable_ticks] {
            sum.add(count);
        }
        for wait in [ship.swap_cooldown, ship.fire_cooldown, ship.roll_cooldown] {
            sum.add(wait);
        }
        sum.add_reals(&ship.position.to_array());
        for entity in self.world.in_spawn_order() {
            sum.add(component(entity).map_or(0, |Serial(serial)| serial));
            sum.add(component(entity).map_or(0, |team: Team| team as u32));
            sum.add(component(entity).map_or(0, |health: Health| health.left));
            sum.add(component(entity).is_some_and(|threat: Threat| threat.spent));
            sum.add_reals(
                &component(entity).map_or([0.0; 3], |body: Body| body.position.to_array()),
            );
        }
        sum.0
    }
}
