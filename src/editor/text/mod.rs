//! Edits TOML in place. toml_edit says where everything is and spells new values, and the changes are
//! spliced into the text: printing its document again would turn every line end into LF.

mod outline;
mod path;
mod spelling;
mod splice;

use std::ops::Range;

pub use outline::Outline;
pub use path::Path;
pub use splice::Edit;

fn line_start(text: &str, at: usize) -> usize {
    text[..at].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Just before the line's LF or CRLF.
fn line_end(text: &str, at: usize) -> usize {
    text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length)
}

fn next_line(text: &str, at: usize) -> usize {
    text[at..].find('\n').map_or(text.len(), |length| at + length + 1)
}

/// The bytes of a line, counted from 1, without its line end.
pub fn line(text: &str, number: usize) -> Range<usize> {
    let start = text.split_inclusive('\n').take(number.saturating_sub(1)).map(str::len).sum();
    start..line_end(text, start)
}
