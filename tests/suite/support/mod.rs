//! A folder to work in, and a display to play on.

#[cfg(target_os = "linux")]
mod close_window;
mod display;
mod sandbox;

pub use display::{GameWindow, VirtualDisplay};
pub use sandbox::{CommandOutput, Sandbox, repository_root};
