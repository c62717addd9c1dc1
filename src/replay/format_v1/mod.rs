//! Version 1 of the replay file format: every type that is serialised into a replay's body.
//!
//! These types are separate from those of `sim` and `content`, so that the game's types can change
//! without changing how an existing file is read. [`conversions`] translates between the two.
//!
//! The body is encoded with postcard, which stores no names: a field is identified by its position
//! in its struct, and a variant by its position in its enum. So only two changes are safe:
//!
//! - Adding a variant to the end of an enum.
//! - Adding a field with a default to a type that is stored as JSON, which are [`MetadataV1`] and
//!   [`ReportV1`].

mod conversions;
mod frame;
mod json_text;
mod report;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use frame::{
    AppearanceV1, BossV1, ChangeV1, EntityKindV1, EquipmentV1, EventV1, ExtrasV1,
    FIXED_POINT_SCALE, FrameV1, ProgressV1, ShipTimersV1, StatusV1,
};
pub use report::ReportV1;

/// A checksum of the simulation is stored after every this many inputs, which is once a second.
pub const INPUTS_PER_CHECKSUM: usize = 60;

/// The path and the bytes of each data file that a replay carries.
pub type StoredFiles = Vec<(String, Vec<u8>)>;

/// Everything in a replay file after its header, once that is decompressed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BodyV1 {
    /// The game's data files, as they were when the run was recorded, and the level's own files.
    pub assets: StoredFiles,
    #[serde(with = "json_text")]
    pub metadata: MetadataV1,
    /// The text of the level file.
    pub level_text: String,
    /// One input for each tick.
    pub inputs: Vec<InputV1>,
    /// The simulation's checksum after every [`INPUTS_PER_CHECKSUM`] inputs, little-endian.
    pub checksums: Vec<[u8; 8]>,
    /// Encoded [`FrameV1`]s, back to back: one for the starting state, then one for each input.
    pub frames: Vec<u8>,
}

/// How the run was set up, and how it ended.
///
/// This is stored as JSON so that it can gain fields. Each new one needs `#[serde(default)]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MetadataV1 {
    /// The version of the game that recorded the run, such as `1.0.0`.
    #[serde(rename = "game")]
    pub game_version: String,
    /// The `RULES_VERSION` that the run was recorded under.
    #[serde(rename = "rules")]
    pub rules_version: u32,
    pub difficulty: DifficultyV1,
    pub seed: u64,
    pub start_beat: f64,
    pub start_position: [f64; 2],
    pub start_team: TeamV1,
    /// The names of the flags that the run began with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub start_flags: Vec<String>,
    /// The index of the phase that the boss began in, if it was not the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_boss_phase: Option<usize>,
    /// The name of the ship, if it was not the standard one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ship: Option<String>,
    /// The level that the gun began at, if it was not the lowest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start_gun: Option<u32>,
    /// The name of the player, if a player flew the run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pilot: Option<String>,
    /// The run's [`ReportV1`]. It is kept as raw JSON because verification compares only the
    /// fields that were recorded, and so has to tell a missing field from a zero.
    pub report: serde_json::Value,
}

/// The player's input in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputV1 {
    /// Steering to the right, from -100 to 100.
    pub steer_right: i8,
    /// Steering upwards, from -100 to 100.
    pub steer_up: i8,
    /// A bit mask of [`Self::FIRE`], [`Self::SWAP`], [`Self::VOLLEY`] and [`Self::ROLL`].
    pub buttons: u8,
}

impl InputV1 {
    pub const FIRE: u8 = 1 << 0;
    pub const SWAP: u8 = 1 << 1;
    pub const VOLLEY: u8 = 1 << 2;
    pub const ROLL: u8 = 1 << 3;
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DifficultyV1 {
    Normal,
    Easy,
    Hard,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TeamV1 {
    #[default]
    Neutral,
    Ice,
    Ember,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum OutcomeV1 {
    Cleared,
    Destroyed,
    Timeout,
}
