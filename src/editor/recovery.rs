//! Keeps a copy of unsaved edits in the player's folder, so that they survive a crash.
//!
//! Each editor has a copy of its own, so two that edit one level cannot lose each other's work. An
//! editor cannot tell a crashed one's copy from a running one's, and offers both. A running editor
//! whose copy has been taken writes it again.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::content::reader::MAX_FILE_BYTES;
use crate::storage::{
    FileError, exists, files_in, modified_time, read_at_most, remove_file, write_atomically,
};

/// The shortest time between two writes, so that a drag does not write the file on every frame.
const WRITE_INTERVAL_SECONDS: f64 = 0.5;

/// The file that holds a level's unsaved text. It exists only while there are unsaved edits.
pub struct RecoveryFile {
    path: PathBuf,
    /// The text that was last written, or `None` if there is no file.
    contents: Option<Arc<str>>,
    seconds_since_write: f64,
}

impl RecoveryFile {
    /// `stem` is the same for every editor of the level, and `editor_id` is different for each.
    pub fn new(stem: &Path, editor_id: u64) -> Self {
        Self {
            path: stem.with_extension(format!("{editor_id}.toml")),
            contents: None,
            seconds_since_write: WRITE_INTERVAL_SECONDS,
        }
    }

    /// Writes `unsaved_text` if a write is due, or deletes the file if nothing is unsaved.
    /// `elapsed_seconds` is the time since the last call.
    pub fn update(
        &mut self,
        unsaved_text: Option<&Arc<str>>,
        elapsed_seconds: f64,
    ) -> Result<(), FileError> {
        self.seconds_since_write += elapsed_seconds;
        let Some(text) = unsaved_text else {
            self.discard();
            return Ok(());
        };
        if self.seconds_since_write < WRITE_INTERVAL_SECONDS {
            return Ok(());
        }
        self.write_now(text)
    }

    /// Writes `text`, unless the file has it already.
    pub fn write_now(&mut self, text: &Arc<str>) -> Result<(), FileError> {
        self.seconds_since_write = 0.0;
        if self.contents.as_ref() == Some(text) && exists(&self.path) {
            return Ok(());
        }
        write_atomically(&self.path, text.as_bytes())?;
        self.contents = Some(text.clone());
        Ok(())
    }

    /// Deletes the file.
    pub fn discard(&mut self) {
        if self.contents.take().is_some() {
            // A failure is harmless: the editor just offers to restore the edits next time.
            remove_file(&self.path).ok();
        }
    }
}

/// Edits that another editor has left in its recovery file.
pub struct LeftEdits {
    path: PathBuf,
    pub text: Arc<str>,
    /// Whether the level's file has been written since, so that restoring them would undo that.
    pub is_older_than_level: bool,
}

impl LeftEdits {
    /// Returns those that there are for the level at `level_path`, oldest first.
    pub fn find_all(stem: &Path, level_path: &Path) -> Vec<Self> {
        let mut paths = files_in(stem.parent().unwrap_or(stem), "toml");
        paths.retain(|path| path.file_prefix() == stem.file_name());
        paths.sort_by_cached_key(|path| modified_time(path));
        let read = |path: PathBuf| {
            // Edits can take a level past the size limit, and those are worth recovering too.
            let bytes = read_at_most(&path, 2 * MAX_FILE_BYTES).ok()?;
            let is_older_than_level = modified_time(&path) < modified_time(level_path);
            Some(Self { text: String::from_utf8(bytes).ok()?.into(), path, is_older_than_level })
        };
        paths.into_iter().filter_map(read).collect()
    }

    pub fn delete(self) {
        // A failure is harmless: the edits are just offered again next time.
        remove_file(&self.path).ok();
    }
}
