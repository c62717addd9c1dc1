//! The commands for level designers.

mod check;
mod docs;
mod limits;
mod map;
mod reload;
mod schema;

use std::path::PathBuf;

use crate::support::repository_root;

/// The built-in levels' files, and the samples of each version of the format.
fn every_level() -> Vec<PathBuf> {
    let folders = ["levels", "tests/samples/levels"]
        .map(|folder| repository_root().join(folder).read_dir().unwrap());
    let paths = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let levels = paths.filter(|path| {
        path.to_str().is_some_and(|it| it.ends_with(".toml") && !it.ends_with(".scenario.toml"))
    });
    let levels = Vec::from_iter(levels);
    assert!(levels.len() > 1);
    levels
}

/// A name and a line of text that try to be markup, a path and a command to the terminal.
const HOSTILE: &str = r#"
name = "../</title><script>&amp;\u001b[2J\u0000"
length = 16
cue = [{ beat = 1, text = "]]></text><script>\u001b]0;x\u0007\uffff" }]
"#;
