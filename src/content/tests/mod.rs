//! Tests of level loading: what each key means, how mistakes are reported, and that no input makes
//! the loader panic.

mod arbitrary_levels;
mod diagnostics;
mod fight;
mod motion;
mod music;
mod properties;
mod ride_changes_no_run;
mod semantics;

use super::reader::{DiagnosticReport, SourceFile};
use super::{Level, load_level};
use crate::testing::{builtin_library, load_level_text};

/// A level that uses every key that format 1 had at its release. The file is never edited, so it
/// shows that old levels keep their meaning.
const FORMAT_1_SAMPLE: &str = include_str!("../../../tests/samples/levels/format-1.toml");

type LoadResult = Result<(Level, DiagnosticReport), DiagnosticReport>;

/// Returns the text of a level with the two required keys, and then `body`, which starts on line 3.
fn level_text_with(body: &str) -> String {
    format!("name = 'Test'\nlength = 64\n{body}")
}

/// Loads [`level_text_with`] the given body, and panics if it has errors.
fn level_with(body: &str) -> Level {
    unwrap_level(load_level_text(&level_text_with(body)))
}

fn load_level_bytes(bytes: &[u8]) -> LoadResult {
    let source = SourceFile::decode("level.toml", bytes)?;
    load_level(&source, &builtin_library())
}

#[track_caller]
fn unwrap_level(result: LoadResult) -> Level {
    match result {
        Ok((level, _warnings)) => level,
        Err(errors) => panic!("{errors}"),
    }
}

/// Returns the errors of a level that failed to load, or the warnings of one that loaded.
fn errors_or_warnings(result: LoadResult) -> DiagnosticReport {
    match result {
        Ok((_level, warnings)) => warnings,
        Err(errors) => errors,
    }
}
