//! The player's own folder.

use std::path::{Path, PathBuf};

use super::{LevelRef, disk};

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    pub fn find() -> Self {
        Self(disk::home())
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    pub fn settings(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn progress(&self) -> PathBuf {
        self.0.join("progress.toml")
    }

    pub fn levels(&self) -> PathBuf {
        self.0.join("levels")
    }

    pub fn replays(&self) -> PathBuf {
        self.0.join("replays")
    }

    pub fn last_replay(&self) -> PathBuf {
        self.replays().join("last.replay")
    }

    pub fn best_replay(&self, level: &LevelRef, difficulty: &str) -> PathBuf {
        let name = match level {
            LevelRef::BuiltIn(id) => file_safe(id),
            LevelRef::Endless(_) if level.is_daily() => "daily".to_owned(),
            LevelRef::Endless(_) => level.name(),
            LevelRef::File(path) => name_for(path),
        };
        self.replays().join(format!("best-{name}-{difficulty}.replay"))
    }

    /// Where the editor keeps a level file's unsaved edits.
    pub fn recovery(&self, level: &Path) -> PathBuf {
        self.0.join("unsaved").join(format!("{}.toml", name_for(level)))
    }

    /// Where `smoke` leaves the replays of failures.
    pub fn failures(&self) -> PathBuf {
        self.replays().join("failures")
    }
}

/// A file is told from others of the same name by its folder. It need not exist yet.
fn name_for(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or(path.to_owned());
    let unwritten = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    let place = path.canonicalize().ok().or_else(unwritten).unwrap_or(absolute.clone());
    let stem = file_safe(&path.file_stem().unwrap_or_default().to_string_lossy());
    format!("{stem}-{:08x}", crc32fast::hash(place.as_os_str().as_encoded_bytes()))
}

/// `text` as part of a file name on any platform.
pub fn file_safe(text: &str) -> String {
    text.chars()
        .take(48)
        .map(|character| if character.is_alphanumeric() { character } else { '-' })
        .collect()
}
