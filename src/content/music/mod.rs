//! A level's music, which is either a score for the synthesiser or a recording.
//!
//! A score file is declared in [`format`], its patterns are parsed by [`notation`], and [`arrange`]
//! expands them into the notes of a [`MusicScore`]. Playing either kind is the job of `audio`.

mod arrange;
mod decoder;
pub mod format;
mod harmony;
mod notation;
mod recording;
mod score;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use decoder::RecordingDecoder;
pub use harmony::{Chord, PITCH_CLASS_A};
pub use notation::Timed;
pub use recording::{MAX_RECORDING_BYTES, Recording};
pub use score::{MusicScore, ScheduledSection, ScoreNote, Timbre};

use super::AssetLibrary;
use super::format::{LevelFile, Located, NameRef};
use super::reader::{DiagnosticReport, Problems, SourceFile, truncate_for_message};

const BEATS_PER_BAR: f64 = 4.0;
/// The built-in score that plays when a level names no music, or when its own file is unavailable,
/// as it is in a replay.
pub const DEFAULT_TRACK: &str = "endless";
const TITLE_TRACK: &str = "title";

const SCORE_EXTENSION: &str = "toml";
const RECORDING_EXTENSIONS: [&str; 2] = ["ogg", "wav"];

/// A piece of music that is ready to play. Cloning it is cheap.
#[derive(Clone, Debug)]
pub enum Song {
    Score(Arc<MusicScore>),
    Recording {
        recording: Arc<Recording>,
        /// The pitch class of the recording's key, which the level gives in `music_key`.
        tonic: i32,
    },
}

impl Song {
    /// Returns the pitch class of the song's key.
    pub fn tonic(&self) -> i32 {
        match self {
            Self::Score(score) => score.key.tonic,
            Self::Recording { tonic, .. } => *tonic,
        }
    }
}

/// Songs are compared by identity and not by content, so a file that is loaded twice gives two
/// unequal songs.
impl PartialEq for Song {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Score(a), Self::Score(b)) => Arc::ptr_eq(a, b),
            (Self::Recording { recording: a, .. }, Self::Recording { recording: b, .. }) => {
                Arc::ptr_eq(a, b)
            }
            _ => false,
        }
    }
}

/// Returns the score that plays on the title screen.
pub fn title_score(library: &AssetLibrary) -> Arc<MusicScore> {
    builtin_score(library, TITLE_TRACK)
}

fn builtin_score(library: &AssetLibrary, name: &str) -> Arc<MusicScore> {
    library.scores[library.scores.builtin_index(name)].clone()
}

/// The music that a level asks for.
#[derive(Clone, Debug)]
pub struct LevelMusic {
    /// If the level names a file, this is the default track until [`Self::load_file`] is called.
    pub song: Song,
    /// The beat of the song that is heard at the level's beat 0.
    pub offset: f64,
    /// The level's own music file, or `None` if it uses a built-in score.
    pub file: Option<MusicFile>,
}

/// A score or a recording that a level names. This module does no file access, so the caller reads
/// the file and passes it to [`LevelMusic::load_file`].
#[derive(Clone, Debug)]
pub struct MusicFile {
    /// The path relative to the level's folder, with `/` as its separator.
    pub path: Located<String>,
    is_score: bool,
    /// The level's `music_offset`, which takes effect only once the file has been loaded.
    offset: f64,
    /// The pitch class of a recording's key.
    tonic: i32,
}

impl LevelMusic {
    /// Reads a level's `music`, `music_offset` and `music_key`. A name with an extension means a
    /// file, and any other name means a built-in score.
    pub(super) fn from_level_file(
        level: &LevelFile,
        library: &AssetLibrary,
        problems: &mut Problems,
    ) -> Self {
        let name = &level.music;
        let offset = level.music_offset;
        let extension = name.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        let is_score = matches!(extension.as_deref(), None | Some(SCORE_EXTENSION));

        let key = level.music_key.clone().unwrap_or_default();
        if is_score && !key.is_empty() {
            problems.error(
                key.0.span,
                "`music_key` is only for an OGG or WAV file",
                "remove it: a score has its own key",
            );
        }

        let Some(extension) = extension else {
            let index = library.scores.resolve(&NameRef::from(name.clone()), "track", problems);
            return Self { song: Song::Score(library.scores[index].clone()), offset, file: None };
        };

        // Both kinds of slash are accepted, so that a level means the same on every system.
        let path = Located { value: name.replace('\\', "/"), span: name.span };
        check_music_path(&path, &extension, problems);
        let tonic = harmony::read_tonic(&key, problems);
        Self {
            song: Song::Score(builtin_score(library, DEFAULT_TRACK)),
            offset: 0.0,
            file: Some(MusicFile { path, is_score, offset, tonic }),
        }
    }

    /// Shares the song that `earlier` has loaded, if both name the same file in the same key. This
    /// saves reading the file again after an edit to the level. Returns whether it was shared.
    pub fn reuse_file(&mut self, earlier: &Self) -> bool {
        let (Some(file), Some(earlier_file)) = (&self.file, &earlier.file) else { return false };
        let is_same_file = *file.path == *earlier_file.path && file.tonic == earlier_file.tonic;
        if is_same_file {
            self.song = earlier.song.clone();
            self.offset = file.offset;
        }
        is_same_file
    }

    /// Parses the level's own music file, and makes it the song.
    ///
    /// `contents` is the file's display name and its bytes, or the reason why it could not be read.
    /// Errors point at the `music` line of `level`, except for mistakes inside a score.
    pub fn load_file(
        &mut self,
        contents: Result<(String, Vec<u8>), String>,
        level: &SourceFile,
    ) -> Result<(), DiagnosticReport> {
        let Some(file) = &self.file else { return Ok(()) };
        let error_in_level = |message: String, help: &str| {
            let mut problems = Problems::default();
            problems.error(file.path.span, message, help);
            problems.into_report(level)
        };

        let (name, bytes) = contents.map_err(|reason| {
            let help = "name a file that is in the level's folder, or in a folder inside it";
            error_in_level(reason, help)
        })?;
        self.song = if file.is_score {
            let source = SourceFile::decode(&name, &bytes)?;
            Song::Score(Arc::new(MusicScore::read(&source)?))
        } else {
            let help = "export it as Ogg Vorbis or as plain WAV, mono or stereo, in at most 48 MiB";
            let recording = Recording::read(bytes).map_err(|reason| {
                error_in_level(format!("`{}` {reason}", truncate_for_message(&file.path)), help)
            })?;
            Song::Recording { recording: Arc::new(recording), tonic: file.tonic }
        };
        self.offset = file.offset;
        Ok(())
    }
}

/// Reports a path that leads out of the level's folder, or that names an unplayable kind of file.
fn check_music_path(path: &Located<String>, extension: &str, problems: &mut Problems) {
    // A colon starts a path on another Windows drive.
    let is_absolute = path.starts_with('/') || path.contains(':');
    if is_absolute || path.split('/').any(|part| part == "..") {
        problems.error(
            path.span,
            "the music must be inside the level's folder",
            "copy it there, and name it as \"song.ogg\"",
        );
    } else if extension != SCORE_EXTENSION && !RECORDING_EXTENSIONS.contains(&extension) {
        problems.error(
            path.span,
            format!("a `.{}` file cannot be played", truncate_for_message(extension)),
            "name an .ogg or .wav file, or a score's .toml",
        );
    }
}
