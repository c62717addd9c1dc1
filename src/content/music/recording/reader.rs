//! Reads a song from start to end, a little at a time so that the caller can show progress.

use std::sync::Arc;

use symphonia::core::packet::Packet;

use super::stream::AudioStream;
use super::{
    MAX_RECORDING_BYTES, MAX_RECORDING_MINUTES, PacketStart, Recording, RecordingError, SongSource,
    SongTags, StereoFrame,
};
use crate::content::music::analysis::FeatureExtractor;
use crate::content::music::signals::RecordingSignals;

/// MP3 files in the wild often have a bad frame or two, or state a length that is out by as much.
/// So this much of a song may be missing, and is played as silence.
const MAX_LOST_SECONDS: f64 = 0.1;
/// Up to this much sound past a file's stated length is padding, and more is part of the song.
const MAX_PADDING_SECONDS: f64 = 1.0;
/// Each step reads this many packets, which is about a second of an MP3.
const PACKETS_PER_STEP: usize = 40;

pub struct RecordingReader {
    source: Arc<dyn SongSource>,
    stream: AudioStream,
    tags: SongTags,
    extractor: FeatureExtractor,
    fingerprint: crc32fast::Hasher,
    packet_starts: Vec<PacketStart>,
    /// How many frames of the encoder's silence come before the song.
    delay_frames: i64,
    /// The frame of the song at which the next packet starts.
    position: i64,
    /// The timestamp that the next packet should have.
    next_timestamp: Option<i64>,
    encoded_bytes: u64,
    damage: Damage,
    frames: Vec<StereoFrame>,
}

/// Counts the sound that could not be decoded.
#[derive(Default)]
struct Damage {
    first_seconds: Option<f64>,
    lost_seconds: f64,
    /// The bad packets since the last good one. At the end of a file these are not counted, as a
    /// tag there can look like a packet.
    unconfirmed_seconds: f64,
}

impl RecordingReader {
    pub fn open(source: Arc<dyn SongSource>) -> Result<Self, RecordingError> {
        if source.byte_count() > MAX_RECORDING_BYTES {
            return Err(RecordingError::TooLarge);
        }
        let mut stream = AudioStream::open(&*source)?;
        let (tags, delay_frames) = stream.read_tags_and_delay(&*source);
        let reader = Self {
            extractor: FeatureExtractor::new(stream.sample_rate),
            source,
            stream,
            tags,
            fingerprint: crc32fast::Hasher::new(),
            packet_starts: Vec::new(),
            delay_frames,
            position: -delay_frames,
            next_timestamp: None,
            encoded_bytes: 0,
            damage: Damage::default(),
            frames: Vec::new(),
        };
        reader.check_length(reader.declared_seconds().unwrap_or(0.0))?;
        Ok(reader)
    }

    /// Returns how much of the song has been read, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let fraction = match self.declared_seconds() {
            Some(seconds) => self.seconds_read() / seconds,
            None => self.encoded_bytes as f64 / self.source.byte_count() as f64,
        };
        fraction.clamp(0.0, 1.0)
    }

    /// Reads a little more of the song, and returns whether any is left.
    pub fn read_more(&mut self) -> Result<bool, RecordingError> {
        for _ in 0..PACKETS_PER_STEP {
            let Some(packet) = self.stream.next_packet()? else { return Ok(false) };
            self.check_for_gap(&packet)?;
            self.fingerprint.update(&packet.data);
            self.encoded_bytes += packet.data.len() as u64;

            let is_whole = self.stream.decode(&packet, &mut self.frames);
            self.count_damage(is_whole)?;
            if !self.frames.is_empty() {
                let timestamp = packet.pts.get();
                self.packet_starts.push(PacketStart { timestamp, frame: self.position });
            }
            let frames_of_delay = (-self.position).clamp(0, self.frames.len() as i64);
            self.extractor.push(&self.frames[frames_of_delay as usize..]);
            self.position += self.frames.len() as i64;
        }
        self.check_length(self.seconds_read())?;
        Ok(true)
    }

    /// Call this once [`Self::read_more`] has returned false.
    pub fn finish(self) -> Result<Recording, RecordingError> {
        let mut seconds = self.seconds_read() - self.damage.unconfirmed_seconds;
        if let Some(declared) = self.declared_seconds() {
            if seconds < declared - MAX_LOST_SECONDS {
                let first_damage = self.damage.first_seconds;
                return Err(first_damage
                    .map_or(RecordingError::CutShort, |at| RecordingError::Damaged(Some(at))));
            }
            if seconds < declared + MAX_PADDING_SECONDS {
                seconds = seconds.min(declared);
            }
        }
        let sample_rate = self.stream.sample_rate;
        let frame_count = (seconds * f64::from(sample_rate)).round() as u64;
        if frame_count == 0 {
            return Err(RecordingError::Empty);
        }
        let features = self.extractor.finish();
        let audible = features.audible_seconds().unwrap_or(0.0..seconds);
        Ok(Recording {
            sample_rate,
            frame_count,
            tags: self.tags,
            audible_seconds: audible.start..audible.end.min(seconds),
            signals: RecordingSignals::new(&features),
            features,
            fingerprint: self.fingerprint.finalize(),
            source: self.source,
            packet_starts: self.packet_starts,
        })
    }

    /// Symphonia passes over a damaged part of an Ogg or FLAC file in silence, which would make all
    /// the beats after it early. Only the timestamps show that it has.
    fn check_for_gap(&mut self, packet: &Packet) -> Result<(), RecordingError> {
        let timestamp = packet.pts.get();
        let end = timestamp.saturating_add_unsigned(packet.block_dur().get());
        let expected = self.next_timestamp.replace(end).unwrap_or(timestamp);
        let gap_frames = self.stream.ticks_to_frames(timestamp.saturating_sub(expected) as f64);
        if self.seconds(gap_frames) > MAX_LOST_SECONDS {
            return Err(RecordingError::Damaged(Some(self.seconds_read().max(0.0))));
        }
        Ok(())
    }

    fn count_damage(&mut self, is_whole: bool) -> Result<(), RecordingError> {
        let (now, packet_seconds) = (self.seconds_read(), self.seconds(self.frames.len() as i64));
        let damage = &mut self.damage;
        if is_whole {
            damage.lost_seconds += std::mem::take(&mut damage.unconfirmed_seconds);
        } else {
            damage.first_seconds.get_or_insert(now.max(0.0));
            damage.unconfirmed_seconds += packet_seconds;
        }
        if damage.lost_seconds > MAX_LOST_SECONDS {
            return Err(RecordingError::Damaged(damage.first_seconds));
        }
        Ok(())
    }

    fn check_length(&self, seconds: f64) -> Result<(), RecordingError> {
        let is_too_long = seconds > (MAX_RECORDING_MINUTES * 60) as f64 + MAX_PADDING_SECONDS;
        if is_too_long { Err(RecordingError::TooLong) } else { Ok(()) }
    }

    fn declared_seconds(&self) -> Option<f64> {
        let frames = i64::try_from(self.stream.declared_frames?).unwrap_or(i64::MAX);
        Some(self.seconds(frames.saturating_sub(self.delay_frames)))
    }

    fn seconds_read(&self) -> f64 {
        self.seconds(self.position)
    }

    fn seconds(&self, frames: i64) -> f64 {
        frames as f64 / f64::from(self.stream.sample_rate)
    }
}
