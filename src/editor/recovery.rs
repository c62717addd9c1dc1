//! Keeps a copy of unsaved edits in the player's folder, so that they survive a crash.

use std::path::PathBuf;
use std::sync::Arc;

use crate::content::reader::MAX_FILE_BYTES;
use crate::storage::{FileError, read_at_most, remove_file, write_atomically};

/// The shortest time between two writes, so that a drag does not write the file on every frame.
const WRITE_INTERVAL_SECONDS: f64 = 0.5;

/// The file that holds a level's unsaved text. It exists only while there are unsaved edits.
pub struct RecoveryFile {
    path: PathBuf,
    /// The text that the file holds, or `None` if there is no file.
    contents: Option<Arc<str>>,
    seconds_since_write: f64,
}

impl RecoveryFile {
    /// Also returns the unsaved text that an earlier run of the editor left at `path`, if any.
    pub fn open(path: PathBuf) -> (Self, Option<Arc<str>>) {
        // Edits can take a level past the size limit, and those are worth recovering too.
        let bytes = read_at_most(&path, 2 * MAX_FILE_BYTES).ok();
        let contents = bytes.and_then(|bytes| String::from_utf8(bytes).ok()).map(Arc::from);
        let file =
            Self { path, contents: contents.clone(), seconds_since_write: WRITE_INTERVAL_SECONDS };
        (file, contents)
    }

    /// Writes `unsaved_text` if it has changed and a write is due, or deletes the file if nothing
    /// is unsaved. `elapsed_seconds` is the time since the last call.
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
        let is_up_to_date = self.contents.as_ref() == Some(text);
        if is_up_to_date || self.seconds_since_write < WRITE_INTERVAL_SECONDS {
            return Ok(());
        }

        self.contents = Some(text.clone());
        self.seconds_since_write = 0.0;
        write_atomically(&self.path, text.as_bytes())
    }

    /// Deletes the file.
    pub fn discard(&mut self) {
        if self.contents.take().is_some() {
            // A failure is harmless: the editor just offers to restore the edits next time.
            remove_file(&self.path).ok();
        }
    }
}
