//! Replaces ranges of a text, and keeps to the line endings that the text already uses.

use std::ops::Range;

/// A range of bytes, and the text to put in its place.
pub struct Splice {
    pub range: Range<usize>,
    /// Its line endings are LF. They are converted to the file's own when the splice is applied.
    replacement: String,
}

impl Splice {
    pub fn replace(range: Range<usize>, replacement: String) -> Self {
        Self { range, replacement }
    }

    pub fn insert(offset: usize, text: String) -> Self {
        Self::replace(offset..offset, text)
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, String::new())
    }
}

/// Applies splices whose ranges all refer to the original `text`. The ranges may overlap.
pub fn apply_splices(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| splice.range.start);

    let mut result = String::with_capacity(text.len());
    let mut consumed = 0;
    for Splice { range, replacement } in splices {
        result += &text[consumed.min(range.start)..range.start];
        if replacement.contains('\n') {
            result += &replacement.replace('\n', line_ending_near(text, range.start));
        } else {
            result += &replacement;
        }
        consumed = consumed.max(range.end);
    }
    result + &text[consumed..]
}

/// The line ending that follows `offset`, or else the last in the text. A file may mix LF and CRLF,
/// so each new line copies its neighbour.
fn line_ending_near(text: &str, offset: usize) -> &'static str {
    let next_newline = text[offset..].find('\n').map(|length| offset + length);
    match next_newline.or_else(|| text.rfind('\n')) {
        Some(newline) if text[..newline].ends_with('\r') => "\r\n",
        _ => "\n",
    }
}
