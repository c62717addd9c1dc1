//! The score, the chain (or combo) and the links that multiply it, and the counts that decide
//! a run's rank.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{BonusKind, Event};
use crate::content::format::Team;
use crate::content::tuning::{KILLS_PER_LINK, Tuning};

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
    pub links: u64,
    pub perfect_swaps: u64,
    /// Points for the time that was left when the boss was beaten.
    pub boss_time: u64,
}

/// Names one field of [`ScoreBreakdown`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Links,
    PerfectSwaps,
    BossTime,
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
            ScoreCategory::Links => &mut self.links,
            ScoreCategory::PerfectSwaps => &mut self.perfect_swaps,
            ScoreCategory::BossTime => &mut self.boss_time,
        }
    }
}

/// The kills so far towards the next link.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkSlots {
    /// The team of those kills, which is neutral while there are none.
    pub team: Team,
    /// How many slots are filled. It is less than [`KILLS_PER_LINK`].
    pub kills: u32,
}

/// The points and counts of a run so far.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub points: u64,
    pub breakdown: ScoreBreakdown,
    /// The points that chances which are now gone would have earned, at the multiplier of the time.
    pub points_left: ScoreBreakdown,
    /// How many things the ship has destroyed, obstacles it has phased through and near misses it
    /// has had since it was last hit. If the tuning has a `chain_step`, it raises the multiplier.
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
    pub perfect_swaps: u32,
    /// The checkpoints that the ship has passed.
    pub checkpoints: u32,
    pub link: LinkSlots,
    /// The links that have been made in all.
    pub links: u32,
    /// The links that count towards the multiplier. A hit takes some away.
    pub link_progress: u32,
    /// Whether a boss has arrived under the rule that only the boss is then worth points.
    pub is_boss_only: bool,
    /// The shields that were picked up while only the boss was worth points. They earn no bonus.
    pub(super) unscored_shields: u32,
    /// The kills in each formation that is partly destroyed, by the formation's id.
    pub(super) formation_kills: BTreeMap<u32, u32>,
}

impl Score {
    /// Returns the factor by which the chain and the links multiply points.
    pub fn multiplier(&self, tuning: &Tuning) -> u32 {
        tuning.multiplier(self.chain, self.link_progress)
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
        tuning: &Tuning,
    ) -> u32 {
        let points = self.worth(category, base_points, tuning);
        self.add_unmultiplied(category, points);
        points
    }

    /// Records that a chance of `base_points` times the multiplier has gone by.
    pub(super) fn miss(&mut self, category: ScoreCategory, base_points: u32, tuning: &Tuning) {
        self.miss_unmultiplied(category, self.worth(category, base_points, tuning));
    }

    pub(super) fn miss_unmultiplied(&mut self, category: ScoreCategory, points: u32) {
        *self.points_left.points_mut(category) += u64::from(points);
    }

    fn worth(&self, category: ScoreCategory, base_points: u32, tuning: &Tuning) -> u32 {
        let is_worthless = self.is_boss_only && category != ScoreCategory::Boss;
        if is_worthless { 0 } else { base_points * self.multiplier(tuning) }
    }

    pub(super) fn extend_chain(&mut self) {
        // A longer chain could raise the multiplier, and so reward a longer boss fight.
        if !self.is_boss_only {
            self.chain += 1;
            self.best_chain = self.best_chain.max(self.chain);
        }
    }

    /// Fills a slot of the link with a kill of `team`. A neutral kill neither fills nor breaks it.
    pub(super) fn extend_link(&mut self, team: Team, tuning: &Tuning, events: &mut Vec<Event>) {
        let Some(rules) = &tuning.link else { return };
        if team == Team::Neutral || self.is_boss_only {
            return;
        }
        if self.link.team == team.opposite() {
            self.miss(ScoreCategory::Links, rules.points.0, tuning);
            self.link.kills = 0;
            events.push(Event::LinkBroken);
        }

        self.link = LinkSlots { team, kills: self.link.kills + 1 };
        if self.link.kills == KILLS_PER_LINK {
            self.link = LinkSlots::default();
            let points = self.award(ScoreCategory::Links, rules.points.0, tuning);
            events.push(Event::Bonus { kind: BonusKind::Link, points });
            self.links += 1;
            // Links past the top are not banked, so that a hit always costs something.
            let most_links = (tuning.score.top_multiplier.0 - 1) * rules.step.0;
            self.link_progress = (self.link_progress + 1).min(most_links);
        }
    }

    /// Records a hit on the ship, which ends the chain and sets the links back.
    pub(super) fn take_hit(&mut self, tuning: &Tuning) {
        self.hits += 1;
        self.chain = 0;
        if let Some(rules) = &tuning.link {
            let lost_links = rules.lost_on_hit.0 * rules.step.0;
            self.link_progress = self.link_progress.saturating_sub(lost_links);
        }
    }
}
