//! Phasewing is a synthwave arcade flyer. This crate is the game, and a small API for testing
//! levels with no window: load a [`Level`], step a [`Run`] with an [`Input`] each tick, and read
//! how it stands.
//!
//! ```
//! use phasewing::{Input, Level, Outcome, Run};
//!
//! let level = Level::parse(
//!     r#"
//!     name = "One Gate"
//!     length = 8
//!     obstacle = [{ beat = 6, width = 24, team = "ember" }]
//!     "#,
//! )?;
//! let mut run = Run::new(&level);
//! run.step(Input::new().swap());
//! while run.outcome().is_none() {
//!     run.step(Input::new());
//! }
//! assert_eq!((run.outcome(), run.hits()), (Some(Outcome::Cleared), 0));
//! # Ok::<(), phasewing::Error>(())
//! ```

#![warn(missing_docs)]

mod api;
mod app;
mod audio;
mod cli;
mod content;
mod controls;
mod editor;
mod failure;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod map;
mod pilot;
mod profile;
mod render;
mod replay;
mod screens;
mod sim;
mod smoke;
mod storage;
#[cfg(test)]
mod testing;
mod view;

pub use api::{Autopilot, Difficulty, Error, Input, Level, Outcome, Run, Team};
pub use cli::main;
