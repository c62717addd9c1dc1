//! Components of the player's ship. Every cooldown counts ticks down to 0, when the action is
//! ready again.

use crate::content::format::PickupKind;
use crate::sim::MAX_CHARGE;

/// The hits that the ship can still take.
#[derive(Clone, Copy, Debug)]
pub struct Shield {
    /// The shields that are left. The run ends when this reaches 0.
    pub remaining: u32,
    /// The ticks for which nothing can hurt the ship, as it has just been hit.
    pub invulnerable_ticks: u32,
}

/// The charge that is stored for a volley, which fires one missile for each unit.
#[derive(Clone, Copy, Debug, Default)]
pub struct Charge(pub u32);

impl Charge {
    /// Adds `amount`, up to [`MAX_CHARGE`].
    pub fn add(&mut self, amount: u32) {
        self.0 = (self.0 + amount).min(MAX_CHARGE);
    }
}

/// The ship's ability to change to the opposite team.
#[derive(Clone, Copy, Debug, Default)]
pub struct TeamSwap {
    pub cooldown: u32,
    /// The tick of the last swap. It is cleared by the next obstacle that the ship phases through,
    /// so that a swap earns the late-swap bonus at most once.
    pub last_swap_tick: Option<u32>,
}

/// The ship's barrel roll: a sideways dash that deflects enemy shots.
#[derive(Clone, Copy, Debug)]
pub struct Roll {
    pub cooldown: u32,
    /// The ticks until the current roll ends, or 0 if the ship is not rolling.
    pub ticks_left: u32,
    /// The direction of the current or next roll: -1 for left, 1 for right.
    pub direction: f64,
}

impl Roll {
    pub fn is_rolling(&self) -> bool {
        self.ticks_left > 0
    }
}

/// The ship's main gun, which fires bolts straight ahead while the button is held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cannon {
    pub cooldown: u32,
    /// How many gun pickups it has, up to [`MAX_GUN_LEVEL`](crate::sim::MAX_GUN_LEVEL).
    pub level: u32,
    /// The ship whose cannon it is, as the index that `Tuning::ship_type` takes.
    pub ship_type: usize,
}

/// How many the ship has of each upgrade. Unlike the gun's levels, a hit takes none away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Upgrades {
    pub plating: u32,
    pub rapid: u32,
    pub payload: u32,
}

impl Upgrades {
    /// The most that the ship can have of each.
    pub const MAX: u32 = 3;

    /// Adds the upgrade that a pickup gives. Returns false if it gives none, or none can be added.
    pub fn add(&mut self, kind: PickupKind) -> bool {
        let count = match kind {
            PickupKind::Plating => &mut self.plating,
            PickupKind::Rapid => &mut self.rapid,
            PickupKind::Payload => &mut self.payload,
            _ => return false,
        };
        let has_room = *count < Self::MAX;
        *count += u32::from(has_room);
        has_room
    }

    /// Returns the factor by which the cannon fires faster.
    pub fn fire_rate(self) -> f64 {
        1.0 + 0.25 * f64::from(self.rapid)
    }

    /// Returns the damage of a missile, which each payload raises by half of `base_damage`.
    pub fn missile_damage(self, base_damage: u32) -> u32 {
        base_damage + base_damage * self.payload / 2
    }
}
