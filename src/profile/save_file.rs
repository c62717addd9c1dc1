//! A value that is saved in a versioned TOML file.
//!
//! A file that cannot be read, or that a newer version of the game wrote, is never overwritten.
//! While it is there, changes go to a fallback file beside it, such as `settings.v2.toml`.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::content::reader::{self, DiagnosticReport, MAX_FILE_BYTES, SourceFile};
use crate::storage::{read_at_most, write_atomically};

/// The newest format of the settings and progress files that this build can read.
pub(super) const FORMAT_VERSION: u32 = 2;

/// A value that a [`SaveFile`] can hold.
pub trait SavedData: 'static + Clone + Default + Serialize + DeserializeOwned + JsonSchema {
    /// Brings a value that was read from a file of format 1 up to date.
    fn upgrade_from_format_1(&mut self);
}

/// A change to a saved value. It can be made again, to what another copy of the game has saved.
pub trait Edit<T>: Fn(&mut T) + 'static {}

impl<T, F: Fn(&mut T) + 'static> Edit<T> for F {}

pub struct SaveFile<T> {
    /// The current value. Only changes that are made through [`Self::change`] are saved.
    pub value: T,
    /// What was last read or written. It stands in for a file that has since gone or been damaged.
    last_saved: T,
    path: PathBuf,
    /// The file that is used instead while the one at `path` cannot be read.
    fallback_path: PathBuf,
    /// The changes that are in `value` but in no file, because writing them has failed.
    unsaved_edits: Vec<Box<dyn Edit<T>>>,
}

impl<T: SavedData> SaveFile<T> {
    /// Loads the value from `path` or its fallback, or else uses the default. Also returns a
    /// message for the player if the file at `path` cannot be used.
    pub fn open(path: PathBuf) -> (Self, Option<String>) {
        let fallback_path = path.with_extension(format!("v{FORMAT_VERSION}.toml"));
        let mut file = Self {
            value: T::default(),
            last_saved: T::default(),
            path,
            fallback_path,
            unsaved_edits: Vec::new(),
        };
        file.reload();

        let notice = read_value::<T>(&file.path).err().map(|reason| {
            let path = file.path.display();
            let fallback_path = file.fallback_path.display();
            format!("{path} is kept as it is, because {reason}. Changes go to {fallback_path}.")
        });
        (file, notice)
    }

    /// Takes up what another copy of the game has saved since the file was last read.
    pub fn reload(&mut self) {
        if let Ok((_, Some(saved))) = self.read_current() {
            self.value = self.with_unsaved_edits(saved.clone());
            self.last_saved = saved;
        }
    }

    fn with_unsaved_edits(&self, mut value: T) -> T {
        for edit in &self.unsaved_edits {
            edit(&mut value);
        }
        value
    }

    /// Returns the path that is safe to write, and the value that is saved now, if any. Fails if
    /// neither the file nor its fallback may be overwritten.
    fn read_current(&self) -> Result<(&Path, Option<T>), String> {
        match read_value(&self.path) {
            Ok(Some(value)) => Ok((&self.path, Some(value))),
            // If the player has deleted an unreadable file, what went to the fallback is not lost.
            Ok(None) => Ok((&self.path, self.read_fallback().ok().flatten())),
            Err(_) => {
                let value = self.read_fallback().map_err(|reason| {
                    format!("{} is kept as it is: {reason}", self.fallback_path.display())
                })?;
                Ok((&self.fallback_path, value))
            }
        }
    }

    /// Reads the fallback or, until there is one, the fallback that format 1 had.
    fn read_fallback(&self) -> Result<Option<T>, String> {
        let older = || read_value(&self.path.with_extension("v1.toml")).ok().flatten();
        Ok(read_value(&self.fallback_path)?.or_else(older))
    }

    /// Applies `edit` to [`Self::value`], and saves the change.
    ///
    /// Another copy of the game may have written the file since it was opened, so `edit` is applied
    /// a second time, to what the file holds now. If the write fails, `edit` is kept, and is saved
    /// in the same way with the next change.
    pub fn change(&mut self, edit: impl Edit<T>) -> Result<(), String> {
        edit(&mut self.value);
        self.unsaved_edits.push(Box::new(edit));
        self.flush()
    }

    /// Writes the changes that are in no file yet, if there are any.
    pub fn flush(&mut self) -> Result<(), String> {
        if self.unsaved_edits.is_empty() {
            return Ok(());
        }
        let (path, saved) = self.read_current()?;
        let merged = self.with_unsaved_edits(saved.unwrap_or_else(|| self.last_saved.clone()));
        let text = toml::to_string(&merged).map_err(|error| error.to_string())?;
        write_atomically(path, text.as_bytes()).map_err(|error| error.to_string())?;
        self.unsaved_edits.clear();
        self.last_saved = merged;
        Ok(())
    }
}

/// Reads and validates the file at `path`. Returns `None` if there is no such file. An error is a
/// clause that can follow "because".
fn read_value<T: SavedData>(path: &Path) -> Result<Option<T>, String> {
    let bytes = match read_at_most(path, MAX_FILE_BYTES) {
        Ok(bytes) => bytes,
        Err(error) if error.cause.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(format!("it cannot be read ({})", error.cause.kind())),
    };
    let source = SourceFile::decode("", &bytes).map_err(describe_first_error)?;
    let format = stated_format(&source.text).unwrap_or(1.0);
    if format > FORMAT_VERSION.into() {
        return Err("it is from a newer version of the game".to_owned());
    }
    let schema = reader::schema_of::<T>(&serde_json::Value::Null);
    let mut value: T =
        reader::read_file(&source, &schema, |value, _| value).map_err(describe_first_error)?;
    if format == 1.0 {
        value.upgrade_from_format_1();
    }
    Ok(Some(value))
}

/// Looks only at the `format` key, because a newer file may have keys that this build rejects.
fn stated_format(text: &str) -> Option<f64> {
    #[derive(Deserialize)]
    struct FormatKey {
        format: f64,
    }
    toml::from_str(text).ok().map(|FormatKey { format }| format)
}

fn describe_first_error(report: DiagnosticReport) -> String {
    let first_error =
        report.errors().next().map(|error| format!("line {}: {}", error.line, error.message));
    format!("it cannot be read ({})", first_error.unwrap_or_default())
}
