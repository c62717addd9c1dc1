//! Collects the errors and warnings that are found while one file is read.

use std::collections::{BTreeMap, BTreeSet};

use super::diagnostic::{LineLocator, truncate_for_message};
use super::{Diagnostic, DiagnosticReport, Severity, SourceFile, Span, suggest_choices};

/// Problems past this number are only counted, because a generated file can hold millions.
const MAX_PROBLEMS: usize = 1000;

/// The errors and warnings found so far in one file.
///
/// Each has a `message` that says what is wrong, and a `help` that says how to fix it.
#[derive(Default)]
pub struct Problems {
    found: BTreeMap<ProblemKey, ProblemDetail>,
    /// The problems in other files that this one names, such as a level's own theme.
    in_other_files: Vec<Diagnostic>,
    /// The tables in which a default stands in for a missing or invalid key.
    patched_tables: BTreeSet<Span>,
    /// The number of problems that were dropped after [`MAX_PROBLEMS`] was reached.
    omitted: usize,
    has_errors: bool,
}

/// A problem's identity. It sorts problems into file order, and makes sure that a mistake in a
/// pattern is listed once, however often the pattern is placed.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ProblemKey {
    span: Span,
    message: String,
}

struct ProblemDetail {
    severity: Severity,
    help: String,
}

impl Problems {
    pub fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.has_errors = true;
        self.add(Severity::Error, span, message.into(), help.into());
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.add(Severity::Warning, span, message.into(), help.into());
    }

    /// Reports an error such as "unknown theme `sunst`", where `noun` is "theme". The help lists
    /// the `choices` and suggests the closest.
    pub fn unknown_name<'a>(
        &mut self,
        span: Span,
        noun: &str,
        name: &str,
        choices: impl IntoIterator<Item = &'a str>,
    ) {
        // Finding a suggestion is slow, and is wasted on a problem that will only be counted.
        let help = if self.is_full() { String::new() } else { suggest_choices(name, choices) };
        self.error(span, format!("unknown {noun} `{}`", truncate_for_message(name)), help);
    }

    /// Adds the problems of a file that this one names. They are listed after this one's own.
    pub fn add_from_other_file(&mut self, report: DiagnosticReport) {
        self.has_errors |= report.errors().next().is_some();
        self.in_other_files.extend(report.diagnostics);
        self.omitted += report.omitted;
    }

    /// Records that a default stands in for one of a table's keys. See [`Self::is_intact`].
    pub(super) fn mark_patched(&mut self, table: Span) {
        self.patched_tables.insert(table);
    }

    /// Returns whether none of a table's keys was missing or removed by validation.
    ///
    /// A check that compares several keys should skip any other table. It would be comparing
    /// defaults that the author never wrote, and could report a mistake that is not there.
    pub fn is_intact(&self, table: Span) -> bool {
        !self.patched_tables.contains(&table)
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    /// Turns the problems into diagnostics with line and column numbers, in file order.
    pub fn into_report(self, source: &SourceFile) -> DiagnosticReport {
        let mut locator = LineLocator::new(source);
        let mut diagnostics = Vec::new();
        for (key, detail) in self.found {
            diagnostics.push(locator.diagnostic(
                detail.severity,
                key.span,
                key.message,
                detail.help,
            ));
        }
        diagnostics.extend(self.in_other_files);
        DiagnosticReport { diagnostics, omitted: self.omitted }
    }

    /// Returns whether further problems will only be counted.
    pub(super) fn is_full(&self) -> bool {
        self.found.len() >= MAX_PROBLEMS
    }

    fn add(&mut self, severity: Severity, span: Span, message: String, help: String) {
        let key = ProblemKey { span, message };
        if self.found.contains_key(&key) {
            return;
        }
        if self.is_full() {
            self.omitted += 1;
        } else {
            self.found.insert(key, ProblemDetail { severity, help });
        }
    }
}
