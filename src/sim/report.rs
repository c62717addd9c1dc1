//! The result of a run, as the commands print it.

use serde::{Deserialize, Serialize};

use super::{Score, ScoreBreakdown, Sim};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The ship reached the end, or the boss fell.
    Cleared,
    /// The ship lost its last shield.
    Destroyed,
    /// The boss outlasted its time limit.
    Timeout,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cleared => "cleared",
            Self::Destroyed => "destroyed",
            Self::Timeout => "timeout",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rank {
    S,
    A,
    B,
    C,
}

/// Scripts read these fields, so they are kept for good. One that an older replay lacks is zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunReport {
    /// None if the run was left before it ended.
    pub outcome: Option<Outcome>,
    pub ticks: u32,
    pub beat: f64,
    pub score: u64,
    pub breakdown: ScoreBreakdown,
    pub hits: u32,
    pub kills: u32,
    pub targets: u32,
    pub phases: u32,
    pub near_misses: u32,
    pub best_chain: u32,
    pub shield: u32,
    pub charge: u32,
    /// None unless the level was cleared.
    pub rank: Option<Rank>,
    pub checksum: String,
}

impl RunReport {
    /// One line for people.
    pub fn summary(&self) -> String {
        let Self { beat, score, hits, kills, targets, checksum, .. } = self;
        let outcome = self.outcome.map_or("unfinished", Outcome::name);
        let rank = self.rank.map_or(String::new(), |rank| format!(", rank {rank:?}"));
        format!(
            "{outcome} at beat {beat:.1}: score {score}, hits {hits}, kills {kills} of {targets}{rank}, checksum {checksum}"
        )
    }
}

impl Sim {
    pub fn report(&self) -> RunReport {
        let score = &self.score;
        RunReport {
            outcome: self.outcome,
            ticks: self.now.tick,
            beat: self.now.beat,
            score: score.points,
            breakdown: score.breakdown,
            hits: score.hits,
            kills: score.kills,
            targets: score.targets,
            phases: score.obstacles_phased,
            near_misses: score.near_misses,
            best_chain: score.best_chain,
            shield: self.ship.shield,
            charge: self.ship.charge,
            rank: (self.outcome == Some(Outcome::Cleared)).then(|| self.rank()),
            checksum: format!("{:016x}", self.checksum()),
        }
    }

    fn rank(&self) -> Rank {
        let Score { kills, targets, .. } = self.score;
        // Divided and not multiplied: 55 of 100 is exactly 0.55, but 100 times 0.55 is more than 55.
        let share = if targets == 0 { 1.0 } else { f64::from(kills) / f64::from(targets) };
        let earned =
            self.setup.tuning.ranks.iter().position(|asks| {
                self.score.hits <= asks.most_hits.0 && share >= asks.least_kill_share
            });
        earned.map_or(Rank::C, |index| [Rank::S, Rank::A, Rank::B][index])
    }
}
