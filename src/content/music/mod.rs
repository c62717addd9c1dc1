//! What a level is played to: a score for the synthesiser, or a recording.

mod arrange;
pub mod format;
mod harmony;
mod notation;
mod recording;
mod score;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use harmony::Chord;
pub use notation::Timed;
pub use recording::{MAX_RECORDING_BYTES, Recording, RecordingDecoder};
pub use score::{MusicScore, ScheduledSection, ScoreNote, Timbre};

use super::AssetLibrary;
use super::format::{LevelFile, Located, NameRef};
use super::reader::{DiagnosticReport, Problems, SourceFile, truncate_for_message};

const BEATS_PER_BAR: f64 = 4.0;
/// For a level that names no music, and wherever a level's own file is out of reach.
pub const DEFAULT_TRACK: &str = "endless";
const TITLE_TRACK: &str = "title";

#[derive(Clone, Debug)]
pub enum Song {
    Score(Arc<MusicScore>),
    /// With the pitch class of its key.
    Recording(Arc<Recording>, i32),
}

impl Song {
    pub fn tonic(&self) -> i32 {
        match self {
            Self::Score(score) => score.key.tonic,
            Self::Recording(_, tonic) => *tonic,
        }
    }
}

/// Whether it is the very same one, as loaded once.
impl PartialEq for Song {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Score(one), Self::Score(other)) => Arc::ptr_eq(one, other),
            (Self::Recording(one, _), Self::Recording(other, _)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

pub fn title_score(library: &AssetLibrary) -> Arc<MusicScore> {
    library.scores[library.scores.builtin_index(TITLE_TRACK)].clone()
}

/// A level's choice of music.
#[derive(Debug)]
pub struct LevelMusic {
    /// The default track stands in for a file until [`Self::take_file`] is called.
    pub song: Song,
    /// The beat of the song that is heard at the level's beat 0.
    pub offset: f64,
    pub file: Option<MusicFile>,
}

#[derive(Debug)]
pub struct MusicFile {
    /// From the level's folder, with `/` between its parts.
    pub path: Located<String>,
    is_score: bool,
    offset: f64,
    tonic: i32,
}

impl LevelMusic {
    pub(super) fn from_level_file(
        level: &LevelFile,
        library: &AssetLibrary,
        problems: &mut Problems,
    ) -> Self {
        let (written, offset) = (&level.music, level.music_offset);
        let extension = written.rsplit_once('.').map(|(_, extension)| extension.to_lowercase());
        let key = level.music_key.clone().unwrap_or_default();
        if !key.is_empty() && matches!(extension.as_deref(), None | Some("toml")) {
            problems.error(
                key.0.span,
                "`music_key` is only for an OGG or WAV file",
                "remove it: a score has its own key",
            );
        }
        let Some(extension) = extension else {
            let index = library.scores.resolve(&NameRef::from(written.clone()), "track", problems);
            return Self { song: Song::Score(library.scores[index].clone()), offset, file: None };
        };

        // Either kind of slash is read, so that a level means the same on every system.
        let path = Located { value: written.replace('\\', "/"), span: written.span };
        if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
            problems.error(
                path.span,
                "the music must be inside the level's folder",
                "copy it there, and name it as \"song.ogg\"",
            );
        } else if !["ogg", "wav", "toml"].contains(&extension.as_str()) {
            problems.error(
                path.span,
                format!("a `.{}` file cannot be played", truncate_for_message(&extension)),
                "name an .ogg or .wav file, or a score's .toml",
            );
        }
        let file = MusicFile {
            path,
            is_score: extension == "toml",
            offset,
            tonic: harmony::read_tonic(&key, problems),
        };
        let song = Song::Score(library.scores[library.scores.builtin_index(DEFAULT_TRACK)].clone());
        Self { song, offset: 0.0, file: Some(file) }
    }

    /// Takes over the file that `earlier` has read, if it names the same one, and says whether it did.
    pub fn reuse_file(&mut self, earlier: &Self) -> bool {
        let files = self.file.as_ref().zip(earlier.file.as_ref());
        let same = files.filter(|(new, old)| *new.path == *old.path && new.tonic == old.tonic);
        same.map(|(file, _)| (self.song, self.offset) = (earlier.song.clone(), file.offset))
            .is_some()
    }

    /// Plays the level's own file from now on. `contents` is its name and bytes, or why it could not be read.
    pub fn load_file(
        &mut self,
        contents: Result<(String, Vec<u8>), String>,
        level: &SourceFile,
    ) -> Result<(), DiagnosticReport> {
        let Some(file) = &self.file else { return Ok(()) };
        let refuse = |message: String, help: &str| {
            let mut problems = Problems::default();
            problems.error(file.path.span, message, help);
            problems.into_report(level)
        };
        let (name, bytes) = contents.map_err(|why| {
            refuse(why, "name a file that is in the level's folder, or in a folder inside it")
        })?;
        self.song = if file.is_score {
            Song::Score(Arc::new(MusicScore::read(&SourceFile::decode(&name, &bytes)?)?))
        } else {
            let help = "export it as Ogg Vorbis or as plain WAV, mono or stereo, in at most 48 MiB";
            let recording = Recording::read(bytes).map_err(|why| {
                refuse(format!("`{}` {why}", truncate_for_message(&file.path)), help)
            })?;
            Song::Recording(Arc::new(recording), file.tonic)
        };
        self.offset = file.offset;
        Ok(())
    }
}
