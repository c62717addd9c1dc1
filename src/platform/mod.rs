//! The services that differ between a desktop and a browser: clocks, threads, text output, the
//! window and ways to pass things on.
//!
//! Throughout the crate, a file called `NAME.web.rs` replaces `NAME.rs` in the browser's build, and
//! provides the same items.

#[cfg_attr(target_family = "wasm", path = "clock.web.rs")]
mod clock;
#[cfg_attr(target_family = "wasm", path = "console.web.rs")]
mod console;
#[cfg(target_os = "linux")]
pub mod loaded_library;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_family = "wasm")]
pub mod page;
#[cfg_attr(target_family = "wasm", path = "sharing.web.rs")]
mod sharing;
#[cfg_attr(target_family = "wasm", path = "termination.web.rs")]
mod termination;
#[cfg(windows)]
pub mod windows;
#[cfg_attr(target_family = "wasm", path = "worker.web.rs")]
mod worker;
#[cfg(target_os = "linux")]
pub mod x11;

pub use clock::{Stopwatch, local_date, now, sleep};
pub use console::{announce_to_screen_reader, print_error};
pub use sharing::{DOWNLOAD, copy_link, page_address, pasted_text};
pub use termination::TerminationSignal;
pub use worker::BackgroundWorker;

/// Whether this is the browser's build, in which a few menu rows and hints are different.
pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// A function that opens a dialog for choosing files to play. Only the browser has one,
/// because on a desktop the player can put those files in the game's folder.
pub const FILE_CHOOSER: Option<fn()> = cfg_select! {
    target_family = "wasm" => Some(|| page::choose_files()),
    _ => None,
};

/// Returns what the key at an index of `controls::keyboard_layout::POSITIONS` types in the current
/// layout. X11 is never asked, because there miniquad's key codes follow the layout already.
pub const CHARACTER_AT_POSITION: fn(usize) -> Option<char> = cfg_select! {
    windows => windows::character_at_position,
    target_os = "macos" => macos::character_at_position,
    target_family = "wasm" => |index| char::from_u32(page::character_at_position(index)),
    _ => |_| None,
};

/// Makes the window fill the screen, or gives it `windowed_size` again.
pub fn set_fullscreen(is_fullscreen: bool, windowed_size: glam::UVec2) {
    #[cfg(target_os = "linux")]
    if x11::set_fullscreen(is_fullscreen).is_ok() {
        return;
    }
    macroquad::window::set_fullscreen(is_fullscreen);
    if cfg!(windows) && !is_fullscreen {
        // On Windows, miniquad would leave the window as large as the screen.
        macroquad::miniquad::window::set_window_size(windowed_size.x, windowed_size.y);
    }
}
