//! Makes a level from a song.
//!
//! The song's sections become an [`outline`]. Each phrase of it is given [`action`]: waves, walls,
//! and gates in the section's own [`rhythm`]. Each section is given a [`setting`]: its look, its
//! speed and its bends. [`writer`] puts it all into the text of an ordinary level, and the solver
//! then flies that. What to choose from is data, in `assets/format-2/songs/`.

mod action;
mod deck;
mod definitions;
mod job;
mod outline;
mod plan;
mod rhythm;
mod setting;
#[cfg(test)]
mod tests;
mod toml_text;
mod writer;

pub use job::{ComposedLevel, SongJob, SongRequest};
