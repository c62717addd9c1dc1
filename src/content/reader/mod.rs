//! Reads any of the game's TOML files into its Rust type, reporting every mistake at once.
//!
//! The type's JSON Schema is the one statement of what is allowed. [`conform`] checks the parsed
//! document against it and drops what is wrong, so serde only ever sees a valid document and the
//! checks that follow can still find their own errors.

mod conform;
mod diagnostic;
mod problems;
mod schema;
mod source;

use serde::de::DeserializeOwned;
use toml::de::{DeTable, DeValue, Deserializer};

pub use diagnostic::{Report, Severity, printable};
pub use problems::{Problems, suggest};
pub use schema::schema_of;
pub use source::{MAX_FILE_BYTES, Source, Span};

/// Parses `text` as a `T`. The result has defaults in place of whatever went into `problems`.
pub fn read<T: DeserializeOwned>(text: &str, schema: &serde_json::Value, problems: &mut Problems) -> Option<T> {
    let document = DeTable::parse(text).map_err(|error| syntax_error(text, &error, problems)).ok()?;
    let span = document.span();
    let mut root = toml::Spanned::new(0..0, DeValue::Table(document.into_inner()));
    conform::conform(&mut root, schema, "this file", problems);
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
    source: &Source,
    schema: &serde_json::Value,
    finish: impl FnOnce(T, &mut Problems) -> U,
) -> Result<U, Report> {
    let mut problems = Problems::default();
    let value = read(&source.text, schema, &mut problems).map(|file| finish(file, &mut problems));
    match value {
        Some(value) if !problems.has_errors() => Ok(value),
        _ => Err(problems.into_report(source)),
    }
}

fn syntax_error(text: &str, error: &toml::de::Error, problems: &mut Problems) {
    let span = error.span().unwrap_or(0..0);
    let line_start = text[..text.floor_char_boundary(span.start)].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    problems.error(span.into(), error.message(), syntax_help(line, error.message()));
}

/// The likely fix for a line that is not TOML, from the slips that people make when typing one.
fn syntax_help(line: &str, message: &str) -> &'static str {
    let value = line.split_once('=').map(|(_, value)| value.trim());
    let starts = |test: fn(char) -> bool| value.is_some_and(|value| value.starts_with(test));
    if message.contains("duplicate") {
        "set each key once; start each thing with double brackets, as in [[obstacle]]"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes, as in team = \"ice\""
    } else if line.contains(['\u{a0}', '\u{202f}', '\u{200b}', '\u{feff}']) {
        "this line holds an invisible or non-breaking space; type it again"
    } else if line.contains(['−', '–']) {
        "use a plain hyphen for minus, as in x = -6"
    } else if starts(|c| c.is_alphabetic() || c == '#') {
        "put names and colours in quotes, as in team = \"ice\"; true and false are lower case"
    } else if starts(|c| c.is_ascii_digit() || "+-.".contains(c)) {
        "write a number with a point and no unit or commas, as in 0.5 or 1200"
    } else {
        "each line is `key = value`, a [table], a [[thing]] or a # comment"
    }
}
