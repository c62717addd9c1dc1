//! The player's profile: the settings, progress and scores that are saved between games.

mod progress;
mod save_file;
mod settings;
#[cfg(test)]
mod tests;

pub use progress::{Progress, Score};
pub use save_file::SaveFile;
pub use settings::{MAX_NAME_CHARS, QualityChoice, Settings};
