//! The reasons why a song cannot be played.

use std::fmt;

use super::{MAX_RECORDING_BYTES, MAX_RECORDING_MINUTES};

/// It prints as the rest of a sentence that starts with the file's name, such as "is cut short".
#[derive(Clone, Debug, PartialEq)]
pub enum RecordingError {
    NotASong,
    /// The sound is coded in a way that the game cannot decode. This holds the name of that way.
    UnsupportedCodec(&'static str),
    /// This holds the time in seconds of the first damage, if it is known.
    Damaged(Option<f64>),
    CutShort,
    Empty,
    TooLarge,
    TooLong,
    /// The file could not be opened. This holds the system's reason.
    Unreadable(String),
}

impl RecordingError {
    /// Returns what the user can do about it.
    pub fn help(&self) -> &'static str {
        match self {
            Self::NotASong | Self::UnsupportedCodec(_) => {
                "convert it to MP3, FLAC or Ogg Vorbis, as `ffmpeg -i SONG song.flac` does"
            }
            Self::Damaged(_) | Self::CutShort => {
                "copy it again, or save what is left of it with `ffmpeg -i SONG song.flac`"
            }
            Self::TooLarge => "convert it to MP3 or Ogg Vorbis, which are far smaller",
            Self::TooLong => "cut it into parts",
            Self::Empty | Self::Unreadable(_) => "choose another file",
        }
    }
}

impl fmt::Display for RecordingError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotASong => write!(out, "is not an MP3, FLAC, M4A, Ogg Vorbis, WAV or AIFF file"),
            Self::UnsupportedCodec(name) => {
                write!(out, "is coded as {name}, which cannot be played")
            }
            Self::Damaged(Some(seconds)) => {
                let seconds = *seconds as u64;
                write!(out, "is damaged at {}:{:02}", seconds / 60, seconds % 60)
            }
            Self::Damaged(None) => write!(out, "is damaged"),
            Self::CutShort => write!(out, "is damaged or cut short"),
            Self::Empty => write!(out, "holds no sound"),
            Self::TooLarge => {
                write!(out, "is larger than the limit of {} GiB", MAX_RECORDING_BYTES >> 30)
            }
            Self::TooLong => {
                write!(out, "is longer than the limit of {MAX_RECORDING_MINUTES} minutes")
            }
            Self::Unreadable(reason) => write!(out, "cannot be read: {reason}"),
        }
    }
}
