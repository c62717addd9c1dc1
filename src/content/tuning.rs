//! The figures of the rules that are not part of the level format. `assets/tuning.toml` explains each.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::TICKS_PER_SECOND;
use super::format::{WholeNumber, choice};
use super::reader::{self, DiagnosticReport, SourceFile};

choice! {
    #[cfg_attr(not(target_family = "wasm"), derive(clap::ValueEnum))]
    pub enum Difficulty {
        Normal,
        Easy,
        Hard,
    }
}

impl Difficulty {
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

/// Declares a table in which every key is required and has a range.
macro_rules! figures {
    ($name:ident { $($key:ident: $kind:ty = $least:literal..=$most:literal),* $(,)? }) => {
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            $(#[schemars(range(min = $least, max = $most))] pub $key: $kind,)*
        }
    };
}

// These ranges hold the promises that levels are built on: handling never gets slower,
// a swap can be repeated within 0.35 s, and a shot is telegraphed for at least 0.5 s.
figures!(ShipTuning {
    speed_across: f64 = 23..=46,
    speed_up: f64 = 15..=30,
    swap_cooldown: f64 = 0.05..=0.35,
    grace: f64 = 0.1..=3,
    pickup_reach: f64 = 0.5..=5,
});

figures!(RollTuning {
    duration: f64 = 0.1..=1,
    speed: f64 = 0..=100,
    cooldown: f64 = 0.1..=10,
    reach: f64 = 0.5..=5
});

figures!(FireTuning {
    interval: f64 = 0.05..=1,
    speed: f64 = 50..=400,
    range: f64 = 80..=230,
    radius: f64 = 0.1..=2,
    assist_width: f64 = 0..=10,
    assist_speed: f64 = 0..=50,
});

figures!(VolleyTuning {
    speed: f64 = 50..=400,
    damage: WholeNumber = 1..=100,
    wall_charge: WholeNumber = 0..=8,
    touch_charge: WholeNumber = 0..=8,
});

figures!(EnemyTuning {
    hold_distance: f64 = 30..=75,
    boss_distance: f64 = 40..=75,
    telegraph: f64 = 0.55..=3,
    least_flight: f64 = 0.55..=2,
    furthest_fire: f64 = 110..=230,
    shot_radius: f64 = 0.1..=2,
});

figures!(ScoreTuning {
    chain_step: WholeNumber = 1..=100,
    top_multiplier: WholeNumber = 1..=100,
    phase: WholeNumber = 0..=100_000,
    late_swap: WholeNumber = 0..=100_000,
    late_swap_window: f64 = 0..=1,
    near_miss: WholeNumber = 0..=100_000,
    near_miss_margin: f64 = 0..=3,
    formation: WholeNumber = 0..=100_000,
    gem: WholeNumber = 0..=100_000,
    obstacle: WholeNumber = 0..=100_000,
    shield_left: WholeNumber = 0..=100_000,
});

figures!(RankTuning { most_hits: WholeNumber = 0..=1000, least_kill_share: f64 = 0..=1 });

figures!(DifficultyTuning { shield: WholeNumber = 1..=9, shot_speed: f64 = 0.5..=2 });

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub ship: ShipTuning,
    pub roll: RollTuning,
    pub fire: FireTuning,
    pub volley: VolleyTuning,
    pub enemy: EnemyTuning,
    pub score: ScoreTuning,
    /// What S, A and B each ask.
    pub ranks: [RankTuning; 3],
    pub easy: DifficultyTuning,
    pub normal: DifficultyTuning,
    pub hard: DifficultyTuning,
}

impl Tuning {
    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        reader::read_file(
            source,
            &reader::schema_of::<Self>(&serde_json::json!({})),
            |tuning, _| tuning,
        )
    }

    pub fn for_difficulty(&self, difficulty: Difficulty) -> &DifficultyTuning {
        match difficulty {
            Difficulty::Easy => &self.easy,
            Difficulty::Normal => &self.normal,
            Difficulty::Hard => &self.hard,
        }
    }
}

/// The nearest whole number of ticks.
pub fn seconds_to_ticks(seconds: f64) -> u32 {
    (seconds * TICKS_PER_SECOND).round() as u32
}
