//! Notices when one of a level's own files changes: its music, a model, a theme or a shader.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{FileWatcher, LevelRef, split_at_zip};
use crate::content::Level;

pub struct OwnFileWatcher {
    level: LevelRef,
    /// The files' paths from the level's folder.
    names: BTreeSet<String>,
    watcher: FileWatcher,
}

impl OwnFileWatcher {
    /// Watches the files that `loaded` has read, and those in `names`. These are what the level's
    /// text names, which differ from the others while a mistake in one keeps it from loading.
    pub fn new(level: &LevelRef, loaded: &Level, mut names: BTreeSet<String>) -> Self {
        names.extend(loaded.own_files.iter().map(|(name, _)| name.to_owned()));
        if matches!(level, LevelRef::File(path) if split_at_zip(path).is_some()) {
            names.clear();
        }
        let watcher = FileWatcher::new(paths_of(&names, level));
        Self { level: level.clone(), names, watcher }
    }

    /// Returns true once for each change. `elapsed_seconds` is the time since the previous call.
    pub fn has_changed(&mut self, elapsed_seconds: f64) -> bool {
        self.watcher.has_changed(elapsed_seconds, || paths_of(&self.names, &self.level))
    }
}

fn paths_of(names: &BTreeSet<String>, level: &LevelRef) -> Vec<PathBuf> {
    names.iter().filter_map(|name| level.locate(name)).collect()
}
