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
pub trait SavedData: Clone + Default + Serialize + DeserializeOwned + JsonSchema {
    /// Brings a value that was read from a file of format 1 up to date.
    fn upgrade_from_format_1(&mut self);
}

pub struct SaveFile<T> {
    /// The current value. Only changes that are made through [`Self::change`] are saved.
    pub value: T,
    path: PathBuf,
    /// The file that is used instead while the one at `path` cannot be read.
    fallback_path: PathBuf,
    /// Whether the last write failed, so that `value` holds changes that are in no file.
    has_unsaved_changes: bool,
}

impl<T: SavedData> SaveFile<T> {
    /// Loads the value from `path` or its fallback, or else uses the default. Also returns a
    /// message for the player if the file at `path` cannot be used.
    pub fn open(path: PathBuf) -> (Self, Option<String>) {
        let fallback_path = path.with_extension(format!("v{FORMAT_VERSION}.toml"));
        let mut file =
            Self { value: T::default(), path, fallback_path, has_unsaved_changes: false };
        if let Ok((_, Some(value))) = file.read_current() {
            file.value = value;
        }

        let notice = read_value::<T>(&file.path).err().map(|reason| {
            let path = file.path.display();
            let fallback_path = file.fallback_path.display();
            format!("{path} is kept as it is, because {reason}. Changes go to {fallback_path}.")
        });
        (file, notice)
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
    /// a second time, to what the file holds now. After a failed write, the whole of `value` is
    /// written instead, so that the earlier change is saved too.
    pub fn change(&mut self, edit: impl Fn(&mut T)) -> Result<(), String> {
        edit(&mut self.value);
        let had_unsaved_changes = self.has_unsaved_changes;
        self.has_unsaved_changes = true;

        let (path, saved_value) = self.read_current()?;
        let mut saved_value = saved_value.unwrap_or_default();
        edit(&mut saved_value);

        let new_value = if had_unsaved_changes { &self.value } else { &saved_value };
        let text = toml::to_string(new_value).map_err(|error| error.to_string())?;
        write_atomically(path, text.as_bytes()).map_err(|error| error.to_string())?;
        self.has_unsaved_changes = false;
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
