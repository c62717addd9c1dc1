//! The starting conditions of a run.

use std::sync::Arc;

use glam::{DVec2, dvec2};

use super::Upgrades;
use crate::content::format::Team;
use crate::content::tuning::Difficulty;
use crate::content::{FlagSet, Level, START_HEIGHT};

/// Everything that decides a run, apart from its inputs.
#[derive(Clone, Debug)]
pub struct RunSetup {
    pub level: Arc<Level>,
    pub difficulty: Difficulty,
    /// The seed of the rules' random numbers, which scatter enemy shots.
    pub seed: u64,
    pub start: StartPoint,
}

impl RunSetup {
    pub fn starting_shield(&self) -> u32 {
        self.level.tuning.for_difficulty(self.difficulty).shield.0
    }

    /// Returns how many shields the ship can hold once it has those upgrades.
    pub fn max_shield(&self, upgrades: Upgrades) -> u32 {
        self.starting_shield() + upgrades.plating
    }
}

/// Where in the level a run begins, and how the ship stands then. The default is the level's
/// start; a run may also begin part-way through, such as at a checkpoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StartPoint {
    pub beat: f64,
    pub position: DVec2,
    pub team: Team,
    /// The flags that are already set.
    pub flags: FlagSet,
    /// The index of the phase that the boss starts in. What earlier ones destroy is gone.
    pub boss_phase: usize,
    /// The index that `Tuning::ship_type` takes.
    pub ship_type: usize,
    /// The level of the gun, which a campaign run carries over from the stage before.
    pub gun_level: u32,
}

impl StartPoint {
    /// Returns whether a run from here flies the whole level, in whichever ship and with any gun.
    pub fn is_level_start(self) -> bool {
        Self { ship_type: 0, gun_level: 0, ..self } == Self::default()
    }
}

impl Default for StartPoint {
    fn default() -> Self {
        Self {
            beat: 0.0,
            position: dvec2(0.0, START_HEIGHT),
            team: Team::Ice,
            flags: FlagSet::default(),
            boss_phase: 0,
            ship_type: 0,
            gun_level: 0,
        }
    }
}
