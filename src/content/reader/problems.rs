//! Collects what is wrong with one file.

use std::collections::{BTreeMap, BTreeSet};

use super::diagnostic::{LineLocator, truncate_for_message};
use super::{DiagnosticReport, Severity, SourceFile, Span, suggest_choices};

/// Past this many, further problems are only counted: a generated file can hold millions.
const MAX_PROBLEMS: usize = 1000;

/// Problems in file order. One that a pattern repeats is kept once.
#[derive(Default)]
pub struct Problems {
    found: BTreeMap<(Span, String), (Severity, String)>,
    /// Tables in which a default stands in for something that was wrong.
    patched: BTreeSet<Span>,
    omitted: usize,
    has_errors: bool,
}

impl Problems {
    pub fn error(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.has_errors = true;
        self.add(Severity::Error, span, message.into(), help.into());
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.add(Severity::Warning, span, message.into(), help.into());
    }

    /// Reports that `name` is not a `what`, with the nearest of `choices`.
    pub fn unknown_name<'a>(
        &mut self,
        span: Span,
        what: &str,
        name: &str,
        choices: impl IntoIterator<Item = &'a str>,
    ) {
        let help = if self.is_full() { String::new() } else { suggest_choices(name, choices) };
        self.error(span, format!("unknown {what} `{}`", truncate_for_message(name)), help);
    }

    pub(super) fn mark_patched(&mut self, table: Span) {
        self.patched.insert(table);
    }

    /// Whether a table is as it was written. A check across the keys of any other could misfire.
    pub fn is_intact(&self, table: Span) -> bool {
        !self.patched.contains(&table)
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    pub fn into_report(self, source: &SourceFile) -> DiagnosticReport {
        let mut lines = LineLocator::new(source);
        let diagnostics = self
            .found
            .into_iter()
            .map(|((span, message), (severity, help))| lines.locate(severity, span, message, help))
            .collect();
        DiagnosticReport { diagnostics, omitted: self.omitted }
    }

    pub(super) fn is_full(&self) -> bool {
        self.found.len() >= MAX_PROBLEMS
    }

    fn add(&mut self, severity: Severity, span: Span, message: String, help: String) {
        let key = (span, message);
        if !self.is_full() {
            self.found.entry(key).or_insert((severity, help));
        } else if !self.found.contains_key(&key) {
            self.omitted += 1;
        }
    }
}
