//! The player's own folder.

use std::path::{Path, PathBuf};

use super::{LevelRef, disk};

#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    pub fn locate() -> Self {
        Self(disk::data_folder())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn settings_file(&self) -> PathBuf {
        self.0.join("settings.toml")
    }

    pub fn progress_file(&self) -> PathBuf {
        self.0.join("progress.toml")
    }

    pub fn levels_folder(&self) -> PathBuf {
        self.0.join("levels")
    }

    pub fn replays_folder(&self) -> PathBuf {
        self.0.join("replays")
    }

    pub fn last_replay_file(&self) -> PathBuf {
        self.replays_folder().join("last.replay")
    }

    pub fn best_replay_file(&self, level: &LevelRef, difficulty: &str) -> PathBuf {
        let name = match level {
            LevelRef::BuiltIn(id) => sanitize_file_name(id),
            LevelRef::Endless(_) if level.is_daily() => "daily".to_owned(),
            LevelRef::Endless(_) => level.name(),
            LevelRef::File(path) => name_for(path),
        };
        self.replays_folder().join(format!("best-{name}-{difficulty}.replay"))
    }

    /// Where the editor keeps a level file's unsaved edits.
    pub fn recovery_file(&self, level: &Path) -> PathBuf {
        self.0.join("unsaved").join(format!("{}.toml", name_for(level)))
    }

    /// Where `smoke` leaves the replays of failures.
    pub fn failures_folder(&self) -> PathBuf {
        self.replays_folder().join("failures")
    }
}

/// A file is told from others of the same name by its folder. It need not exist yet.
fn name_for(path: &Path) -> String {
    let absolute = std::path::absolute(path).unwrap_or(path.to_owned());
    let unwritten = || Some(absolute.parent()?.canonicalize().ok()?.join(absolute.file_name()?));
    let place = path.canonicalize().ok().or_else(unwritten).unwrap_or(absolute.clone());
    let stem = sanitize_file_name(&path.file_stem().unwrap_or_default().to_string_lossy());
    format!("{stem}-{:08x}", crc32fast::hash(place.as_os_str().as_encoded_bytes()))
}

/// `text` as part of a file name on any platform.
pub fn sanitize_file_name(text: &str) -> String {
    text.chars()
        .take(48)
        .map(|character| if character.is_alphanumeric() { character } else { '-' })
        .collect()
}
