//! The contents of `settings.toml`: everything that the player can change under Options.

use super::save_file::{FORMAT_VERSION, SavedData};
use crate::content::ShipType;
use crate::content::format::{WholeNumber, choice, table};
use crate::content::tuning::Difficulty;
use crate::controls::ControlSettings;
use crate::render::Quality;
use crate::view::Comfort;

/// The longest that the player's name can be.
pub const MAX_NAME_CHARS: usize = 12;
/// The audio offset can be this large either way.
pub const MAX_AUDIO_OFFSET_MS: f64 = 500.0;

choice! {
    /// The graphics quality that the player asks for, in the options or with `--quality`.
    #[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
    pub enum QualityChoice {
        Auto,
        Low,
        Medium,
        High,
    }
}

impl QualityChoice {
    /// The quality to hold. It is `None` for `Auto`, where the game picks one from the frame times.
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
        /// The version of the file's format.
        #[schemars(range(min = 1, max = FORMAT_VERSION))]
        format: WholeNumber = WholeNumber(FORMAT_VERSION),
        game: GameSettings,
        display: DisplaySettings,
        comfort: Comfort,
        sound: SoundSettings,
        controls: ControlSettings,
    }
}

impl SavedData for Settings {
    /// Format 2 only adds keys.
    fn upgrade_from_format_1(&mut self) {
        self.format = WholeNumber(FORMAT_VERSION);
    }
}

table! {
    pub struct GameSettings {
        /// The player's name, which is put on new scores.
        #[schemars(length(min = 1, max = MAX_NAME_CHARS))]
        name: String = "PILOT".to_owned(),
        difficulty: Difficulty,
        /// The game's speed, where 1 is full speed. It slows the clock and changes no rule.
        #[schemars(range(min = 0.5, max = 1))]
        speed: f64 = 1.0,
        /// Whether a ghost ship flies the player's best run beside them.
        ghost: bool = true,
        /// The name of the ship that was chosen in the hangar.
        ship: String = ShipType::standard().name.clone(),
        /// Whether the tutorial has asked if up should climb.
        asked_about_climbing: bool,
        /// The address of a copy of the game's page, which links that a desktop copies start with.
        #[schemars(length(max = 2000))]
        #[serde(skip_serializing_if = "String::is_empty")]
        site: String,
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
        /// The volume of the music.
        #[schemars(range(min = 0, max = 1))]
        music: f64 = 1.0,
        /// The volume of the sound effects.
        #[schemars(range(min = 0, max = 1))]
        effects: f64 = 1.0,
        /// How many milliseconds late the sound is heard. The music is played that much earlier.
        #[schemars(range(min = -500, max = MAX_AUDIO_OFFSET_MS))]
        offset_ms: f64,
    }
}
