//! The level editor's model: everything but its window, which is in `editor_ui`.
//!
//! The editor changes the level's text and never the loaded level. An [`Edit`] replaces a few
//! bytes, and the level is then loaded again, so whatever the editor did not touch stays as the
//! designer typed it.
//!
//! An *object* is anything that a level puts on its track, such as an obstacle or a cue. It is
//! written as one TOML table, and is identified by that table's [`TomlPath`]. Repeats, formations
//! and patterns make several *instances* of one object. A position in a `DVec3` is (x, y, beat)
//! unless its comment says otherwise.

pub mod actions;
mod body;
mod branch;
mod clipboard;
mod draft;
mod file_on_disk;
mod flag_uses;
mod history;
mod hitbox;
mod instances;
mod object_kind;
mod paths;
mod recovery;
mod scenery_hitboxes;
#[cfg_attr(target_family = "wasm", path = "search_job.web.rs")]
mod search_job;
mod session;
mod snap;
mod solver;
mod templates;
#[cfg(test)]
pub mod tests;
mod text;
pub mod timing;

pub use actions::SpanEnd;
pub use branch::Branch;
pub use clipboard::Clipboard;
pub use draft::Draft;
pub use file_on_disk::{FileOnDisk, NEW_LEVEL_TEXT, SaveOutcome};
pub use flag_uses::FlagRole;
pub use hitbox::Hitbox;
pub use instances::ObjectInstance;
pub use object_kind::{ObjectKind, is_inside_pattern, phase_of, phase_path};
pub use paths::{MotionPath, PathPoint};
pub use recovery::{LeftEdits, RecoveryFile};
pub use session::EditSession;
pub use snap::{SnapGrid, round_off_noise};
pub use solver::BackgroundSolver;
pub use templates::{ObjectTemplate, PointerPosition, boss_template};
pub use text::{Edit, TomlPath, TomlTree};
pub use timing::without_music;

/// The editor steps and rounds by bars of this many beats.
pub const BEATS_PER_BAR: u8 = 4;
