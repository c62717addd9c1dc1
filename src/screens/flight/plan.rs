//! The choices that a flight is started with.

use std::path::PathBuf;

use super::FlightStart;
use crate::content::Level;
use crate::content::tuning::Difficulty;
use crate::profile::CampaignRun;
use crate::screens::Game;
use crate::storage::{FileWatcher, LevelRef};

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
        }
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

    /// The file that holds `level`'s music, or nothing if the music is built in.
    pub(super) fn music_files(&self, level: &Level) -> Vec<PathBuf> {
        Vec::from_iter(self.level.music_file(level))
    }
}
