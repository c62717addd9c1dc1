//! Parses, validates and expands the game's data: levels, enemy kinds, themes, models, music and
//! tuning.
//!
//! Text goes in and checked data comes out. Nothing here touches a file, a clock or the screen.
//!
//! - [`mod@format`] declares the TOML tables as a designer writes them.
//! - [`reader`] parses a file into those tables and reports its mistakes.
//! - [`load_level`] turns a level's tables into the [`Level`] that the rest of the game reads.
//! - [`AssetLibrary`] holds the shared definitions that a level refers to by name.
//!
//! A "thing" is anything that a level puts on the track at a beat: an obstacle, enemy, pickup,
//! checkpoint, piece of scenery, change of speed, cue, bend or camera move.

mod asset_files;
mod boss;
mod boss_pose;
mod build;
mod campaign;
mod catalog;
pub mod effects;
mod endless;
mod flags;
mod flight;
pub mod format;
mod lesson;
mod level;
mod library;
mod look;
pub mod model;
mod motion;
pub mod music;
pub mod own_files;
pub mod pack_file;
pub mod reader;
pub mod ride;
mod route;
pub mod scenario;
mod scenery;
mod ship_type;
mod summary;
pub mod surface_shader;
mod tempo;
#[cfg(test)]
mod tests;
mod thing_lists;
mod track;
pub mod tuning;

pub use asset_files::AssetFiles;
pub use boss::{BossDef, BossPartDef, BossPhaseDef, PhaseThings};
pub use boss_pose::{BossPose, BossStance, PHASE_BLEND_SECONDS};
pub use build::{load_level, load_level_in, load_level_unlinted};
pub use campaign::{Campaign, CampaignStage, Medal, Reward, load_campaign};
pub use catalog::Catalog;
pub use endless::{BOSS_LEAD_IN_BEATS, ENDLESS_FOLDER, ENDLESS_ID, EndlessPlan, EndlessTrack};
pub use flags::{Condition, FlagSet, MAX_FLAGS};
pub use flight::{Flight, is_in_view};
pub use lesson::LessonDef;
pub use level::*;
pub use library::{
    AssetLibrary, CLASSIC_PREFIX, EFFECTS_FILE, ENTRANCES_FILE, FORMAT_FILES, Theme,
};
pub use look::{Look, ParameterValue};
pub use motion::Motion;
pub use route::RunHistory;
pub use scenery::SceneryDef;
pub use ship_type::{CannonLevel, ShipType};
pub use summary::{Credits, LevelSummary, key_that_names};
pub use tempo::TempoMap;
pub use thing_lists::{Shooter, ThingLists};
pub use track::TrackTimeline;

/// The distance from the middle of the corridor to either side, in world units. The corridor is the
/// cross-section of the track that the ship can steer within.
pub const CORRIDOR_HALF_WIDTH: f64 = 12.0;
/// The height of the corridor's ceiling above the ground, in world units.
pub const CORRIDOR_HEIGHT: f64 = 10.0;
/// The radius of the ship's collision sphere, in world units.
pub const SHIP_RADIUS: f64 = 0.5;
/// A pickup that is a gate is collected this near its centre. Gates that are 8 apart cannot both
/// be.
pub const GATE_RADIUS: f64 = 3.9;
/// The height at which the ship starts, in world units.
pub const START_HEIGHT: f64 = 3.0;
/// How long a boss takes to fly in from afar.
pub const BOSS_ENTRY_SECONDS: f64 = 2.5;
/// The picture and the sound warn of a boss this long before it arrives.
pub const BOSS_WARNING_SECONDS: f64 = 2.0;
/// A boss's body is whole this long after it arrives.
pub const BOSS_ASSEMBLED_SECONDS: f64 = BOSS_ENTRY_SECONDS * 0.85;
/// A boss's body bursts this long after its last hit.
pub const BOSS_BURST_SECONDS: f64 = 2.8;
/// The player should see every threat for at least this long before it can hurt.
pub const FAIR_SECONDS: f64 = 2.0;
/// The rate of the simulation's fixed timestep.
pub const TICKS_PER_SECOND: f64 = 60.0;
