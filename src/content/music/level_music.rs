//! The music that a level asks for, and how it is lined up with the level's beats.

use std::sync::Arc;

use super::{
    DEFAULT_TRACK, MusicScore, Recording, SONG_EXTENSIONS, Song, SongSource, builtin_score, harmony,
};
use crate::content::AssetLibrary;
use crate::content::format::{LevelFile, Located, NameRef};
use crate::content::own_files::{extension_of, tidy_path};
use crate::content::reader::{DiagnosticReport, Problems, SourceFile, truncate_for_message};

const SCORE_EXTENSION: &str = "toml";
/// A shorter loop would buzz, and would have the decoder seek all the time.
const MIN_LOOP_BEATS: f64 = 1.0;

#[derive(Clone, Debug)]
pub struct LevelMusic {
    /// If the level names a file, this is the default track until that has been loaded.
    pub song: Song,
    /// The beat of the song that is heard at the level's beat 0, at the level's starting tempo.
    pub offset: f64,
    /// The level's beats between which a recording loops, if the level chooses them.
    pub loop_beats: Option<[f64; 2]>,
    /// The level's own music file, or `None` if it uses a built-in score.
    pub file: Option<MusicFile>,
}

/// A score or a recording that a level names. This module does no file access, so the caller reads
/// the file and passes it to [`LevelMusic::load_score`] or [`LevelMusic::load_recording`].
#[derive(Clone, Debug)]
pub struct MusicFile {
    /// The path relative to the level's folder, with `/` as its separator.
    pub path: Located<String>,
    pub is_score: bool,
    /// The level's `music_offset`, which takes effect only once the file has been loaded.
    offset: f64,
    /// The pitch class of a recording's key.
    tonic: i32,
}

impl MusicFile {
    /// Returns an error that points at the `music` line of `level`.
    pub fn error(&self, message: String, help: &str, level: &SourceFile) -> DiagnosticReport {
        let mut problems = Problems::default();
        problems.error(self.path.span, message, help);
        problems.into_report(level)
    }
}

impl LevelMusic {
    /// Reads a level's `music` and the keys that go with it. A name with an extension means a file,
    /// and any other name means a built-in score.
    pub fn from_level_file(
        level: &LevelFile,
        library: &AssetLibrary,
        problems: &mut Problems,
    ) -> Self {
        let name = &level.music;
        let extension = extension_of(name);
        let is_score = matches!(extension.as_deref(), None | Some(SCORE_EXTENSION));
        let offset = read_offset(level, problems);
        let loop_beats = read_loop(level, is_score, problems);

        let key = level.music_key.clone().unwrap_or_default();
        if is_score && !key.is_empty() {
            problems.error(
                key.0.span,
                "`music_key` is only for a recorded song",
                "remove it: a score has its own key",
            );
        }

        let Some(extension) = extension else {
            let index = library.scores.resolve(&NameRef::from(name.clone()), "track", problems);
            let song = Song::Score(library.scores[index].clone());
            return Self { song, offset, loop_beats, file: None };
        };

        // Both kinds of slash are accepted, so that a level means the same on every system.
        let path = Located { value: name.replace('\\', "/"), span: name.span };
        check_music_path(&path, &extension, problems);
        let tonic = harmony::read_tonic(&key, problems);
        Self {
            song: Song::Score(builtin_score(library, DEFAULT_TRACK)),
            offset: 0.0,
            loop_beats,
            file: Some(MusicFile { path, is_score, offset, tonic }),
        }
    }

    /// Returns whether the level asks for a recording, which may not have been loaded.
    pub fn names_recording(&self) -> bool {
        self.file.as_ref().is_some_and(|file| !file.is_score)
    }

    /// Returns the song, if it is a recording.
    pub fn recording(&self) -> Option<&Arc<Recording>> {
        match &self.song {
            Song::Recording { recording, .. } => Some(recording),
            Song::Score(_) => None,
        }
    }

    /// Shares the song that `earlier` has loaded, if both name the same file. This saves reading
    /// the file again after an edit to the level. Returns whether it was shared.
    pub fn reuse_file(&mut self, earlier: &Self) -> bool {
        let (Some(file), Some(earlier_file)) = (&self.file, &earlier.file) else { return false };
        if *file.path != *earlier_file.path {
            return false;
        }
        match earlier.recording() {
            Some(recording) => self.set_recording(recording.clone()),
            None => self.set_song(earlier.song.clone()),
        }
        true
    }

    /// Parses the level's own score, and makes it the song.
    pub fn load_score(&mut self, source: &SourceFile) -> Result<(), DiagnosticReport> {
        self.set_song(Song::Score(Arc::new(MusicScore::read(source)?)));
        Ok(())
    }

    /// Reads the level's own recording, and makes it the song. Errors point into `level`.
    pub fn load_recording(
        &mut self,
        source: Arc<dyn SongSource>,
        level: &SourceFile,
    ) -> Result<(), DiagnosticReport> {
        let Some(file) = &self.file else { return Ok(()) };
        let recording = Recording::read(source).map_err(|error| {
            let message = format!("`{}` {error}", truncate_for_message(&file.path));
            file.error(message, error.help(), level)
        })?;
        self.set_recording(Arc::new(recording));
        Ok(())
    }

    /// Makes a recording that has already been read stand for the file that the level names.
    pub fn set_recording(&mut self, recording: Arc<Recording>) {
        let tonic = self.file.as_ref().map_or(0, |file| file.tonic);
        self.set_song(Song::Recording { recording, tonic });
    }

    fn set_song(&mut self, song: Song) {
        self.song = song;
        if let Some(file) = &self.file {
            self.offset = file.offset;
        }
    }
}

/// Returns the offset in beats, however the level gives it.
fn read_offset(level: &LevelFile, problems: &mut Problems) -> f64 {
    let Some(seconds) = level.music_offset_seconds else { return *level.music_offset };
    if level.music_offset.has_span() {
        let message = "the level has both a `music_offset` and a `music_offset_seconds`";
        problems.error(level.music_offset.span, message, "remove one of them");
    }
    seconds * level.bpm / 60.0
}

fn read_loop(level: &LevelFile, is_score: bool, problems: &mut Problems) -> Option<[f64; 2]> {
    let Located { value: [start, end], span } = *level.music_loop.as_ref()?;
    if is_score {
        let help = "remove it: a score loops its `body`";
        problems.error(span, "`music_loop` is only for a recorded song", help);
    } else if end < start + MIN_LOOP_BEATS {
        let help = "write the beat to go back to, and then a later one, as in [16, 144]";
        problems.error(span, "the loop must be at least one beat long", help);
    }
    Some([start, end])
}

/// Reports a path that leads out of the level's folder, or that names an unplayable kind of file.
fn check_music_path(path: &Located<String>, extension: &str, problems: &mut Problems) {
    if tidy_path(path).is_err() {
        problems.error(
            path.span,
            "the music must be inside the level's folder",
            "copy it there, and name it as \"song.mp3\"",
        );
    } else if extension != SCORE_EXTENSION && !SONG_EXTENSIONS.contains(&extension) {
        problems.error(
            path.span,
            format!("a `.{}` file cannot be played", truncate_for_message(extension)),
            "name an .mp3, .flac, .m4a, .ogg, .wav or .aiff file, or a score's .toml",
        );
    }
}
