//! The choices that a flight is started with.

use std::path::PathBuf;
use std::sync::Arc;

use super::FlightStart;
use crate::content::Level;
use crate::content::tuning::Difficulty;
use crate::profile::CampaignRun;
use crate::replay::Replay;
use crate::screens::Game;
use crate::storage::{FileWatcher, LevelRef, OwnFileWatcher};

/// What to fly and how. All but `campaign_run` stays the same however often the player restarts.
#[derive(Clone)]
pub struct FlightPlan {
    pub level: LevelRef,
    pub seed: u64,
    pub difficulty: Difficulty,
    pub start: FlightStart,
    /// What is carried over from the stages that were cleared just before this one.
    pub campaign_run: CampaignRun,
    /// Whether the autopilot flies instead of the player.
    pub autopilot: bool,
    /// An extra file to save the replay in, named with `--record`.
    pub record_path: Option<PathBuf>,
    /// Whether the game quits when the run ends, instead of showing the result.
    pub quit_at_end: bool,
    /// A run whose ghost is raced, in place of the player's own best.
    pub rival: Option<Arc<Replay>>,
}

impl FlightPlan {
    /// A plan for the player to fly `level`, at the difficulty in their settings.
    pub fn for_player(game: &Game, level: LevelRef, start: FlightStart) -> Self {
        let seed = match &level {
            LevelRef::Endless(track) => track.seed,
            LevelRef::Song(song) => song.seed,
            _ => game.options.seed,
        };
        Self {
            level,
            seed,
            difficulty: game.settings.value.game.difficulty,
            start,
            campaign_run: CampaignRun::default(),
            autopilot: false,
            record_path: None,
            quit_at_end: false,
            rival: None,
        }
    }

    /// A plan for the player to race `rival`, with its level, seed and difficulty.
    pub fn for_race(game: &Game, rival: Arc<Replay>) -> Self {
        let plan = Self::for_player(game, rival.level_ref(&game.library), FlightStart::default());
        let setup = rival.setup();
        Self { seed: setup.seed, difficulty: setup.difficulty, rival: Some(rival), ..plan }
    }

    /// Starts to watch the level's file. Call this before loading the level, so that a save
    /// between the two is not missed.
    pub fn watch_level_file(&self) -> FileWatcher {
        FileWatcher::new(self.level_files())
    }

    /// The level's file, or nothing for a built-in or endless level.
    pub(super) fn level_files(&self) -> Vec<PathBuf> {
        match &self.level {
            LevelRef::File(path) => vec![path.clone()],
            _ => Vec::new(),
        }
    }

    /// Starts to watch the files that the level names. `level` is its last version that loaded.
    pub(super) fn watch_own_files(&self, level: &Level) -> OwnFileWatcher {
        OwnFileWatcher::new(&self.level, level, self.level.file_names())
    }
}
