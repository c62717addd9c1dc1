//! Passes links to and from other programs, through the clipboard.

use macroquad::miniquad::window::{clipboard_get, clipboard_set};

/// A function that hands the player a file, given its name and bytes. Only the browser has one,
/// because on a desktop the game's files are in a folder that the player can open.
pub const DOWNLOAD: Option<fn(&str, &[u8])> = None;

/// Returns the address of the page that the game is running in, if it is in one.
pub fn page_address() -> Option<String> {
    None
}

pub fn copy_link(link: &str) {
    clipboard_set(link);
}

/// Returns the text on the clipboard. A page may not read that unasked, and has its address bar.
pub fn pasted_text() -> Option<String> {
    clipboard_get()
}
