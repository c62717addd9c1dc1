//! Points, the chain that multiplies them, and the tallies that a rank is made from.

use std::collections::BTreeMap;

use crate::content::tuning::ScoreTuning;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub points: u64,
    /// Kills, phases and near misses since the last hit.
    pub chain: u32,
    pub best_chain: u32,
    pub hits: u32,
    pub kills: u32,
    /// Enemies and boss parts that could have been destroyed so far.
    pub targets: u32,
    pub phases: u32,
    pub near_misses: u32,
    /// Kills in each formation that is partly destroyed.
    pub(super) formations: BTreeMap<u32, u32>,
}

impl Score {
    pub fn multiplier(&self, tuning: &ScoreTuning) -> u32 {
        (1 + self.chain / tuning.chain_step.0).min(tuning.top_multiplier.0)
    }

    /// Adds `points` times the multiplier, and returns what was added.
    pub(super) fn award(&mut self, points: u32, tuning: &ScoreTuning) -> u32 {
        let points = points * self.multiplier(tuning);
        self.points += u64::from(points);
        points
    }

    /// As [`Self::award`], and lengthens the chain.
    pub(super) fn link(&mut self, points: u32, tuning: &ScoreTuning) -> u32 {
        let points = self.award(points, tuning);
        self.chain += 1;
        self.best_chain = self.best_chain.max(self.chain);
        points
    }
}
