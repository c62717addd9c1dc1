//! Phasewing is a synthwave arcade flyer. This crate is the game, and a small API for testing
//! levels with no window: load a [`Level`], step a [`Run`] with an [`Input`] each tick, and read
//! the run's state.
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
// Much of the crate is used only by the command line, which the browser build leaves out.
// The desktop build still warns about code that nothing uses.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod api;
mod app;
mod audio;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod composer;
mod content;
mod controls;
mod editor;
mod editor_ui;
#[cfg(not(target_family = "wasm"))]
mod event_log;
mod failure;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
#[cfg(not(target_family = "wasm"))]
mod map;
mod pilot;
mod platform;
mod profile;
mod render;
mod replay;
mod screens;
mod sim;
#[cfg(not(target_family = "wasm"))]
mod smoke;
mod storage;
#[cfg(test)]
mod testing;
mod view;

pub use api::{Autopilot, Difficulty, Error, Input, Level, Outcome, Run, Team};
#[cfg(target_family = "wasm")]
pub use app::browser::main;
#[cfg(not(target_family = "wasm"))]
pub use cli::main;
