//! Levels, enemy kinds, themes, models, music and tuning: parsed, validated and expanded.
//!
//! Text goes in and checked data comes out. Nothing here touches a file, a clock or the screen.

mod build;
mod campaign;
pub mod effects;
mod endless;
pub mod format;
mod level;
mod library;
mod look;
pub mod model;
mod motion;
pub mod music;
pub mod reader;
pub mod scenario;
#[cfg(test)]
mod tests;
mod track;
pub mod tuning;

pub use build::load_level;
pub use campaign::{CampaignStage, load_campaign};
pub use endless::{ENDLESS_ID, generate_endless_level};
pub use level::*;
pub use library::{AssetFiles, AssetLibrary, Catalog, EFFECTS_FILE, TUNING_FILE, Theme};
pub use look::{Look, ParameterValue};
pub use motion::Motion;
pub use track::TrackTimeline;

/// The corridor spans x from minus this to plus this.
pub const CORRIDOR_HALF_WIDTH: f64 = 12.0;
/// The corridor spans y from the grid up to this.
pub const CORRIDOR_HEIGHT: f64 = 10.0;
/// The ship is a sphere of this radius.
pub const SHIP_RADIUS: f64 = 0.5;
/// The height at which the ship starts.
pub const START_HEIGHT: f64 = 3.0;
/// The rules advance this many times a second.
pub const TICKS_PER_SECOND: f64 = 60.0;
