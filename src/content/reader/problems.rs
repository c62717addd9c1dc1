//! Collects what is wrong with one file.

use std::collections::BTreeMap;

use super::diagnostic::{Lines, clip};
use super::{Report, Severity, Source, Span};

/// Past this many, further problems are only counted: a generated file can hold millions.
const MAX_PROBLEMS: usize = 1000;
const MAX_CHOICES_LISTED: usize = 40;

/// Problems in file order. One that a pattern repeats is kept once.
#[derive(Default)]
pub struct Problems {
    found: BTreeMap<(Span, String), (Severity, String)>,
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
    pub fn unknown<'a>(&mut self, span: Span, what: &str, name: &str, choices: impl IntoIterator<Item = &'a str>) {
        let help = if self.is_full() { String::new() } else { suggest(name, choices) };
        self.error(span, format!("unknown {what} `{}`", clip(name)), help);
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    pub fn into_report(self, source: &Source) -> Report {
        let mut lines = Lines::new(source);
        let diagnostics = self
            .found
            .into_iter()
            .map(|((span, message), (severity, help))| lines.locate(severity, span, message, help))
            .collect();
        Report { diagnostics, omitted: self.omitted }
    }

    fn is_full(&self) -> bool {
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

/// What to write in place of `name`: the nearest choice if one is near, and the list of them.
pub fn suggest<'a>(name: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let name = clip(name).to_lowercase();
    // Comparing costs time for every problem, and a file can define any number of names.
    let choices: Vec<String> = choices.into_iter().take(256).map(clip).collect();
    let nearest = choices
        .iter()
        .map(|choice| {
            let contains = name.len() > 2 && choice.contains(&name);
            let edits = strsim::osa_distance(&name, choice);
            (if contains { edits.min(2) } else { edits }, choice)
        })
        .min()
        .filter(|(edits, _)| *edits <= (name.len() / 3).max(2) && *edits < name.len());
    let mut list = choices[..choices.len().min(MAX_CHOICES_LISTED)].join(", ");
    if choices.len() > MAX_CHOICES_LISTED {
        list.push_str(", …");
    }
    match nearest {
        Some((_, choice)) => format!("did you mean `{choice}`? The choices are: {list}"),
        None if choices.is_empty() => "none is defined".to_owned(),
        None => format!("the choices are: {list}"),
    }
}
