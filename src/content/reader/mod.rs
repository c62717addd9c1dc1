//! Reads any of the game's TOML files into its Rust type, and reports all of its mistakes at once.
//!
//! The JSON Schema generated from the type is the only statement of what a file may contain.
//! [`validate`] checks the parsed document against that schema and removes whatever is invalid.
//! Serde, which would stop at the first mistake, therefore sees only valid values and fills the
//! gaps with defaults. Later checks can then go on to find further mistakes.

mod diagnostic;
mod help;
mod numbers;
mod problems;
mod schema;
mod source;
mod syntax_help;
mod validate;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, Deserializer};

pub(super) use diagnostic::truncate_for_message;
pub use diagnostic::{Diagnostic, DiagnosticReport, Severity, sanitize_for_terminal};
pub use help::suggest_choices;
pub(super) use help::{describe_expected, nearest_choice};
pub use numbers::format_thousands;
pub use problems::Problems;
pub use schema::{NO_LOOK, schema_of};
pub use source::{LineIndex, MAX_FILE_BYTES, SourceFile, Span};

/// Parses `text` as a `T`, adding each mistake to `problems` and using a default in its place.
///
/// Returns `None` if the text is not TOML, or if `T` has no default for a value that it lacks.
pub fn read_lenient<T: DeserializeOwned>(
    text: &str,
    schema: &serde_json::Value,
    problems: &mut Problems,
) -> Option<T> {
    let document = match DeTable::parse(text) {
        Ok(document) => document,
        Err(error) => {
            report_toml_error(text, &error, problems);
            return None;
        }
    };

    let document_span = document.span();
    let mut root = DeValue::Table(document.into_inner());
    validate::validate(&mut root, schema, problems);
    let DeValue::Table(table) = root else {
        return None;
    };

    match T::deserialize(Deserializer::from(Spanned::new(document_span, table))) {
        Ok(value) => Some(value),
        Err(error) => {
            // A type without defaults fails here over a key that validation has already reported.
            if !problems.has_errors() {
                report_toml_error(text, &error, problems);
            }
            None
        }
    }
}

/// Reads `source` as a `T` and passes it to `convert`, which may report further problems.
///
/// Returns what `convert` made if there were no errors, and otherwise all of the diagnostics.
pub fn read_file<T: DeserializeOwned, U>(
    source: &SourceFile,
    schema: &serde_json::Value,
    convert: impl FnOnce(T, &mut Problems) -> U,
) -> Result<U, DiagnosticReport> {
    let mut problems = Problems::default();
    let file = read_lenient(&source.text, schema, &mut problems);
    match file.map(|file| convert(file, &mut problems)) {
        Some(value) if !problems.has_errors() => Ok(value),
        _ => Err(problems.into_report(source)),
    }
}

/// Reports an error from the `toml` crate, with a guess at the fix based on the offending line.
fn report_toml_error(text: &str, error: &toml::de::Error, problems: &mut Problems) {
    let span = error.span().unwrap_or(0..0);
    let text_before = &text[..text.floor_char_boundary(span.start)];
    let line_start = text_before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    problems.error(span.into(), error.message(), syntax_help::guess_fix(line, error.message()));
}
