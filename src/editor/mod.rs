//! The level editor, apart from its window.
//!
//! It changes the level's text and never the world: an edit replaces a few bytes, and the level is
//! then loaded again. So whatever the editor did not touch stays as the designer typed it.

pub mod actions;
mod document;
mod draft;
mod history;
mod pieces;
mod recovery;
mod route;
mod session;
mod stamps;
#[cfg(test)]
mod tests;
mod text;

pub use document::{Document, NEW_LEVEL_TEXT, Saved};
pub use draft::Draft;
pub use pieces::{Body, Kind, Piece};
pub use recovery::Recovery;
pub use route::{Route, Scout};
pub use session::Session;
pub use stamps::{Stamp, starter_boss};
pub use text::{Edit, Outline, Path};
