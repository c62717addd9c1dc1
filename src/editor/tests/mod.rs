//! Tests of the editor's model, which need no window, and the helpers that they share.

mod files;
mod hitboxes;
mod objects;
mod paths;
mod random_edits;
mod spans;
mod timing;
mod toml_edits;

use super::session::Selection;
use super::{Draft, EditSession, TomlPath};
use crate::storage::LevelRef;
use crate::testing::builtin_library;

/// The text of a valid level with nothing in it. Tests add their own lines to its end.
const EMPTY_LEVEL: &str = "name = \"Test\"\nlength = 64\n";

/// Parses a path such as `obstacle.0.x`, in which a number is an array index.
fn path(text: &str) -> TomlPath {
    text.split('.').fold(TomlPath::root(), |path, segment| match segment.parse() {
        Ok(index) => path.index(index),
        Err(_) => path.key(segment),
    })
}

fn selection(paths: &[&str]) -> Selection {
    paths.iter().map(|text| path(text)).collect()
}

/// Starts editing `text`, without touching any file.
pub fn open_session(text: &str) -> EditSession {
    let file = LevelRef::File("level.toml".into());
    EditSession::new(Draft::open(file, text.into(), builtin_library()).unwrap())
}

fn built_in_level_texts() -> Vec<String> {
    let library = builtin_library();
    library
        .level_ids()
        .iter()
        .map(|id| library.level_source(id).unwrap().text.to_string())
        .collect()
}
