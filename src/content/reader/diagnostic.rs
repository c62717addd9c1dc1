//! Errors and warnings with their file, line and column, ready to print or to serialise as JSON.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::{SourceFile, Span};

/// How much of a long line is shown on each side of the start of a problem.
const CONTEXT_BYTES: usize = 100;
/// How much of a name from a file is quoted in a message.
const MAX_QUOTED_CHARS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file can be used, but probably does not do what its author meant.
    Warning,
}

/// One problem in a file. It displays in the style of a compiler error.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    /// The line number, counted from 1.
    pub line: usize,
    /// The column number, counted in characters from 1.
    pub column: usize,
    /// The text of the line, or the part of it around the problem if the line is long.
    pub source_line: String,
    /// What is wrong.
    pub message: String,
    /// How to fix it.
    pub help: String,
    /// The bytes of `source_line` to underline.
    #[serde(skip)]
    underline: Span,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };

        // Sanitising can change the length of text, so the underline is measured again after it.
        let Span { start, end } = self.underline;
        let before = sanitize_for_terminal(&self.source_line[..start]);
        let underlined = sanitize_for_terminal(&self.source_line[start..end]);
        let after = sanitize_for_terminal(&self.source_line[end..]);
        let underline = before.len()..before.len() + underlined.len();
        let snippet = Snippet::source(before + &underlined + &after)
            .line_start(self.line)
            .annotation(AnnotationKind::Primary.span(underline));

        // The location is a separate element. If the snippet carried it, the renderer would count
        // the column in `source_line`, which may be only part of the real line.
        let origin = Origin::path(sanitize_for_terminal(&self.file))
            .line(self.line)
            .char_column(self.column);
        let group = level
            .primary_title(sanitize_for_terminal(&self.message))
            .element(origin)
            .element(snippet)
            .element(Level::HELP.message(sanitize_for_terminal(&self.help)));
        let rendered = Renderer::plain().render(&[group]);

        // The renderer prints a bare `:::` where the snippet's own location would have been.
        let lines: Vec<&str> = rendered.lines().filter(|line| line.trim() != ":::").collect();
        f.write_str(&lines.join("\n"))
    }
}

/// The errors and warnings that were found in one or more files.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiagnosticReport {
    pub diagnostics: Vec<Diagnostic>,
    /// The number of further problems that were counted but not kept, because there were so many.
    pub omitted: usize,
}

impl DiagnosticReport {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Combines the results of several checks into one, dropping duplicate diagnostics.
    pub fn merge_results(results: impl IntoIterator<Item = Result<(), Self>>) -> Result<(), Self> {
        let mut merged = Self::default();
        for report in results.into_iter().filter_map(Result::err) {
            merged.omitted += report.omitted;
            for diagnostic in report.diagnostics {
                if !merged.diagnostics.contains(&diagnostic) {
                    merged.diagnostics.push(diagnostic);
                }
            }
        }
        if merged.diagnostics.is_empty() { Ok(()) } else { Err(merged) }
    }
}

impl fmt::Display for DiagnosticReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut blocks: Vec<String> = self.diagnostics.iter().map(ToString::to_string).collect();
        if self.omitted > 0 {
            blocks.push(format!("… and {} more", self.omitted));
        }
        f.write_str(&blocks.join("\n\n"))
    }
}

/// Converts byte offsets to lines and columns.
///
/// It is a cursor that only moves forwards, so that the file is scanned once however many problems
/// it has. Spans must therefore be given in file order.
pub(super) struct LineLocator<'a> {
    source: &'a SourceFile,
    /// The cursor's position, in bytes.
    offset: usize,
    /// The byte offset at which the cursor's line starts.
    line_start: usize,
    line: usize,
    column: usize,
}

impl<'a> LineLocator<'a> {
    pub fn new(source: &'a SourceFile) -> Self {
        Self { source, offset: 0, line_start: 0, line: 1, column: 1 }
    }

    /// Moves the cursor to `span`, and makes the diagnostic for a problem there.
    pub fn diagnostic(
        &mut self,
        severity: Severity,
        span: Span,
        message: String,
        help: String,
    ) -> Diagnostic {
        let text: &str = &self.source.text;
        let start = text.floor_char_boundary(span.start);
        self.advance_to(start);

        // The excerpt stays within the line, and within `CONTEXT_BYTES` of the problem's start.
        let excerpt_start =
            text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES)).max(self.line_start);
        let following = &text[start..text.floor_char_boundary(start + CONTEXT_BYTES)];
        let excerpt_end = start + following.find(['\r', '\n']).unwrap_or(following.len());
        let end = text.floor_char_boundary(span.end).clamp(start, excerpt_end);

        Diagnostic {
            severity,
            file: self.source.name.clone(),
            line: self.line,
            column: self.column,
            source_line: text[excerpt_start..excerpt_end].to_owned(),
            message,
            help,
            underline: Span { start: start - excerpt_start, end: end - excerpt_start },
        }
    }

    fn advance_to(&mut self, offset: usize) {
        for (index, character) in self.source.text[self.offset..offset].char_indices() {
            if character == '\n' {
                self.line += 1;
                self.column = 1;
                self.line_start = self.offset + index + 1;
            } else {
                self.column += 1;
            }
        }
        self.offset = offset;
    }
}

/// Replaces the characters that a terminal would act on, so that untrusted text is safe to print.
pub fn sanitize_for_terminal(text: &str) -> String {
    let sanitize = |character: char| {
        let is_bidi_control =
            matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let is_noncharacter = matches!(character, '\u{fffe}' | '\u{ffff}');
        if character == '\t' {
            ' '
        } else if character.is_control() || is_bidi_control || is_noncharacter {
            char::REPLACEMENT_CHARACTER
        } else {
            character
        }
    };
    text.chars().map(sanitize).collect()
}

/// Shortens long text with an ellipsis, so that it can be quoted in a message.
pub fn truncate_for_message(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
