//! Finds a level by its path or its built-in id, and loads it together with its music.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::files::has_extension;
use super::level_folder::FolderOfLevel;
use super::pack::NO_LEVELS;
use super::{FileError, SongLevel, daily_seed, is_file, is_song, is_zip, open_song, read_at_most};
use crate::content::own_files::{
    FILE_HELP, LevelFolder, MAX_OWN_BYTES, MAX_OWN_FILES, OwnFiles, file_names_in, library_path,
};
use crate::content::reader::{DiagnosticReport, MAX_FILE_BYTES, SourceFile, suggest_choices};
use crate::content::scenario::is_scenario;
use crate::content::{
    AssetLibrary, CLASSIC_PREFIX, ENDLESS_ID, EndlessTrack, Level, load_level, load_level_in,
};

/// The score id of a level file starts with this.
pub const OWN_LEVEL_PREFIX: &str = "own-";

/// The score id of a daily run has this in it, followed by its date.
const DAILY_MARK: &str = "daily-";

/// Why a level or the game's data could not be loaded.
#[derive(Clone, Debug)]
pub enum LoadError {
    /// The file is missing, cannot be read, or is of the wrong kind. This holds the message.
    Unreadable(String),
    /// The file was read, but has mistakes in it.
    Invalid(DiagnosticReport),
}

impl LoadError {
    /// Whether a folder or a zip was opened as a pack, and has no levels.
    pub fn is_empty_pack(&self) -> bool {
        matches!(self, Self::Unreadable(message) if message.contains(NO_LEVELS))
    }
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

/// Identifies a level, without holding its contents.
#[derive(Clone, Debug, PartialEq)]
pub enum LevelRef {
    /// A level that comes with the game, by its id, such as `first-light`.
    BuiltIn(String),
    Endless(EndlessTrack),
    File(PathBuf),
    /// The level that the game has made for a song.
    Song(Arc<SongLevel>),
    /// A level that has come in a link or a replay.
    InMemory(Arc<LevelInMemory>),
}

#[derive(Debug, PartialEq)]
pub struct LevelInMemory {
    pub source: SourceFile,
    pub files: OwnFiles,
}

/// Returns the key of the scores of a level that is not built in. It is a hash of the text, so the
/// scores survive moving the file or changing its line endings, but not an edit.
pub fn own_score_id(text: &str) -> String {
    format!("{OWN_LEVEL_PREFIX}{:08x}", crc32fast::hash(text.replace('\r', "").as_bytes()))
}

/// Returns whether `score_id` is that of a daily run, on any day.
pub fn is_daily(score_id: &str) -> bool {
    score_id.strip_prefix(CLASSIC_PREFIX).unwrap_or(score_id).starts_with(DAILY_MARK)
}

impl LevelRef {
    /// Works out which level a user means by `name`. A file of that name in `folder` comes first,
    /// then a built-in level with that id, and then endless mode, which takes `seed`. Any other
    /// name is taken for a missing file, which [`Self::source`] reports.
    pub fn resolve(name: &Path, folder: &Path, seed: u64, library: &AssetLibrary) -> Self {
        let path = folder.join(name);
        let id = name.to_string_lossy().to_lowercase();
        let without_prefix = id.strip_prefix(CLASSIC_PREFIX);
        if is_file(&path) {
            Self::File(path)
        } else if library.level_ids().contains(&id) {
            Self::BuiltIn(id)
        } else if without_prefix.unwrap_or(&id) == ENDLESS_ID {
            Self::Endless(EndlessTrack { seed, is_classic: without_prefix.is_some() })
        } else {
            Self::File(path)
        }
    }

    /// Returns the classic stage or track that this is a remake of, if there is one.
    pub fn classic_version(&self, library: &AssetLibrary) -> Option<Self> {
        match self {
            Self::BuiltIn(id) => {
                let classic_id = format!("{CLASSIC_PREFIX}{id}");
                library.level_ids().contains(&classic_id).then_some(Self::BuiltIn(classic_id))
            }
            Self::Endless(track) => {
                Some(Self::Endless(EndlessTrack { is_classic: true, ..*track }))
            }
            Self::File(_) | Self::Song(_) | Self::InMemory(_) => None,
        }
    }

