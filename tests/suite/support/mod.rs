//! A folder to work in, and a display to play on.

mod desk;
mod display;

pub use desk::{Desk, Ran, repository};
pub use display::{Display, Window};
