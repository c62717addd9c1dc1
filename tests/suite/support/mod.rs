//! Helpers for the integration tests, which run the game's real binary.
//!
//! A [`Sandbox`] is a temporary folder to run it in. A [`VirtualDisplay`] is a private X server for
//! commands that draw, and a [`GameWindow`] drives the running game on that display.

mod display;
mod menus;
mod sandbox;
mod window;
#[cfg(target_os = "linux")]
mod x11;

pub use display::VirtualDisplay;
pub use sandbox::{CommandOutput, Sandbox, repository_root};
pub use window::GameWindow;