    /// Returns the key under which the level's high scores are saved.
    pub fn score_id(&self, level: &Level) -> String {
        match self {
            Self::BuiltIn(id) => id.clone(),
            Self::Endless(track) => Self::endless_score_id(*track),
            Self::Song(song) => song.score_id(),
            Self::File(_) | Self::InMemory(_) => own_score_id(&level.source.text),
        }
    }

    /// Returns the key for endless mode's high scores. Today's daily run has a table of its own,
    /// and all other seeds share one.
    pub fn endless_score_id(track: EndlessTrack) -> String {
        let name = Self::Endless(track).name();
        if track.seed == daily_seed() {
            name.replace(ENDLESS_ID, &format!("{DAILY_MARK}{}", track.seed))
        } else {
            name
        }
    }

    /// Returns the level's id or path, as it would be typed on the command line.
    pub fn name(&self) -> String {
        match self {
            Self::BuiltIn(id) => id.clone(),
            Self::Endless(track) if track.is_classic => format!("{CLASSIC_PREFIX}{ENDLESS_ID}"),
            Self::Endless(_) => ENDLESS_ID.to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Song(song) => song.song_path.display().to_string(),
            Self::InMemory(level) => level.source.name.clone(),
        }
    }

    /// Returns the level's text, which has not been checked yet.
    pub fn source(&self, library: &AssetLibrary) -> Result<SourceFile, LoadError> {
        match self {
            Self::BuiltIn(id) => Ok(library.level_source(id)?),
            Self::Endless(track) => Ok(track.generate(library)?),
            Self::File(path) => read_level_file(path, library),
            Self::Song(song) => Ok(song.source.clone()),
            Self::InMemory(level) => Ok(level.source.clone()),
        }
    }

    /// Reads and checks the level and its music. Returns the level and any warnings about it.
    pub fn load(
        &self,
        library: &AssetLibrary,
    ) -> Result<(Arc<Level>, DiagnosticReport), LoadError> {
        let (mut level, warnings) = self.load_without_music(&self.source(library)?, library)?;
        self.load_music(&mut level)?;
        Ok((Arc::new(level), warnings))
    }

    /// Loads `source` as this level, with the files that it names. It leaves out the music, because
    /// reading a recording takes seconds.
    pub fn load_without_music(
        &self,
        source: &SourceFile,
        library: &AssetLibrary,
    ) -> Result<(Level, DiagnosticReport), DiagnosticReport> {
        match self {
            Self::File(path) => load_level_in(&FolderOfLevel::at(path), source, library),
            Self::InMemory(level) => load_level_in(&level.files, source, library),
            _ => load_level(source, library),
        }
    }

    /// Loads the level's own score or recording into it. This does nothing if it names neither.
    pub fn load_music(&self, level: &mut Level) -> Result<(), DiagnosticReport> {
        let Some(file) = level.music.file.clone() else { return Ok(()) };
        let source = level.source.clone();
        let unreadable = |reason: String| file.error(reason, FILE_HELP, &source);
        match self {
            Self::Song(song) => level.music.set_recording(song.recording.clone()),
            // Links and replays hold no recording, so such a level keeps the default track.
            Self::InMemory(own) => drop(level.load_score_from(&own.files)),
            Self::File(path) if file.is_score => level.load_score_from(&FolderOfLevel::at(path))?,
            Self::File(path) => {
                let path = FolderOfLevel::at(path).checked_path(&file.path).map_err(unreadable)?;
                let song = open_song(&path).map_err(|error| unreadable(error.to_string()))?;
                level.music.load_recording(song, &source)?;
            }
            Self::BuiltIn(_) | Self::Endless(_) => {
                return Err(unreadable("a built-in level has no folder for its music".to_owned()));
            }
        }
        Ok(())
    }

    /// Returns the path of the level's own score or recording, if it names one.
    pub fn music_file(&self, level: &Level) -> Option<PathBuf> {
        self.locate(&level.music.file.as_ref()?.path)
    }

