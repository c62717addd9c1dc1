//! `progress.toml`: how far the player has come in each level, and the best scores.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::save_file::FORMAT_VERSION;
use crate::content::format::{WholeNumber, table};
use crate::content::tuning::Difficulty;

/// For each level and difficulty.
const SCORES_KEPT: usize = 5;

table! {
    pub struct Progress {
        #[schemars(range(min = 1, max = FORMAT_VERSION))]
        format: WholeNumber = WholeNumber(FORMAT_VERSION),
        /// By the level's id.
        level: BTreeMap<String, Record>,
    }
}

table! {
    pub struct Record {
        cleared: bool,
        /// The beat of the furthest checkpoint that has been passed.
        reached: f64,
        /// Best first.
        score: Vec<Score>,
    }
}

table! {
    pub struct Score {
        name: String,
        points: u64,
        difficulty: Difficulty,
        /// Only a clear has one.
        rank: Option<String>,
        /// As text, because TOML's integers hold only half of all seeds.
        seed: String,
        /// The slowest game speed that any of it was flown at.
        speed: f64 = 1.0,
        /// In RFC 3339 form.
        time: String,
    }
}

impl Progress {
    pub fn is_cleared(&self, id: &str) -> bool {
        self.level.get(id).is_some_and(|record| record.cleared)
    }

    pub fn furthest_checkpoint(&self, id: &str) -> f64 {
        self.level.get(id).map_or(0.0, |record| record.reached)
    }

    /// Best first.
    pub fn scores(&self, id: &str, difficulty: Difficulty) -> Vec<Score> {
        let all = self.level.get(id).into_iter().flat_map(|record| &record.score);
        all.filter(|score| score.difficulty == difficulty).cloned().collect()
    }

    pub fn record_progress(&mut self, id: &str, reached: f64, cleared: bool) {
        let record = self.level.entry(id.to_owned()).or_default();
        (record.reached, record.cleared) = (record.reached.max(reached), record.cleared || cleared);
    }

    /// Keeps it if it is among the best. A clear beats any run that is not one.
    pub fn add_score(&mut self, id: &str, score: &Score) {
        let scores = &mut self.level.entry(id.to_owned()).or_default().score;
        scores.push(score.clone());
        scores.sort_by_key(|score| Reverse((score.rank.is_some(), score.points)));
        let mut rivals = 0;
        scores.retain(|other| {
            rivals += usize::from(other.difficulty == score.difficulty);
            other.difficulty != score.difficulty || rivals <= SCORES_KEPT
        });
    }

    /// Puts `name` on the scores that were set at `time`.
    pub fn set_score_name(&mut self, time: &str, name: &str) {
        let all = self.level.values_mut().flat_map(|record| &mut record.score);
        all.filter(|score| score.time == time).for_each(|score| name.clone_into(&mut score.name));
    }
}
