//! What the integration tests share: a temporary folder to run the binary in, a virtual display,
//! and ways to drive the game's window on that display.

#[cfg(target_os = "linux")]
mod close_window;
mod display;
mod menus;
mod sandbox;
mod window;

pub use display::VirtualDisplay;
pub use sandbox::{CommandOutput, Sandbox, repository_root};
pub use window::GameWindow;
