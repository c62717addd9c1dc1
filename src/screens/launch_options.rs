//! The options that the game is started with. They come from the command line, except in a browser.

use std::sync::Arc;

use glam::UVec2;

use crate::content::Level;
use crate::content::tuning::Difficulty;
use crate::profile::{QualityChoice, Settings};
use crate::sim::{RunSetup, StartPoint};
use crate::storage::AssetSource;

#[derive(Clone)]
pub struct LaunchOptions {
    pub assets: AssetSource,
    /// The seed for the random numbers of a run, which is one attempt at a level.
    pub seed: u64,
    /// The difficulty of a run that does not follow the player's saved settings.
    pub difficulty: Difficulty,
    /// The size of the window, or of the picture that a command writes.
    pub window_size: UVec2,
    pub max_fps: u32,
    pub overrides: SettingOverrides,
}

/// Options that take the place of the player's saved settings. Each is `None` if it was not given.
#[derive(Clone, Copy)]
pub struct SettingOverrides {
    pub difficulty: Option<Difficulty>,
    pub quality: Option<QualityChoice>,
}

impl LaunchOptions {
    /// Returns the setup for a run of `level`, with these options' seed and difficulty.
    pub fn run_setup(&self, level: Arc<Level>, start: StartPoint) -> RunSetup {
        RunSetup { level, difficulty: self.difficulty, seed: self.seed, start }
    }
}

impl SettingOverrides {
    /// Sets the overrides on `settings` directly, so that they are not saved.
    pub fn apply(&self, settings: &mut Settings) {
        settings.game.difficulty = self.difficulty.unwrap_or(settings.game.difficulty);
        settings.display.quality = self.quality.unwrap_or(settings.display.quality);
    }

    /// Forgets each override whose setting the player has since changed to something else.
    pub fn drop_changed(&mut self, settings: &Settings) {
        self.difficulty.take_if(|it| *it != settings.game.difficulty);
        self.quality.take_if(|it| *it != settings.display.quality);
    }
}
