//! Text output on a desktop, apart from what is drawn in the window.

use std::fmt::Display;
use std::io::Write;

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic if that is closed.
pub fn print_error(message: impl Display) {
    writeln!(std::io::stderr(), "{message}").ok();
}

/// Does nothing, because miniquad's desktop window has no way to reach a screen reader. The
/// browser's version of this function announces the summary of the screen that it is given.
pub fn announce_to_screen_reader(_summary: impl FnOnce() -> String) {}
