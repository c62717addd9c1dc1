//! The player's ship.

use glam::{DVec2, dvec2};

use super::Setup;
use crate::content::format::Team;
use crate::content::tuning::ticks;
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, SHIP_RADIUS};

/// The charge that fills the volley: one homing shot for each.
pub const FULL_CHARGE: u32 = 8;

/// Each `_wait`, and `grace` and `rolling`, counts ticks down to 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ship {
    pub position: DVec2,
    pub previous: DVec2,
    pub team: Team,
    pub shield: u32,
    pub charge: u32,
    pub grace: u32,
    pub swap_wait: u32,
    pub fire_wait: u32,
    pub roll_wait: u32,
    pub rolling: u32,
    /// -1 for left, 1 for right.
    pub roll_side: f64,
    /// The tick of the last swap, until it has earned its bonus.
    pub swapped_at: Option<u32>,
}

impl Ship {
    /// The corners of the area that its centre stays in.
    pub const LOWEST: DVec2 = dvec2(SHIP_RADIUS - CORRIDOR_HALF_WIDTH, SHIP_RADIUS);
    pub const HIGHEST: DVec2 =
        dvec2(CORRIDOR_HALF_WIDTH - SHIP_RADIUS, CORRIDOR_HEIGHT - SHIP_RADIUS);

    pub(super) fn new(setup: &Setup) -> Self {
        let position = setup.start.position.clamp(Self::LOWEST, Self::HIGHEST);
        Self {
            position,
            previous: position,
            team: setup.start.team,
            shield: setup.full_shield(),
            // A run taken up in the middle may begin inside something.
            grace: if setup.start.beat > 0.0 { ticks(setup.tuning.ship.grace) } else { 0 },
            roll_side: 1.0,
            ..Self::default()
        }
    }

    pub(super) fn add_charge(&mut self, charge: u32) {
        self.charge = (self.charge + charge).min(FULL_CHARGE);
    }
}
