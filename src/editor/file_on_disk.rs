//! Reads and saves the level's file, keeps its encoding, and notices when other programs change it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::content::reader::{MAX_FILE_BYTES, SourceFile};
use crate::storage::{FileError, FileWatcher, LoadError, exists, read_at_most, write_atomically};

/// The text that a new level starts with.
pub const NEW_LEVEL_TEXT: &str = r#"format = 2
name = "My Level"
bpm = 120
speed = 48
length = 60
theme = "sunset"

[[scenery]]
beat = 0
model = "palm"
x = 19
both_sides = true
repeat = { count = 34, every = 2 }
"#;

/// The file on disk that is being edited.
pub struct FileOnDisk {
    path: PathBuf,
    /// The bytes that the editor last saw in the file, or `None` if the file did not exist.
    last_seen_bytes: Option<Vec<u8>>,
    /// The text that counts as saved. It is `None` after an external change has been ignored,
    /// because then no version in the editor is known to match the file.
    saved_text: Option<Arc<str>>,
    /// Whether the file was missing at the last look, though it had been there before.
    is_deleted: bool,
    /// The encoding that the file's byte order mark names, if it has one.
    bom_encoding: Option<&'static Encoding>,
    watcher: FileWatcher,
}

#[derive(Debug, PartialEq)]
pub enum SaveOutcome {
    Saved,
    /// Nothing was written, because another program has put these bytes in the file.
    Conflict(Vec<u8>),
}

impl FileOnDisk {
    /// Returns the file with its text, which is `text_if_missing` if the file does not exist.
    /// Such a file is not created until it is saved.
    pub fn open(path: &Path, text_if_missing: &str) -> Result<(Self, Arc<str>), LoadError> {
        let mut file_on_disk = Self {
            path: path.to_owned(),
            last_seen_bytes: None,
            saved_text: None,
            is_deleted: false,
            bom_encoding: None,
            watcher: FileWatcher::new(vec![path.to_owned()]),
        };
        let text = match file_on_disk.read()? {
            Some(bytes) => file_on_disk.load_bytes(bytes)?,
            None => file_on_disk.saved_text.insert(text_if_missing.into()).clone(),
        };
        Ok((file_on_disk, text))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.last_seen_bytes.is_some()
    }

    /// Whether the file has been deleted, so that even an unedited text is only in the editor.
    pub fn is_deleted(&self) -> bool {
        self.is_deleted
    }

    /// Looks at once whether the file is still there. Polling takes a moment to notice.
    pub fn check_for_deletion(&mut self) {
        self.is_deleted = self.exists() && !exists(&self.path);
    }

    /// Whether `text` is what was last loaded or saved.
    pub fn is_saved(&self, text: &Arc<str>) -> bool {
        self.saved_text.as_ref() == Some(text)
    }

    /// Returns the file's bytes if another program has just changed them. `elapsed_seconds` is the
    /// time since the last call.
    pub fn poll_external_change(&mut self, elapsed_seconds: f64) -> Option<Vec<u8>> {
        if !self.watcher.has_changed(elapsed_seconds, || vec![self.path.clone()]) {
            return None;
        }
        self.check_for_deletion();
        self.read_if_changed().ok().flatten()
    }

    /// Accepts `bytes` as the file's saved contents, and returns them as text.
    pub fn load_bytes(&mut self, bytes: Vec<u8>) -> Result<Arc<str>, LoadError> {
        let text = SourceFile::decode(&self.path.display().to_string(), &bytes)?.text;
        self.bom_encoding = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        self.last_seen_bytes = Some(bytes);
        self.saved_text = Some(text.clone());
        Ok(text)
    }

    /// Allows the next save to overwrite `bytes`, which another program has put in the file.
    pub fn ignore_external_change(&mut self, bytes: Vec<u8>) {
        self.last_seen_bytes = Some(bytes);
        self.saved_text = None;
    }

    /// Writes `text` to the file, unless that would overwrite a change that has not been seen.
    pub fn save(&mut self, text: &Arc<str>) -> Result<SaveOutcome, FileError> {
        if let Some(bytes) = self.read_if_changed()? {
            return Ok(SaveOutcome::Conflict(bytes));
        }
        let bytes = self.encode(text);
        write_atomically(&self.path, &bytes)?;
        self.is_deleted = false;
        self.last_seen_bytes = Some(bytes);
        self.saved_text = Some(text.clone());
        Ok(SaveOutcome::Saved)
    }

    /// Returns the file's bytes if they differ from those last seen. A missing file counts as
    /// unchanged, because some text editors delete a file before they write it again.
    fn read_if_changed(&self) -> Result<Option<Vec<u8>>, FileError> {
        Ok(self.read()?.filter(|bytes| Some(bytes) != self.last_seen_bytes.as_ref()))
    }

    /// Returns `None` if the file does not exist.
    fn read(&self) -> Result<Option<Vec<u8>>, FileError> {
        match read_at_most(&self.path, MAX_FILE_BYTES) {
            Err(error) if error.cause.kind() == std::io::ErrorKind::NotFound => Ok(None),
            result => result.map(Some),
        }
    }

    /// Encodes `text` as the file was encoded. encoding_rs reads UTF-16 but does not write it.
    fn encode(&self, text: &str) -> Vec<u8> {
        let Some(encoding) = self.bom_encoding else { return text.into() };
        let text_with_bom = format!("\u{feff}{text}");
        if encoding == UTF_16LE {
            text_with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if encoding == UTF_16BE {
            text_with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text_with_bom.into()
        }
    }
}
