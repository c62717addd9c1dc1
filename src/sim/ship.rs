//! The player's ship.

use glam::{DVec2, dvec2};

use super::RunSetup;
use crate::content::format::Team;
use crate::content::tuning::seconds_to_ticks;
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, SHIP_RADIUS};

/// The charge that fills the volley: one homing shot for each.
pub const MAX_CHARGE: u32 = 8;

/// Each `_wait`, and `grace` and `rolling`, counts ticks down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ShipState {
    pub position: DVec2,
    pub previous_position: DVec2,
    pub team: Team,
    pub shield: u32,
    pub charge: u32,
    pub invulnerable_ticks: u32,
    pub swap_cooldown: u32,
    pub fire_cooldown: u32,
    pub roll_cooldown: u32,
    pub roll_ticks_left: u32,
    /// -1 for left, 1 for right.
    pub roll_direction: f64,
    /// The tick of the last swap, until it has earned its bonus.
    pub last_swap_tick: Option<u32>,
}

impl ShipState {
    /// The corners of the area that its centre stays in.
    pub const MIN_POSITION: DVec2 = dvec2(SHIP_RADIUS - CORRIDOR_HALF_WIDTH, SHIP_RADIUS);
    pub const MAX_POSITION: DVec2 =
        dvec2(CORRIDOR_HALF_WIDTH - SHIP_RADIUS, CORRIDOR_HEIGHT - SHIP_RADIUS);

    pub(super) fn new(setup: &RunSetup) -> Self {
        let position = setup.start.position.clamp(Self::MIN_POSITION, Self::MAX_POSITION);
        Self {
            position,
            previous_position: position,
            team: setup.start.team,
            shield: setup.max_shield(),
            // A run taken up in the middle may begin inside something.
            invulnerable_ticks: if setup.start.beat > 0.0 {
                seconds_to_ticks(setup.tuning.ship.grace)
            } else {
                0
            },
            roll_direction: 1.0,
            ..Self::default()
        }
    }

    pub(super) fn add_charge(&mut self, charge: u32) {
        self.charge = (self.charge + charge).min(MAX_CHARGE);
    }
}
