//! The editor's edits, with no window.

mod files;
mod properties;
mod things;
mod writing;

use super::session::Selection;
use super::{Draft, Path, Session};
use crate::storage::LevelRef;
use crate::testing::builtin_library;

const TOP: &str = "name = \"Test\"\nlength = 64\n";

/// `obstacle.0.x`
fn path(text: &str) -> Path {
    text.split('.').fold(Path::default(), |path, step| {
        step.parse().map_or_else(|_| path.key(step), |it| path.index(it))
    })
}

fn selection(paths: &[&str]) -> Selection {
    paths.iter().map(|text| path(text)).collect()
}

fn session(text: &str) -> Session {
    Session::new(
        Draft::open(LevelRef::File("level.toml".into()), text.into(), builtin_library()).unwrap(),
    )
}

fn built_in_levels() -> Vec<String> {
    let library = builtin_library();
    library
        .level_ids()
        .iter()
        .map(|id| library.level_source(id).unwrap().text.to_string())
        .collect()
}
