//! Edits TOML text in place.
//!
//! toml_edit finds where each value is and formats new ones, but the changes are spliced into the
//! original text, because printing toml_edit's document would turn every line ending into LF.
//! Offsets and ranges in this module count bytes.

mod edit;
mod formatting;
mod parse;
mod path;
mod splice;
mod tree;

use std::ops::Range;

pub use edit::Edit;
pub use path::TomlPath;
pub use tree::TomlTree;

/// The start of the line that contains `offset`.
fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind('\n').map_or(0, |newline| newline + 1)
}

/// The end of the line that contains `offset`, just before its LF or CRLF.
fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(['\r', '\n']).map_or(text.len(), |length| offset + length)
}

/// The start of the line after the one that contains `offset`, or else the end of the text.
fn next_line_start(text: &str, offset: usize) -> usize {
    text[offset..].find('\n').map_or(text.len(), |length| offset + length + 1)
}

/// The range of a line, without its line ending. The first line is number 1.
pub fn line_range(text: &str, line_number: usize) -> Range<usize> {
    let earlier_lines = text.split_inclusive('\n').take(line_number.saturating_sub(1));
    let start = earlier_lines.map(str::len).sum();
    start..line_end(text, start)
}
