//! The decoded text of a file, and the byte ranges that diagnostics point at.

use std::ops::Range;
use std::sync::Arc;

use super::{DiagnosticReport, Problems};

const MAX_FILE_MEBIBYTES: usize = 16;
/// The size of the largest text file that the game reads.
pub const MAX_FILE_BYTES: usize = MAX_FILE_MEBIBYTES * 1024 * 1024;

/// A file's decoded text. Cloning it does not copy the text.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceFile {
    /// The name that diagnostics give the file.
    pub name: String,
    pub text: Arc<str>,
}

impl SourceFile {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.into() }
    }

    /// Decodes UTF-8, or UTF-16 with a byte order mark. A file that is too large, or that is in
    /// another encoding, is an error.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, DiagnosticReport> {
        if bytes.len() > MAX_FILE_BYTES {
            let message = format!("this file is larger than the limit of {MAX_FILE_MEBIBYTES} MiB");
            let help = "use `repeat` and patterns in place of copies";
            return Err(Self::new(name, "").report_error(Span::default(), &message, help));
        }

        // A byte order mark makes `decode` switch from UTF-8 to the encoding that the mark names.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, &text);

        // Malformed bytes decode to the replacement character. UTF-16 without a byte order mark
        // can pass for UTF-8, but is then full of NUL characters.
        let bad_character = if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' };
        let Some(start) = text.find(bad_character) else {
            return Ok(source);
        };
        let span = Span { start, end: start + bad_character.len_utf8() };
        let help = "save it again with the encoding UTF-8";
        Err(source.report_error(span, "this file is not UTF-8 text", help))
    }

    /// Makes a report that holds a single error in this file.
    fn report_error(&self, span: Span, message: &str, help: &str) -> DiagnosticReport {
        let mut problems = Problems::default();
        problems.error(span, message, help);
        problems.into_report(self)
    }
}

/// Finds the line of a [`Span`] without scanning the text each time.
pub struct LineIndex {
    /// The byte offset of each newline.
    line_ends: Vec<usize>,
}

impl LineIndex {
    pub fn new(source: &SourceFile) -> Self {
        Self { line_ends: source.text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    /// Returns the line on which `span` starts, counted from 1.
    pub fn line_of(&self, span: Span) -> usize {
        self.line_ends.partition_point(|&end| end < span.start) + 1
    }
}

/// A range of bytes in a [`SourceFile`]'s text. The default is the empty range at its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start, end: range.end }
    }
}
