//! The score, the chain (or combo) that multiplies it, and the counts that decide a run's rank.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::tuning::ScoreTuning;

/// The score, split by what earned it. Multipliers are included, so the fields sum to the score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScoreBreakdown {
    pub enemies: u64,
    pub boss: u64,
    /// Points for obstacles that were shot and destroyed.
    pub obstacles: u64,
    /// Points for passing through obstacles of the ship's own team.
    pub phases: u64,
    pub near_misses: u64,
    pub late_swaps: u64,
    pub formations: u64,
    pub gems: u64,
    /// Points for the shields that were left when the level was cleared.
    pub clear: u64,
}

/// Names one field of [`ScoreBreakdown`].
#[derive(Clone, Copy, Debug)]
pub enum ScoreCategory {
    Enemies,
    Boss,
    Obstacles,
    Phases,
    NearMisses,
    LateSwaps,
    Formations,
    Gems,
    Clear,
}

impl ScoreBreakdown {
    fn points_mut(&mut self, category: ScoreCategory) -> &mut u64 {
        match category {
            ScoreCategory::Enemies => &mut self.enemies,
            ScoreCategory::Boss => &mut self.boss,
            ScoreCategory::Obstacles => &mut self.obstacles,
            ScoreCategory::Phases => &mut self.phases,
            ScoreCategory::NearMisses => &mut self.near_misses,
            ScoreCategory::LateSwaps => &mut self.late_swaps,
            ScoreCategory::Formations => &mut self.formations,
            ScoreCategory::Gems => &mut self.gems,
            ScoreCategory::Clear => &mut self.clear,
        }
    }
}

/// The points and counts of a run so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub points: u64,
    pub breakdown: ScoreBreakdown,
    /// How many things the ship has destroyed, obstacles it has phased through and near misses it
    /// has had since it was last hit. A longer chain gives a higher multiplier.
    pub chain: u32,
    pub best_chain: u32,
    /// The hits that the ship has taken.
    pub hits: u32,
    /// The enemies and boss parts that have been destroyed.
    pub kills: u32,
    /// The enemies and boss parts that could have been destroyed so far.
    pub targets: u32,
    pub obstacles_phased: u32,
    pub near_misses: u32,
    /// The kills in each formation that is partly destroyed, by the formation's id.
    pub(super) formation_kills: BTreeMap<u32, u32>,
}

impl Score {
    /// Returns the factor by which the current chain multiplies points.
    pub fn multiplier(&self, tuning: &ScoreTuning) -> u32 {
        (1 + self.chain / tuning.chain_step.0).min(tuning.top_multiplier.0)
    }

    /// Adds `points` without the multiplier.
    pub(super) fn add_unmultiplied(&mut self, category: ScoreCategory, points: u32) {
        *self.breakdown.points_mut(category) += u64::from(points);
        self.points += u64::from(points);
    }

    /// Adds `base_points` times the multiplier, and returns what was added.
    pub(super) fn award(
        &mut self,
        category: ScoreCategory,
        base_points: u32,
        tuning: &ScoreTuning,
    ) -> u32 {
        let points = base_points * self.multiplier(tuning);
        self.add_unmultiplied(category, points);
        points
    }

    pub(super) fn extend_chain(&mut self) {
        self.chain += 1;
        self.best_chain = self.best_chain.max(self.chain);
    }
}
