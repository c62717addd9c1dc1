//! Reads any of the game's TOML files into its Rust type, reporting every mistake at once.
//!
//! The type's JSON Schema is the one statement of what is allowed. [`conform`] checks the parsed
//! document against it and drops what is wrong, so serde only ever sees a valid document and the
//! checks that follow can still find their own errors.

mod diagnostic;
mod help;
mod problems;
mod schema;
mod source;
mod validate;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue, Deserializer};

pub(super) use diagnostic::truncate_for_message;
pub use diagnostic::{Diagnostic, DiagnosticReport, Severity, sanitize_for_terminal};
pub use help::suggest_choices;
pub use problems::Problems;
pub use schema::schema_of;
pub use source::{MAX_FILE_BYTES, SourceFile, Span};

/// Parses `text` as a `T`. The result has defaults in place of whatever went into `problems`.
pub fn read_lenient<T: DeserializeOwned>(
    text: &str,
    schema: &serde_json::Value,
    problems: &mut Problems,
) -> Option<T> {
    let document =
        DeTable::parse(text).map_err(|error| syntax_error(text, &error, problems)).ok()?;
    let span = document.span();
    let mut root = toml::Spanned::new(0..0, DeValue::Table(document.into_inner()));
    validate::validate(&mut root, schema, problems);
    let DeValue::Table(table) = root.into_inner() else {
        return None;
    };
    T::deserialize(Deserializer::from(toml::Spanned::new(span, table)))
        .map_err(|error| {
            // A type with no defaults fails again over a key that was already reported.
            if !problems.has_errors() {
                syntax_error(text, &error, problems);
            }
        })
        .ok()
}

/// Reads a file that needs no checks beyond its schema and those that `finish` makes.
pub fn read_file<T: DeserializeOwned, U>(
    source: &SourceFile,
    schema: &serde_json::Value,
    finish: impl FnOnce(T, &mut Problems) -> U,
) -> Result<U, DiagnosticReport> {
    let mut problems = Problems::default();
    let value =
        read_lenient(&source.text, schema, &mut problems).map(|file| finish(file, &mut problems));
    match value {
        Some(value) if !problems.has_errors() => Ok(value),
        _ => Err(problems.into_report(source)),
    }
}

fn syntax_error(text: &str, error: &toml::de::Error, problems: &mut Problems) {
    let span = error.span().unwrap_or(0..0);
    let line_start =
        text[..text.floor_char_boundary(span.start)].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    problems.error(span.into(), error.message(), help::syntax_help(line, error.message()));
}
