//! Points, the chain that multiplies them, and the tallies that a rank is made from.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::content::tuning::ScoreTuning;

/// Points by where they came from, each with its multiplier. They sum to the score.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ScoreBreakdown {
    pub enemies: u64,
    pub boss: u64,
    /// Those that were shot away.
    pub obstacles: u64,
    pub phases: u64,
    pub near_misses: u64,
    pub late_swaps: u64,
    pub formations: u64,
    pub gems: u64,
    /// For the shields left on clearing the level.
    pub clear: u64,
}

/// Picks one line of the breakdown.
pub(super) type Line = fn(&mut ScoreBreakdown) -> &mut u64;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub points: u64,
    pub breakdown: ScoreBreakdown,
    /// Kills, phases and near misses since the last hit.
    pub chain: u32,
    pub best_chain: u32,
    pub hits: u32,
    pub kills: u32,
    /// Enemies and boss parts that could have been destroyed so far.
    pub targets: u32,
    pub obstacles_phased: u32,
    pub near_misses: u32,
    /// Kills in each formation that is partly destroyed.
    pub(super) formations: BTreeMap<u32, u32>,
}

impl Score {
    pub fn multiplier(&self, tuning: &ScoreTuning) -> u32 {
        (1 + self.chain / tuning.chain_step.0).min(tuning.top_multiplier.0)
    }

    /// Adds `points` as they are, and returns them.
    pub(super) fn add(&mut self, line: Line, points: u32) -> u32 {
        *line(&mut self.breakdown) += u64::from(points);
        self.points += u64::from(points);
        points
    }

    /// Adds `points` times the multiplier, and returns what was added.
    pub(super) fn award(&mut self, line: Line, points: u32, tuning: &ScoreTuning) -> u32 {
        self.add(line, points * self.multiplier(tuning))
    }

    /// As [`Self::award`], and lengthens the chain.
    pub(super) fn link(&mut self, line: Line, points: u32, tuning: &ScoreTuning) -> u32 {
        let points = self.award(line, points, tuning);
        self.chain += 1;
        self.best_chain = self.best_chain.max(self.chain);
        points
    }
}
