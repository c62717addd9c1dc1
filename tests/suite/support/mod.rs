//! A folder to work in, and a display to play on.

#[cfg(target_os = "linux")]
mod close;
mod desk;
mod display;

pub use desk::{Desk, Ran, repository};
pub use display::{Display, Window};
