//! A versioned TOML file that the game writes, and that is never overwritten unless it was understood.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::content::reader::{self, DiagnosticReport, MAX_FILE_BYTES, SourceFile};
use crate::storage::{read_at_most, write_atomically};

/// The newest version of the settings' and the progress's formats.
pub(super) const FORMAT_VERSION: u32 = 1;

pub struct SaveFile<T> {
    /// The file, and the spare that stands in while it cannot be used.
    paths: [PathBuf; 2],
    pub value: T,
    /// The last write failed, so `value` holds changes that no file does.
    is_unsaved: bool,
}

impl<T: Clone + Default + Serialize + DeserializeOwned + JsonSchema> SaveFile<T> {
    /// With what the player should be told, if anything.
    pub fn open(path: PathBuf) -> (Self, Option<String>) {
        let spare = path.with_extension(format!("v{FORMAT_VERSION}.toml"));
        let mut kept = Self { paths: [path, spare], value: T::default(), is_unsaved: false };
        kept.value = kept.stored().ok().and_then(|(_, value)| value).unwrap_or_default();
        let [path, spare] = kept.paths.each_ref().map(|path| path.display());
        let notice = read::<T>(&kept.paths[0]).err();
        let notice = notice
            .map(|why| format!("{path} is kept as it is, because {why}. Changes go to {spare}."));
        (kept, notice)
    }

    /// The file to write, and what it holds now.
    fn stored(&self) -> Result<(&Path, Option<T>), String> {
        let [path, spare] = &self.paths;
        match read(path) {
            Ok(None) => Ok((path, read(spare).ok().flatten())),
            Ok(value) => Ok((path, value)),
            Err(_) => Ok((
                spare,
                read(spare)
                    .map_err(|why| format!("{} is kept as it is: {why}", spare.display()))?,
            )),
        }
    }

    /// Makes a change here, and in the file as it is now: another game may have written it meanwhile.
    pub fn change(&mut self, edit: impl Fn(&mut T)) -> Result<(), String> {
        edit(&mut self.value);
        let was_unsaved = std::mem::replace(&mut self.is_unsaved, true);
        let (path, stored) = self.stored()?;
        let mut stored = stored.unwrap_or_default();
        edit(&mut stored);
        let text = toml::to_string(if was_unsaved { &self.value } else { &stored })
            .map_err(|error| error.to_string())?;
        write_atomically(path, text.as_bytes()).map_err(|error| error.to_string())?;
        self.is_unsaved = false;
        Ok(())
    }
}

/// Nothing, if there is no such file.
fn read<T: DeserializeOwned + JsonSchema>(path: &Path) -> Result<Option<T>, String> {
    #[derive(Deserialize)]
    struct Versioned {
        format: f64,
    }
    let first_error = |report: DiagnosticReport| {
        let error = report.errors().next().map(|it| format!("line {}: {}", it.line, it.message));
        format!("it cannot be read ({})", error.unwrap_or_default())
    };
    let bytes = match read_at_most(path, MAX_FILE_BYTES) {
        Err(error) if error.cause.kind() == ErrorKind::NotFound => return Ok(None),
        other => other.map_err(|error| format!("it cannot be read ({})", error.cause.kind()))?,
    };
    let source = SourceFile::decode("", &bytes).map_err(first_error)?;
    if toml::from_str(&source.text).is_ok_and(|Versioned { format }| format > FORMAT_VERSION.into())
    {
        return Err("it is from a newer version of the game".to_owned());
    }
    let schema = reader::schema_of::<T>(&serde_json::Value::Null);
    reader::read_file(&source, &schema, |value, _| Some(value)).map_err(first_error)
}
