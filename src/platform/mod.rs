//! The services that differ between a desktop and a browser: clocks, threads, text output and ways
//! to pass things on.
//!
//! Throughout the crate, a file called `NAME.web.rs` replaces `NAME.rs` in the browser's build, and
//! provides the same items.

#[cfg_attr(target_family = "wasm", path = "clock.web.rs")]
mod clock;
#[cfg_attr(target_family = "wasm", path = "console.web.rs")]
mod console;
#[cfg(target_family = "wasm")]
pub mod page;
#[cfg_attr(target_family = "wasm", path = "sharing.web.rs")]
mod sharing;
#[cfg_attr(target_family = "wasm", path = "worker.web.rs")]
mod worker;

pub use clock::{Stopwatch, local_date, now, sleep};
pub use console::{announce_to_screen_reader, print_error};
pub use sharing::{DOWNLOAD, copy_link, page_address, pasted_text};
pub use worker::BackgroundWorker;

/// Whether this is the browser's build, in which a few menu rows and hints are different.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// A function that opens a dialog for choosing files to play. Only the browser has one,
/// because on a desktop the player can put those files in the game's folder.
pub const FILE_CHOOSER: Option<fn()> = cfg_select! {
    target_family = "wasm" => Some(|| page::choose_files()),
    _ => None,
};
