//! The player's profile: the settings, progress and scores that are saved between games.

mod campaign_run;
mod flown_attempt;
pub mod medals;
mod progress;
mod save_file;
mod settings;
#[cfg(test)]
mod tests;

pub use campaign_run::{CAMPAIGN_SCORE_ID, CampaignRun};
pub use flown_attempt::{Earnings, FlownAttempt};
pub use progress::{FlownSong, Progress, Score};
pub use save_file::{Edit, SaveFile};
pub use settings::{MAX_AUDIO_OFFSET_MS, MAX_NAME_CHARS, QualityChoice, Settings};
