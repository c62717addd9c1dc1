//! What is remembered of a player: settings, progress and scores.

mod kept;
mod progress;
mod settings;
#[cfg(test)]
mod tests;

pub use kept::Kept;
pub use progress::{Progress, Score};
pub use settings::{MAX_NAME_LETTERS, QualityChoice, Settings};
