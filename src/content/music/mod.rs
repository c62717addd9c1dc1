//! A level's music, which is either a score for the synthesiser or a recording.
//!
//! A score file is declared in [`format`], its patterns are parsed by [`notation`], and [`arrange`]
//! expands them into the notes of a [`MusicScore`]. A [`recording`] is decoded and measured, and
//! [`analysis`] finds its beats. Playing either kind is the job of `audio`.

pub mod analysis;
mod arrange;
pub mod format;
mod harmony;
mod level_music;
mod notation;
mod recording;
mod score;
mod signals;
mod song_loop;
#[cfg(test)]
pub mod test_songs;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use harmony::{Chord, PITCH_CLASS_A};
pub use level_music::LevelMusic;
pub use notation::Timed;
pub use recording::{
    Recording, RecordingDecoder, RecordingError, RecordingReader, SONG_EXTENSIONS, SongInMemory,
    SongSource, SongStream, StereoFrame,
};
pub use score::{MusicScore, ScheduledSection, ScoreNote, Timbre};
pub use signals::MusicSignal;
pub use song_loop::SongPlayhead;

use super::AssetLibrary;

const BEATS_PER_BAR: f64 = 4.0;
/// The built-in score that plays when a level names no music, or when its own file is unavailable,
/// as it is in a replay.
pub const DEFAULT_TRACK: &str = "endless";
const TITLE_TRACK: &str = "title";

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
