//! The level's file: its encoding, what it last held, and whether anything else has changed it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::content::reader::{MAX_FILE_BYTES, SourceFile};
use crate::storage::{FileError, FileWatcher, LoadError, read_at_most, write_atomically};

/// What a file that does not exist yet starts as.
pub const NEW_LEVEL_TEXT: &str = r#"format = 1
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

pub struct Document {
    path: PathBuf,
    /// The file's bytes when they were last read, written or passed over; none if there was no file.
    known: Option<Vec<u8>>,
    /// The text that needs no saving, if any does not.
    clean: Option<Arc<str>>,
    /// The encoding that the file's byte order mark names.
    marked: Option<&'static Encoding>,
    watch: FileWatcher,
}

#[derive(Debug, PartialEq)]
pub enum Saved {
    Yes,
    /// Nothing was written, because the file now holds these bytes, which the designer has not seen.
    ChangedOutside(Vec<u8>),
}

impl Document {
    /// With its text, which is `if_missing` where there is no such file. Nothing is written yet.
    pub fn open(path: &Path, if_missing: &str) -> Result<(Self, Arc<str>), LoadError> {
        let watch = FileWatcher::new(vec![path.to_owned()]);
        let mut document =
            Self { path: path.to_owned(), known: None, clean: None, marked: None, watch };
        let text = match document.read()? {
            Some(bytes) => document.take_up(bytes)?,
            None => document.clean.insert(if_missing.into()).clone(),
        };
        Ok((document, text))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn exists(&self) -> bool {
        self.known.is_some()
    }

    pub fn holds(&self, text: &Arc<str>) -> bool {
        self.clean.as_ref() == Some(text)
    }

    /// The file's bytes, if something else has just changed them. `seconds` have passed since the last call.
    pub fn outside_change(&mut self, seconds: f64) -> Option<Vec<u8>> {
        let has_changed = self.watch.has_changed(seconds, || vec![self.path.clone()]);
        has_changed.then(|| self.unseen_bytes().ok()?)?
    }

    /// Takes the file's new bytes as the truth, and gives their text.
    pub fn take_up(&mut self, bytes: Vec<u8>) -> Result<Arc<str>, LoadError> {
        let text = SourceFile::decode(&self.path.display().to_string(), &bytes)?.text;
        self.marked = Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        (self.known, self.clean) = (Some(bytes), Some(text.clone()));
        Ok(text)
    }

    /// Lets the next save write over these bytes.
    pub fn pass_over(&mut self, bytes: Vec<u8>) {
        (self.known, self.clean) = (Some(bytes), None);
    }

    pub fn save(&mut self, text: &Arc<str>) -> Result<Saved, FileError> {
        if let Some(bytes) = self.unseen_bytes()? {
            return Ok(Saved::ChangedOutside(bytes));
        }
        let bytes = self.encode(text);
        write_atomically(&self.path, &bytes)?;
        (self.known, self.clean) = (Some(bytes), Some(text.clone()));
        Ok(Saved::Yes)
    }

    /// A file that is gone counts as unchanged: some editors delete before they write.
    fn unseen_bytes(&self) -> Result<Option<Vec<u8>>, FileError> {
        Ok(self.read()?.filter(|bytes| Some(bytes) != self.known.as_ref()))
    }

    fn read(&self) -> Result<Option<Vec<u8>>, FileError> {
        match read_at_most(&self.path, MAX_FILE_BYTES) {
            Err(error) if error.cause.kind() == std::io::ErrorKind::NotFound => Ok(None),
            read => read.map(Some),
        }
    }

    /// encoding_rs reads UTF-16, but does not write it.
    fn encode(&self, text: &str) -> Vec<u8> {
        let Some(encoding) = self.marked else { return text.into() };
        let text = format!("\u{feff}{text}");
        match encoding {
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }
}
