//! What a desktop and a browser each do in their own way: time, threads and telling the user.
//!
//! Here and elsewhere, `NAME.web.rs` stands in for `NAME.rs` in the browser.

#[cfg_attr(target_family = "wasm", path = "clock.web.rs")]
mod clock;
#[cfg_attr(target_family = "wasm", path = "console.web.rs")]
mod console;
#[cfg(target_family = "wasm")]
pub mod page;
#[cfg_attr(target_family = "wasm", path = "worker.web.rs")]
mod worker;

pub use clock::{Stopwatch, local_date, now, sleep};
pub use console::{announce_to_screen_reader, print_error};
pub use worker::BackgroundWorker;

/// For what the game offers and says, which differs in a few rows and hints.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// Asks the player for files to play, where there is no folder to put them in.
pub const FILE_CHOOSER: Option<fn()> = cfg_select! {
    target_family = "wasm" => Some(|| page::choose_files()),
    _ => None,
};
