//! Text output in a browser, apart from what is drawn on the canvas.

use std::fmt::Display;

use super::page::{self, TextTarget};

/// Sends a message to the browser's console and to any screen reader.
pub fn print_error(message: impl Display) {
    page::show(TextTarget::Notice, &message.to_string());
}

/// Tells a screen reader what is on the screen. The summary is a closure so that the desktop's
/// version of this function can skip building it.
pub fn announce_to_screen_reader(summary: impl FnOnce() -> String) {
    page::show(TextTarget::ScreenSummary, &summary());
}
