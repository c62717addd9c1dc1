//! Problems with their file, line and column, for people and for editors.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Origin, Renderer, Snippet};
use serde::Serialize;

use super::{SourceFile, Span};

/// Bytes of a long line that are shown on each side of the problem.
const CONTEXT: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The line itself, or the part around the problem if it is long.
    pub source_line: String,
    pub message: String,
    pub help: String,
    /// The bytes of `source_line` to underline.
    #[serde(skip)]
    marked: Span,
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let Span { start, end } = self.marked;
        let line = &self.source_line;
        let (before, marked) =
            (sanitize_for_terminal(&line[..start]), sanitize_for_terminal(&line[start..end]));
        let underline = before.len()..before.len() + marked.len();
        let snippet = Snippet::source(before + &marked + &sanitize_for_terminal(&line[end..]))
            .line_start(self.line)
            .annotation(AnnotationKind::Primary.span(underline));
        let origin = Origin::path(sanitize_for_terminal(&self.file))
            .line(self.line)
            .char_column(self.column);
        let report = level
            .primary_title(sanitize_for_terminal(&self.message))
            .element(origin)
            .element(snippet)
            .element(Level::HELP.message(sanitize_for_terminal(&self.help)));
        // The renderer would count columns in a shortened line, so the place is given apart from the
        // snippet. That leaves a line for the snippet's own, empty, place.
        let rendered = Renderer::plain().render(&[report]);
        out.write_str(
            &Vec::from_iter(rendered.lines().filter(|line| line.trim() != ":::")).join("\n"),
        )
    }
}

/// Everything found in a file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct DiagnosticReport {
    pub diagnostics: Vec<Diagnostic>,
    /// How many more there were.
    pub omitted: usize,
}

impl DiagnosticReport {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.severity == Severity::Error)
    }

    /// Joins the reports of several steps, with each problem once.
    pub fn merge_results(steps: impl IntoIterator<Item = Result<(), Self>>) -> Result<(), Self> {
        let mut all = Self::default();
        for report in steps.into_iter().filter_map(Result::err) {
            all.omitted += report.omitted;
            for diagnostic in report.diagnostics {
                if !all.diagnostics.contains(&diagnostic) {
                    all.diagnostics.push(diagnostic);
                }
            }
        }
        if all.diagnostics.is_empty() { Ok(()) } else { Err(all) }
    }
}

impl fmt::Display for DiagnosticReport {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut blocks: Vec<String> = self.diagnostics.iter().map(ToString::to_string).collect();
        if self.omitted > 0 {
            blocks.push(format!("… and {} more", self.omitted));
        }
        out.write_str(&blocks.join("\n\n"))
    }
}

/// Finds lines and columns for spans given in file order, reading the file once.
pub(super) struct LineLocator<'a> {
    source: &'a SourceFile,
    offset: usize,
    line: usize,
    line_start: usize,
    column: usize,
}

impl<'a> LineLocator<'a> {
    pub fn new(source: &'a SourceFile) -> Self {
        Self { source, offset: 0, line: 1, line_start: 0, column: 1 }
    }

    pub fn locate(
        &mut self,
        severity: Severity,
        span: Span,
        message: String,
        help: String,
    ) -> Diagnostic {
        let text = &*self.source.text;
        let start = text.floor_char_boundary(span.start);
        for (index, character) in text[self.offset..start].char_indices() {
            self.column += 1;
            if character == '\n' {
                (self.line, self.column) = (self.line + 1, 1);
                self.line_start = self.offset + index + 1;
            }
        }
        self.offset = start;

        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT)).max(self.line_start);
        let rest = &text[start..text.floor_char_boundary(start + CONTEXT)];
        let to = start + rest.find(['\r', '\n']).unwrap_or(rest.len());
        let end = text.floor_char_boundary(span.end).clamp(start, to);
        Diagnostic {
            severity,
            file: self.source.name.clone(),
            line: self.line,
            column: self.column,
            source_line: text[from..to].to_owned(),
            message,
            help,
            marked: (start - from..end - from).into(),
        }
    }
}

/// `text` with nothing in it that a terminal would act on.
pub fn sanitize_for_terminal(text: &str) -> String {
    text.chars()
        .map(|character| match character {
            '\t' => ' ',
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => {
                '\u{fffd}'
            }
            _ if character.is_control() => '\u{fffd}',
            _ => character,
        })
        .collect()
}

/// The start of `text`, short enough to quote in a message.
pub fn truncate_for_message(text: &str) -> String {
    match text.char_indices().nth(48) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
