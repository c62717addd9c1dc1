//! End-to-end tests of the tools for level designers: the commands `new`, `check`, `map` and
//! `schema`, live reload, and the pages that document them.

mod check;
mod docs;
mod limits;
mod map;
mod reload;
mod schema;

use std::path::PathBuf;

use crate::support::repository_root;

/// Lists the files of the built-in levels, and the sample level for each version of the format.
fn all_level_files() -> Vec<PathBuf> {
    let mut levels = Vec::new();
    for folder in ["levels", "levels/classic", "tests/samples/levels"] {
        for entry in repository_root().join(folder).read_dir().unwrap() {
            let path = entry.unwrap().path();
            let name = path.to_string_lossy();
            if name.ends_with(".toml") && !name.ends_with(".scenario.toml") {
                levels.push(path);
            }
        }
    }
    assert!(levels.len() > 1);
    levels
}

/// A valid level whose name and cue text hold SVG markup, a relative path and terminal escape
/// sequences. Any command that repeats this text must escape it.
const HOSTILE: &str = r#"
name = "../</title><script>&amp;\u001b[2J\u0000"
length = 16
cue = [{ beat = 1, text = "]]></text><script>\u001b]0;x\u0007\uffff" }]
"#;
