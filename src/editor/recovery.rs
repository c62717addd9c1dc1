//! A copy of unsaved edits in the player's folder, so that they outlive a crash.

use std::path::PathBuf;
use std::sync::Arc;

use crate::content::reader::MAX_FILE_BYTES;
use crate::storage::{FileError, read_at_most, write_atomically};

/// The least time between two copies, so that a drag does not write one in every frame.
const INTERVAL: f64 = 0.5;

pub struct Recovery {
    path: PathBuf,
    kept: Option<Arc<str>>,
    waited: f64,
}

impl Recovery {
    /// With the edits that an earlier editor left at `path`, if any.
    pub fn open(path: PathBuf) -> (Self, Option<Arc<str>>) {
        let bytes = read_at_most(&path, 2 * MAX_FILE_BYTES).ok();
        let kept: Option<Arc<str>> =
            bytes.and_then(|bytes| String::from_utf8(bytes).ok()).map(Arc::from);
        (Self { path, kept: kept.clone(), waited: INTERVAL }, kept)
    }

    /// Keeps the `unsaved` text, or drops the copy if there is none. `seconds` have passed since the last call.
    pub fn keep(&mut self, unsaved: Option<&Arc<str>>, seconds: f64) -> Result<(), FileError> {
        self.waited += seconds;
        match unsaved {
            _ if self.kept.as_ref() == unsaved => Ok(()),
            Some(_) if self.waited < INTERVAL => Ok(()),
            Some(text) => {
                (self.kept, self.waited) = (Some(text.clone()), 0.0);
                write_atomically(&self.path, text.as_bytes())
            }
            None => {
                self.discard();
                Ok(())
            }
        }
    }

    pub fn discard(&mut self) {
        if self.kept.take().is_some() {
            // One that stays is only offered again.
            std::fs::remove_file(&self.path).ok();
        }
    }
}
