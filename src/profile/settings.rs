//! `settings.toml`

use super::save_file::FORMAT_VERSION;
use crate::content::format::{WholeNumber, choice, table};
use crate::content::tuning::Difficulty;
use crate::controls::ControlSettings;
use crate::render::Quality;
use crate::view::Comfort;

pub const MAX_NAME_CHARS: usize = 12;

choice! {
    #[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
    pub enum QualityChoice {
        Auto,
        Low,
        Medium,
        High,
    }
}

impl QualityChoice {
    /// None leaves it to the frame time.
    pub fn fixed_quality(self) -> Option<Quality> {
        match self {
            Self::Auto => None,
            Self::Low => Some(Quality::Low),
            Self::Medium => Some(Quality::Medium),
            Self::High => Some(Quality::High),
        }
    }
}

table! {
    pub struct Settings {
        #[schemars(range(min = 1, max = FORMAT_VERSION))]
        format: WholeNumber = WholeNumber(FORMAT_VERSION),
        game: GameSettings,
        display: DisplaySettings,
        comfort: Comfort,
        sound: SoundSettings,
        controls: ControlSettings,
    }
}

table! {
    pub struct GameSettings {
        /// Put beside new scores.
        #[schemars(length(min = 1, max = MAX_NAME_CHARS))]
        name: String = "PILOT".to_owned(),
        difficulty: Difficulty,
        /// Slows the clock, and changes no rule.
        #[schemars(range(min = 0.5, max = 1))]
        speed: f64 = 1.0,
        ghost: bool = true,
    }
}

table! {
    pub struct DisplaySettings {
        fullscreen: bool,
        quality: QualityChoice,
    }
}

table! {
    pub struct SoundSettings {
        #[schemars(range(min = 0, max = 1))]
        music: f64 = 1.0,
        #[schemars(range(min = 0, max = 1))]
        effects: f64 = 1.0,
    }
}
