//! The player's ship: the components that it starts with, and the summary of them that the rest
//! of the game reads.

use glam::{DVec2, Vec3Swizzles, dvec2};
use hecs::DynamicBundle;

use super::RunSetup;
use super::components::{Body, Cannon, Charge, Roll, Shield, TeamSwap, Upgrades};
use super::world::World;
use crate::content::format::Team;
use crate::content::tuning::{Tuning, seconds_to_ticks};
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, CannonLevel, SHIP_RADIUS};

/// The most volley charge that the ship can hold. A volley fires one missile for each unit.
pub const MAX_CHARGE: u32 = 8;
/// The gun's highest level. Each ship's type says what its levels fire.
pub const MAX_GUN_LEVEL: u32 = 3;

/// A copy of the ship's components, for code outside `sim`. Each cooldown is the number of
/// ticks until that action is ready again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShipState {
    pub position: DVec2,
    /// The position one tick ago.
    pub previous_position: DVec2,
    pub team: Team,
    /// The shields that are left. The run ends when this reaches 0.
    pub shield: u32,
    /// The charge stored for a volley, up to [`MAX_CHARGE`].
    pub charge: u32,
    /// The level of the gun, up to [`MAX_GUN_LEVEL`].
    pub gun_level: u32,
    /// The index that `Tuning::ship_type` takes.
    pub ship_type: usize,
    pub upgrades: Upgrades,
    /// The ticks for which nothing can hurt the ship.
    pub invulnerable_ticks: u32,
    pub swap_cooldown: u32,
    pub fire_cooldown: u32,
    pub roll_cooldown: u32,
    /// The ticks until the current roll ends, or 0 if the ship is not rolling.
    pub roll_ticks_left: u32,
    /// The direction of the current or next roll: -1 for left, 1 for right.
    pub roll_direction: f64,
    /// The tick of the last swap. Passing through an obstacle clears it, so that one swap can earn
    /// only one late-swap bonus.
    pub last_swap_tick: Option<u32>,
}

impl ShipState {
    /// The bottom left corner of the area that the ship's centre stays in.
    pub const MIN_POSITION: DVec2 = dvec2(SHIP_RADIUS - CORRIDOR_HALF_WIDTH, SHIP_RADIUS);
    /// The top right corner of the area that the ship's centre stays in.
    pub const MAX_POSITION: DVec2 =
        dvec2(CORRIDOR_HALF_WIDTH - SHIP_RADIUS, CORRIDOR_HEIGHT - SHIP_RADIUS);

    /// Returns the nearest position to `position` that keeps the ship inside the corridor.
    pub fn clamp_position(position: DVec2) -> DVec2 {
        position.clamp(Self::MIN_POSITION, Self::MAX_POSITION)
    }

    /// Returns what the cannon fires at present.
    pub fn gun<'a>(&self, tuning: &'a Tuning) -> &'a CannonLevel {
        &tuning.ship_type(self.ship_type).gun[self.gun_level as usize]
    }

    pub(super) fn read_from(world: &World) -> Self {
        let body: Body = world.ship_component();
        let shield: Shield = world.ship_component();
        let swap: TeamSwap = world.ship_component();
        let roll: Roll = world.ship_component();
        Self {
            position: body.position.xy(),
            previous_position: body.previous_position.xy(),
            team: world.ship_component(),
            shield: shield.remaining,
            charge: world.ship_component::<Charge>().0,
            gun_level: world.ship_component::<Cannon>().level,
            ship_type: world.ship_component::<Cannon>().ship_type,
            upgrades: world.ship_component(),
            invulnerable_ticks: shield.invulnerable_ticks,
            swap_cooldown: swap.cooldown,
            fire_cooldown: world.ship_component::<Cannon>().cooldown,
            roll_cooldown: roll.cooldown,
            roll_ticks_left: roll.ticks_left,
            roll_direction: roll.direction,
            last_swap_tick: swap.last_swap_tick,
        }
    }
}

/// Returns the components of the ship at the start of a run.
pub(super) fn starting_components(setup: &RunSetup) -> impl DynamicBundle {
    let position = ShipState::clamp_position(setup.start.position);
    // A run that starts part-way through a level may start inside an obstacle.
    let invulnerable_ticks =
        if setup.start.beat > 0.0 { seconds_to_ticks(setup.level.tuning.ship.grace) } else { 0 };
    (
        Body::new(position.extend(0.0), SHIP_RADIUS),
        setup.start.team,
        Shield { remaining: setup.starting_shield(), invulnerable_ticks },
        Charge::default(),
        TeamSwap::default(),
        Roll { cooldown: 0, ticks_left: 0, direction: 1.0 },
        Cannon {
            cooldown: 0,
            level: setup.start.gun_level.min(MAX_GUN_LEVEL),
            ship_type: setup.start.ship_type,
        },
        Upgrades::default(),
    )
}