    /// Returns the bytes of the level's own score or recording, if it has come with one.
    pub fn read_music(&self, level: &Level) -> Option<Vec<u8>> {
        let name = &level.music.file.as_ref()?.path;
        let file = match self {
            Self::File(path) => FolderOfLevel::at(path).read(name, usize::MAX / 2),
            Self::InMemory(own) => own.files.read(name, MAX_OWN_BYTES),
            _ => return None,
        };
        Some(file.ok()?.bytes.to_vec())
    }

    /// Returns the path that the level means by `relative`, if the level is a file.
    pub fn locate(&self, relative: &str) -> Option<PathBuf> {
        let Self::File(path) = self else { return None };
        FolderOfLevel::at(path).locate(relative).ok()
    }

    /// Returns the names of files that the level's file has in it now, even if it has errors.
    pub fn file_names(&self) -> BTreeSet<String> {
        let Self::File(path) = self else { return BTreeSet::new() };
        let bytes = read_at_most(path, MAX_FILE_BYTES).unwrap_or_default();
        SourceFile::decode("", &bytes).map(|it| file_names_in(&it.text)).unwrap_or_default()
    }

    /// Returns the paths of those of [`Self::file_names`] that are there to be read, and of the
    /// libraries of materials that any OBJ models among them name.
    pub fn used_files(&self) -> Vec<PathBuf> {
        let Self::File(path) = self else { return Vec::new() };
        let folder = FolderOfLevel::at(path);
        let mut names = self.file_names();
        for model in names.clone().iter().filter(|name| has_extension(name.as_ref(), "obj")) {
            let source = folder.read(model, MAX_OWN_BYTES).ok().and_then(|it| it.source().ok());
            let lines = source.iter().flat_map(|source| source.text.lines());
            let libraries = lines.filter_map(|line| line.strip_prefix("mtllib "));
            names.extend(
                libraries.filter_map(|it| library_path(model, it.trim())).take(MAX_OWN_FILES),
            );
        }
        names.iter().filter_map(|name| folder.checked_path(name).ok()).collect()
    }
}

/// Reads a level's text, with helpful errors for a mistyped name and for another kind of file.
fn read_level_file(path: &Path, library: &AssetLibrary) -> Result<SourceFile, LoadError> {
    let name = path.display().to_string();
    if is_zip(path) && is_file(path) {
        return Err(LoadError::Unreadable(format!(
            "{name} is a pack; name one of its levels as {name}/LEVEL.toml, \
             which `phasewing check {name}` lists"
        )));
    }
    let bytes = read_at_most(path, MAX_FILE_BYTES).map_err(|error| {
        // A name with no extension was probably meant as the id of a built-in level.
        if error.cause.kind() == ErrorKind::NotFound && path.extension().is_none() {
            let suggestion = suggest_level(path, library);
            LoadError::Unreadable(format!(
                "no file or built-in level is called `{name}`; {suggestion}"
            ))
        } else {
            error.into()
        }
    })?;

    let not_a_level = |kind: &str, command: &str| {
        LoadError::Unreadable(format!(
            "{name} is a {kind}, not a level; `phasewing {command} {name}` plays it"
        ))
    };
    if is_scenario(path) {
        return Err(not_a_level("scenario", "smoke"));
    }
    if has_extension(path, "replay") {
        return Err(not_a_level("replay", "replay"));
    }
    if is_song(path) {
        return Err(LoadError::Unreadable(format!(
            "{name} is a song, not a level; `phasewing new LEVEL.toml --song {name}` makes one"
        )));
    }
    Ok(SourceFile::decode(&name, &bytes)?)
}

/// Suggests what a missing path may have meant: the same path with `.toml`, or a built-in level.
fn suggest_level(path: &Path, library: &AssetLibrary) -> String {
    let with_extension = path.with_extension("toml");
    if with_extension.is_file() {
        return format!("did you mean `{}`?", with_extension.display());
    }
    let typed_id = path.file_name().unwrap_or_default().to_string_lossy();
    suggest_choices(&typed_id, library.level_ids().iter().map(String::as_str).chain([ENDLESS_ID]))
}
