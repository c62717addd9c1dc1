//! The result of a run, which commands print and replays store.

use serde::{Deserialize, Serialize};

use super::{Score, ScoreBreakdown, Sim};

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// The ship reached the end of a level that has no boss, or destroyed the boss.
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

/// The grade of a cleared run, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rank {
    S,
    A,
    B,
    C,
}

impl Rank {
    /// Returns the rank that `score` earns in a level with the given par.
    pub fn for_score(score: u64, par: u64) -> Self {
        let reached =
            [Self::S, Self::A, Self::B].into_iter().find(|it| score >= it.score_needed(par));
        reached.unwrap_or(Self::C)
    }

    /// Returns the least score that earns this rank in a level with the given par.
    pub fn score_needed(self, par: u64) -> u64 {
        let quarters_of_par = match self {
            Self::S => 4,
            Self::A => 3,
            Self::B => 2,
            Self::C => 0,
        };
        (par * quarters_of_par).div_ceil(4)
    }
}

/// The figures of a run. Scripts read them as JSON, so no field may be renamed or removed. A field
/// that an older replay lacks is read as zero.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RunReport {
    /// How the run ended, or `None` if it was left unfinished.
    pub outcome: Option<Outcome>,
    /// The tick that the run reached, counted from the level's start.
    pub ticks: u32,
    /// The beat that the run reached.
    pub beat: f64,
    pub score: u64,
    pub breakdown: ScoreBreakdown,
    /// The hits that the ship took.
    pub hits: u32,
    /// The enemies and boss parts that were destroyed.
    pub kills: u32,
    /// The enemies and boss parts that could have been destroyed.
    pub targets: u32,
    /// The obstacles of the ship's own team that it passed through.
    pub phases: u32,
    pub near_misses: u32,
    /// The greatest length that [`Score::chain`] reached.
    pub best_chain: u32,
    /// The shields that were left.
    pub shield: u32,
    /// The volley charge that was left.
    pub charge: u32,
    /// The run's grade, or `None` if the level was not cleared.
    pub rank: Option<Rank>,
    /// The links of three kills that were made.
    pub links: u32,
    pub perfect_swaps: u32,
    /// The checkpoints that the ship passed.
    pub checkpoints: u32,
    /// The level that the gun ended on, from 0.
    pub gun: u32,
    /// The score that earns rank S, or `None` if the level ranks by hits and kills.
    pub par: Option<u64>,
    /// The names of the flags that were set.
    pub flags: Vec<String>,
    /// What the chances that the run missed were worth, by the same names as `breakdown`.
    pub points_left: ScoreBreakdown,
    /// [`Sim::checksum`], as 16 hexadecimal digits.
    pub checksum: String,
}

impl RunReport {
    /// Returns the main figures as one line of text, for people to read.
    pub fn summary(&self) -> String {
        let Self { beat, score, hits, kills, targets, checksum, .. } = self;
        let outcome = self.outcome.map_or("unfinished", Outcome::name);
        let rank = self.rank.map_or(String::new(), |rank| format!(", rank {rank:?}"));
        format!(
            "{outcome} at beat {beat:.1}: score {score}, hits {hits}, \
             kills {kills} of {targets}{rank}, checksum {checksum}"
        )
    }
}

impl Sim {
    /// Returns the figures of the run so far.
    pub fn report(&self) -> RunReport {
        let score = &self.score;
        let ship = self.ship();
        RunReport {
            outcome: self.outcome,
            ticks: self.now().tick,
            beat: self.now().beat,
            score: score.points,
            breakdown: score.breakdown,
            hits: score.hits,
            kills: score.kills,
            targets: score.targets,
            phases: score.obstacles_phased,
            near_misses: score.near_misses,
            best_chain: score.best_chain,
            shield: ship.shield,
            charge: ship.charge,
            rank: (self.outcome == Some(Outcome::Cleared)).then(|| self.rank()),
            links: score.links,
            perfect_swaps: score.perfect_swaps,
            checkpoints: score.checkpoints,
            gun: ship.gun_level,
            par: self.setup.level.par,
            flags: self.setup.level.flag_names(self.history.flags()),
            points_left: score.points_left,
            checksum: format!("{:016x}", self.checksum()),
        }
    }

    /// Returns the best rank whose requirements the run meets.
    fn rank(&self) -> Rank {
        let ranks = [Rank::S, Rank::A, Rank::B];
        let Score { points, hits, kills, targets, .. } = self.score;
        if let Some(par) = self.setup.level.par {
            return Rank::for_score(points, par);
        }

        // Dividing is exact where multiplying is not: 55 / 100 is 0.55, but 100 * 0.55 is over 55.
        let kill_fraction = if targets == 0 { 1.0 } else { f64::from(kills) / f64::from(targets) };

        for (rank, required) in
            ranks.into_iter().zip(self.setup.level.tuning.ranks.iter().flatten())
        {
            if hits <= required.most_hits.0 && kill_fraction >= required.least_kill_share {
                return rank;
            }
        }
        Rank::C
    }
}
