//! Words for the user, outside the picture.

use std::fmt::Display;
use std::io::Write;

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
pub fn print_error(message: impl Display) {
    writeln!(std::io::stderr(), "{message}").ok();
}

/// Says what is on the screen to a screen reader, which miniquad's window has no way to reach.
pub fn announce_to_screen_reader(_: impl FnOnce() -> String) {}
