//! Opens the files of songs, and holds the level that the game has made for one.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::archive::{MAX_PACK_BYTES, split_at_zip};
use super::files::has_extension;
use super::{FileError, disk, read_at_most};
use crate::content::music::{Recording, SONG_EXTENSIONS, SongInMemory, SongSource};
use crate::content::reader::SourceFile;

/// The score id of the level that is made from a song starts with this.
pub(super) const SONG_PREFIX: &str = "song-";

/// Returns whether a path has the extension of a song.
pub fn is_song(path: &Path) -> bool {
    SONG_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

pub fn open_song(path: &Path) -> Result<Arc<dyn SongSource>, FileError> {
    // A compressed file cannot be read from the middle, as playing a song needs.
    if split_at_zip(path).is_some() {
        return Ok(Arc::new(SongInMemory::new(read_at_most(path, MAX_PACK_BYTES as usize)?)));
    }
    disk::open_song(path).map_err(FileError::reading(path))
}

/// A level that has been made for a song, and is kept only in memory.
pub struct SongLevel {
    pub song_path: PathBuf,
    pub recording: Arc<Recording>,
    /// The seed that the level was made with.
    pub seed: u64,
    pub source: SourceFile,
}

impl SongLevel {
    /// Returns the key of the level's scores. It depends on the sound and not on the file's name or
    /// tags, so a song keeps its scores when it is moved.
    pub fn score_id(&self) -> String {
        format!("{SONG_PREFIX}{:08x}-{}", self.recording.fingerprint, self.seed)
    }
}

impl PartialEq for SongLevel {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// This leaves out the level's text.
impl fmt::Debug for SongLevel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "the level of {}", self.song_path.display())
    }
}
