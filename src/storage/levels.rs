//! Finds a level by path or by a built-in id.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FileError, daily_seed, disk, read_at_most};
use crate::content::music::MAX_RECORDING_BYTES;
use crate::content::reader::{DiagnosticReport, MAX_FILE_BYTES, SourceFile, suggest_choices};
use crate::content::scenario::is_scenario;
use crate::content::{AssetLibrary, ENDLESS_ID, Level, generate_endless_level, load_level};

#[derive(Debug)]
pub enum LoadError {
    /// There was nothing to check.
    Unreadable(String),
    Invalid(DiagnosticReport),
}

impl From<FileError> for LoadError {
    fn from(error: FileError) -> Self {
        Self::Unreadable(error.to_string())
    }
}

impl From<DiagnosticReport> for LoadError {
    fn from(report: DiagnosticReport) -> Self {
        Self::Invalid(report)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum LevelRef {
    BuiltIn(String),
    /// With its seed.
    Endless(u64),
    File(PathBuf),
}

impl LevelRef {
    /// A file in `folder` if there is one, and otherwise a built-in level of that id. Endless mode is
    /// built from `seed`.
    pub fn resolve(name: &Path, folder: &Path, seed: u64, library: &AssetLibrary) -> Self {
        let (path, id) = (folder.join(name), name.to_string_lossy().to_lowercase());
        match id.as_str() {
            _ if path.is_file() => Self::File(path),
            _ if library.level_ids().contains(&id) => Self::BuiltIn(id),
            ENDLESS_ID => Self::Endless(seed),
            _ => Self::File(path),
        }
    }

    pub fn is_daily(&self) -> bool {
        *self == Self::Endless(daily_seed())
    }

    /// What its scores are kept under. A file's follow its text, wherever it is moved and however its lines end.
    pub fn score_id(&self, level: &Level) -> String {
        match self {
            Self::BuiltIn(id) => id.clone(),
            Self::Endless(seed) => Self::endless_score_id(*seed),
            Self::File(_) => format!(
                "own-{:08x}",
                crc32fast::hash(level.source.text.replace('\r', "").as_bytes())
            ),
        }
    }

    pub fn endless_score_id(seed: u64) -> String {
        if seed == daily_seed() { format!("daily-{seed}") } else { ENDLESS_ID.to_owned() }
    }

    /// As it would be typed on the command line.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(id) => id.clone(),
            Self::Endless(_) => ENDLESS_ID.to_owned(),
            Self::File(path) => path.display().to_string(),
        }
    }

    pub fn source(&self, library: &AssetLibrary) -> Result<SourceFile, LoadError> {
        let path = match self {
            Self::BuiltIn(id) => return Ok(library.level_source(id)?),
            Self::Endless(seed) => return Ok(generate_endless_level(library, *seed)?),
            Self::File(path) => path,
        };
        let other_kind = |kind: &str, command: &str| {
            let name = self.name();
            Err(LoadError::Unreadable(format!(
                "{name} is a {kind}, not a level; `phasewing {command} {name}` plays it"
            )))
        };
        match read_at_most(path, MAX_FILE_BYTES) {
            Ok(_) if is_scenario(path) => other_kind("scenario", "smoke"),
            Ok(_) if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("replay")) => {
                other_kind("replay", "replay")
            }
            Ok(bytes) => Ok(SourceFile::decode(&self.name(), &bytes)?),
            Err(error)
                if error.cause.kind() == std::io::ErrorKind::NotFound
                    && path.extension().is_none() =>
            {
                let (id, file) = (
                    path.file_name().unwrap_or_default().to_string_lossy(),
                    path.with_extension("toml"),
                );
                let choices = match file.is_file() {
                    true => format!("did you mean `{}`?", file.display()),
                    false => suggest_choices(
                        &id,
                        library.level_ids().iter().map(String::as_str).chain([ENDLESS_ID]),
                    ),
                };
                Err(LoadError::Unreadable(format!(
                    "no file or built-in level is called `{}`; {choices}",
                    self.name()
                )))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The level and its warnings.
    pub fn load(
        &self,
        library: &AssetLibrary,
    ) -> Result<(Arc<Level>, DiagnosticReport), LoadError> {
        let (mut level, warnings) = load_level(&self.source(library)?, library)?;
        self.load_music(&mut level)?;
        Ok((Arc::new(level), warnings))
    }

    /// Gives a level its own score or recording, if it names one.
    pub fn load_music(&self, level: &mut Level) -> Result<(), DiagnosticReport> {
        if level.music.file.is_none() {
            return Ok(());
        }
        let contents = self.read_music(level);
        level.music.load_file(contents, &level.source)
    }

    fn folder(&self) -> Option<&Path> {
        if let Self::File(path) = self { path.parent() } else { None }
    }

    /// The level's own score or recording, if it names one.
    pub fn music_file(&self, level: &Level) -> Option<PathBuf> {
        Some(self.folder()?.join(&*level.music.file.as_ref()?.path))
    }

    /// That file's name and bytes.
    fn read_music(&self, level: &Level) -> Result<(String, Vec<u8>), String> {
        let (folder, path) = self
            .folder()
            .zip(self.music_file(level))
            .ok_or("a built-in level has no folder for its music")?;
        let path = disk::resolve_level_asset(folder, &path)?;
        Ok((
            path.display().to_string(),
            read_at_most(&path, MAX_RECORDING_BYTES).map_err(|error| error.to_string())?,
        ))
    }
}
