//! The contents of `progress.toml`: how far the player has come in each level, and their medals
//! and best scores. A level is identified by its score id, which `LevelRef::score_id` gives.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::save_file::{FORMAT_VERSION, SavedData};
use crate::content::CLASSIC_PREFIX;
use crate::content::format::{WholeNumber, table};
use crate::content::tuning::Difficulty;
use crate::storage::OWN_LEVEL_PREFIX;

/// How many scores are kept for each level at each difficulty.
const MAX_SCORES: usize = 5;

table! {
    pub struct Progress {
        /// The version of the file's format.
        #[schemars(range(min = 1, max = FORMAT_VERSION))]
        format: WholeNumber = WholeNumber(FORMAT_VERSION),
        /// The progress in each level that has been flown, keyed by the level's score id.
        level: BTreeMap<String, LevelProgress>,
        /// The songs that have been flown, keyed by the score id of their level.
        #[serde(skip_serializing_if = "BTreeMap::is_empty")]
        song: BTreeMap<String, FlownSong>,
    }
}

table! {
    pub struct FlownSong {
        name: String,
        artist: Option<String>,
        /// Where the song's file was when it was last flown.
        path: String,
        /// The seed that its level is made with, as text for the same reason as a score's.
        seed: String,
        /// When it was last flown, in RFC 3339 form.
        time: String,
    }
}

table! {
    pub struct LevelProgress {
        /// Whether the level has been cleared, at any difficulty.
        cleared: bool,
        /// The beat of the furthest checkpoint that the player has passed, on any fork. A boss
        /// counts as a checkpoint.
        reached: f64,
        /// The names of the medals that have been earned, at any difficulty.
        #[serde(skip_serializing_if = "BTreeSet::is_empty")]
        medals: BTreeSet<String>,
        /// The best scores of all difficulties together, best first.
        score: Vec<Score>,
    }
}

table! {
    pub struct Score {
        /// The player's name.
        name: String,
        points: u64,
        difficulty: Difficulty,
        /// The rank's letter. Only a run that cleared the level has one.
        rank: Option<String>,
        /// The run's seed. It is text because a TOML integer cannot hold every `u64`.
        seed: String,
        /// The lowest game speed setting that any of the run was flown at.
        speed: f64 = 1.0,
        /// When the score was set, in RFC 3339 form. This also identifies the score.
        time: String,
    }
}

impl SavedData for Progress {
    /// In format 1, the built-in ids named what are now the classic stages and endless track. Their
    /// scores and checkpoints move with them, and a clear counts for the remake too.
    fn upgrade_from_format_1(&mut self) {
        self.format = WholeNumber(FORMAT_VERSION);
        for (id, progress) in std::mem::take(&mut self.level) {
            if id.starts_with(OWN_LEVEL_PREFIX) {
                self.level.insert(id, progress);
                continue;
            }
            if progress.cleared {
                self.record_progress(&id, 0.0, true);
            }
            self.level.insert(format!("{CLASSIC_PREFIX}{id}"), progress);
        }
    }
}

impl Progress {
    pub fn has_medal(&self, score_id: &str, name: &str) -> bool {
        self.level.get(score_id).is_some_and(|level| level.medals.contains(name))
    }

    pub fn add_medal(&mut self, score_id: &str, name: &str) {
        self.level.entry(score_id.to_owned()).or_default().medals.insert(name.to_owned());
    }

    pub fn is_cleared(&self, score_id: &str) -> bool {
        self.level.get(score_id).is_some_and(|level| level.cleared)
    }

    /// The beat of the furthest checkpoint that the player has passed, or 0 if there is none.
    pub fn furthest_checkpoint(&self, score_id: &str) -> f64 {
        self.level.get(score_id).map_or(0.0, |level| level.reached)
    }

    /// A level's scores at one difficulty, best first.
    pub fn scores(&self, score_id: &str, difficulty: Difficulty) -> Vec<Score> {
        let Some(level) = self.level.get(score_id) else { return Vec::new() };
        level.score.iter().filter(|score| score.difficulty == difficulty).cloned().collect()
    }

    /// Records how far a run went. It never undoes the progress of an earlier run.
    pub fn record_progress(&mut self, score_id: &str, checkpoint_beat: f64, is_cleared: bool) {
        let level = self.level.entry(score_id.to_owned()).or_default();
        level.reached = level.reached.max(checkpoint_beat);
        level.cleared |= is_cleared;
    }

    /// Adds `new_score`, and keeps only the best few at its difficulty. A run that cleared the
    /// level ranks above any that did not, whatever their points.
    pub fn add_score(&mut self, score_id: &str, new_score: &Score) {
        let scores = &mut self.level.entry(score_id.to_owned()).or_default().score;
        scores.push(new_score.clone());
        scores.sort_by_key(|score| Reverse((score.rank.is_some(), score.points)));

        let mut count_at_difficulty = 0;
        scores.retain(|score| {
            if score.difficulty != new_score.difficulty {
                return true;
            }
            count_at_difficulty += 1;
            count_at_difficulty <= MAX_SCORES
        });
    }

    /// Removes the score that was set at `time`, if the level has it.
    pub fn remove_score(&mut self, score_id: &str, time: &str) {
        if let Some(level) = self.level.get_mut(score_id) {
            level.score.retain(|score| score.time != time);
        }
    }

    /// Changes the player's name on the score that was set at `time`.
    pub fn set_score_name(&mut self, time: &str, name: &str) {
        for score in self.level.values_mut().flat_map(|level| &mut level.score) {
            if score.time == time {
                score.name = name.to_owned();
            }
        }
    }
}
