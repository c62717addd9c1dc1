//! A recorded song, in any of the formats that people keep music in.
//!
//! [`RecordingReader`] decodes the file once, to find any damage and to measure it. The sound
//! itself is never kept: [`RecordingDecoder`] decodes it again, a block at a time, as it is played.

mod decoder;
mod downmix;
mod error;
mod mp4_delay;
mod reader;
mod source;
mod stream;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use decoder::RecordingDecoder;
pub use error::RecordingError;
pub use reader::RecordingReader;
pub use source::{SongInMemory, SongSource, SongStream};

use super::analysis::SongFeatures;
use super::signals::RecordingSignals;

pub const MAX_RECORDING_BYTES: u64 = 1 << 30;
pub const MAX_RECORDING_MINUTES: u64 = 60;

/// The file extensions of songs. What a file really is, is told from its contents. Opus cannot be
/// played, and is listed so that such a file gets a message that says so.
pub const SONG_EXTENSIONS: [&str; 13] = [
    "mp3", "flac", "m4a", "mp4", "aac", "ogg", "oga", "wav", "wave", "aif", "aiff", "aifc", "opus",
];

/// The left and right samples for one instant. A mono recording has the same sample in both.
pub type StereoFrame = [f32; 2];

/// A song that has been checked, and can be played.
pub struct Recording {
    pub sample_rate: u32,
    /// The length of the song, without the silence that an encoder adds before it.
    pub frame_count: u64,
    /// The time from its first sound to its last. For a silent song, it is the whole of it.
    pub audible_seconds: Range<f64>,
    pub tags: SongTags,
    pub features: SongFeatures,
    pub(super) signals: RecordingSignals,
    /// A checksum of the encoded sound. It stays the same when the file is renamed or tagged.
    pub fingerprint: u32,
    source: Arc<dyn SongSource>,
    /// Where each packet's sound starts, in order. The decoder seeks by these.
    packet_starts: Vec<PacketStart>,
}

/// What a song's file says about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SongTags {
    pub title: Option<String>,
    pub artist: Option<String>,
}

/// Ties a packet's timestamp, whose unit and origin depend on the format, to a frame of the song.
#[derive(Clone, Copy)]
struct PacketStart {
    timestamp: i64,
    /// This is negative for a packet that starts in the encoder's silence.
    frame: i64,
}

/// This leaves out the measurements, which can be many megabytes.
impl fmt::Debug for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a recording of {} frames", self.frame_count)
    }
}

impl Recording {
    /// Reads a whole song in one go. [`RecordingReader`] does the same in steps.
    pub fn read(source: Arc<dyn SongSource>) -> Result<Self, RecordingError> {
        let mut reader = RecordingReader::open(source)?;
        while reader.read_more()? {}
        reader.finish()
    }

    pub fn seconds(&self) -> f64 {
        self.frame_count as f64 / f64::from(self.sample_rate)
    }
}
