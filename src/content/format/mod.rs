//! The tables of the level format and of the shared asset files, as a designer writes them.
//!
//! Each table is declared once, here. Its Rust type gives the JSON Schema, and the schema drives
//! validation, the editor's inspector and the reference in `docs/level-format.md`. A field's name
//! is therefore a key in the file, and its doc comment is read by level designers.

mod asset_tables;
mod boss;
mod enemy_kinds;
mod entrance;
mod gun;
mod lesson;
mod level;
mod macros;
mod motion;
mod music;
mod ride;
mod style;
mod team;
mod terrain;
mod things;
mod values;

pub use asset_tables::*;
pub use boss::*;
pub use enemy_kinds::*;
pub use entrance::*;
pub use gun::*;
pub use lesson::*;
pub use level::*;
pub(crate) use macros::{choice, table};
use macros::{table_of_things, thing_table};
pub use motion::*;
pub use music::*;
pub use ride::*;
pub use style::*;
pub use team::Team;
pub use terrain::*;
pub use things::*;
pub use values::*;

/// The newest version of the level format that the game can read.
pub const FORMAT_VERSION: u32 = 2;
/// The latest beat at which a level may end, or place anything.
pub const MAX_BEATS: f64 = 100_000.0;
/// How many things a level may have once its repeats, formations and patterns are expanded.
pub const MAX_THINGS: u32 = 200_000;
/// The least and the greatest size of an obstacle along the track.
pub const MIN_DEPTH: f64 = 0.1;
pub const MAX_DEPTH: f64 = 100_000.0;
