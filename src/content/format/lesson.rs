//! The `[[lesson]]` table: a stretch of track that comes round again until the player has done
//! what it asks.

use serde::{Deserialize, Serialize};

use super::things::without_keys;
use super::{Located, WholeNumber, table_of_things};

/// What a lesson counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LessonGoal {
    /// Gems collected.
    Gems,
    /// Enemies and walls shot down.
    Kills,
    /// Walls of the ship's team flown through.
    Walls,
    Links,
    PerfectSwaps,
    Volleys,
    Rolls,
}

table_of_things! {
    /// One lesson. Its things are timed from its first whole beat, and repeat until it is passed.
    #[schemars(transform = without_keys(&["checkpoint", "speed_change"]))]
    pub struct LessonTable {
        /// A line of text to show for as long as the lesson lasts.
        #[schemars(length(min = 1, max = 120))]
        text: Option<String>,
        /// What the player has to do. A lesson with no goal plays once.
        goal: Option<LessonGoal>,
        /// How many times the player has to do it.
        #[schemars(range(min = 1, max = 12))]
        count: WholeNumber = WholeNumber(1),
        /// The beats after which the lesson's things start again.
        #[schemars(range(min = 1, max = 1024))]
        r#loop: f64 = 16.0,
        /// After this many loops the level moves on anyway, so that every run ends.
        #[schemars(range(min = 1, max = 100))]
        tries: WholeNumber = WholeNumber(30),
    }
}

impl LessonTable {
    /// Returns how many times the lesson's things can come round.
    pub fn loop_count(&self) -> u32 {
        if self.goal.is_some() { self.tries.0 } else { 1 }
    }
}
