//! A file's text, and places in it.

use std::ops::Range;
use std::sync::Arc;

use super::{DiagnosticReport, Problems};

/// The largest file that is read.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// A decoded file and the name to report it under.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceFile {
    pub name: String,
    pub text: Arc<str>,
}

impl SourceFile {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.into() }
    }

    /// Decodes UTF-8, or UTF-16 with a byte order mark.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, DiagnosticReport> {
        let mut problems = Problems::default();
        if bytes.len() > MAX_FILE_BYTES {
            problems.error(
                Span::default(),
                "this file is larger than the limit of 16 MiB",
                "use `repeat` and patterns in place of copies",
            );
            return Err(problems.into_report(&Self::new(name, "")));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, &text);
        let unreadable = if malformed { '\u{fffd}' } else { '\0' };
        let Some(start) = text.find(unreadable) else {
            return Ok(source);
        };
        problems.error(
            (start..start + unreadable.len_utf8()).into(),
            "this file is not UTF-8 text",
            "save it again with the encoding UTF-8",
        );
        Err(problems.into_report(&source))
    }
}

/// A range of bytes in a [`Source`].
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
