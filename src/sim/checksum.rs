//! The checksum of a run, which shows whether two runs have gone the same way.
//!
//! Replays store checksums, so the values that are hashed, and their order, are part of the rules.

use rand::Rng;

use super::components::{Body, EntityId, Health, Touchable, Upgrades};
use super::{Score, Sim};
use crate::content::format::Team;

/// A variant of the FNV-1a hash that takes 64 bits at a time. The standard library's hashers
/// cannot be used, because their results differ between platforms.
struct StableHasher {
    state: u64,
}

impl StableHasher {
    const FNV_OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const FNV_PRIME: u64 = 0x100_0000_01b3;
    /// A rotation lets high bits affect low ones, which multiplication alone never does.
    const ROTATION_BITS: u32 = 29;

    fn new() -> Self {
        Self { state: Self::FNV_OFFSET_BASIS }
    }

    fn write(&mut self, value: impl Into<u64>) {
        let mixed = (self.state ^ value.into()).wrapping_mul(Self::FNV_PRIME);
        self.state = mixed.rotate_left(Self::ROTATION_BITS);
    }

    fn write_floats(&mut self, values: &[f64]) {
        for value in values {
            // Adding zero turns -0 into 0. Which of the two `min` and `max` return depends on the
            // platform, and must not change the hash.
            self.write((value + 0.0).to_bits());
        }
    }
}

impl Sim {
    /// Returns a hash of the present state, and of the state at every whole second before it.
    pub fn checksum(&self) -> u64 {
        let mut hasher = StableHasher::new();
        hasher.write(self.running_checksum);
        // The generator's next number stands in for its private state.
        hasher.write(self.rng.clone().next_u64());

        hasher.write(self.score.points);
        hasher.write(self.clock.now.tick);
        hasher.write(self.score.chain);
        hasher.write(self.score.hits);
        hasher.write(self.score.kills);
        hasher.write(self.score.obstacles_phased);
        hasher.write(self.score.near_misses);

        let ship = self.ship();
        hasher.write(ship.team as u32);
        hasher.write(ship.shield);
        hasher.write(ship.charge);
        hasher.write(ship.invulnerable_ticks);
        hasher.write(ship.swap_cooldown);
        hasher.write(ship.fire_cooldown);
        hasher.write(ship.roll_cooldown);
        hasher.write_floats(&ship.position.to_array());

        // A run that uses none of these has to keep the checksum that the first release gave it.
        let Score { link, link_progress, .. } = self.score;
        let newer_state = [ship.gun_level, link.kills, link.team as u32, link_progress];
        let flags = self.history.flags();
        if newer_state != [0; 4] || !flags.is_empty() {
            newer_state.into_iter().for_each(|value| hasher.write(value));
            hasher.write(flags.0);
        }
        if ship.upgrades != Upgrades::default() {
            let Upgrades { plating, rapid, payload } = ship.upgrades;
            [plating, rapid, payload].into_iter().for_each(|count| hasher.write(count));
        }

        let mut query =
            self.world.query::<(&EntityId, &Team, &Body, Option<&Health>, Option<&Touchable>)>();
        let mut entities: Vec<_> = query.iter().collect();
        entities.sort_unstable_by_key(|(id, ..)| **id);
        for (id, team, body, health, touchable) in entities {
            hasher.write(id.0);
            hasher.write(*team as u32);
            hasher.write(health.map_or(0, |health| health.current));
            hasher.write(touchable.is_some_and(|touchable| touchable.is_spent));
            hasher.write_floats(&body.position.to_array());
        }
        hasher.state
    }
}
