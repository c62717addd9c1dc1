//! Decodes a song's packets in turn. The quirks of each format are dealt with here.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::ops::RangeInclusive;

use symphonia::core::codecs::audio::well_known as codecs;
use symphonia::core::codecs::audio::{AudioCodecId, AudioDecoder};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::well_known as formats;
use symphonia::core::formats::{FormatId, FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::meta::{RawValue, StandardTag, Tag};
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

use super::{
    MAX_RECORDING_BYTES, RecordingError, SongSource, SongStream, SongTags, StereoFrame, downmix,
    mp4_delay,
};

/// A header that states a rate outside this range is damaged.
const SAMPLE_RATES: RangeInclusive<u32> = 1000..=768_000;
/// Samples are clamped to this amplitude, where 1 is full scale. A file of floats can hold any
/// value, and a huge one would swamp the mixer's filter and limiter.
const MAX_AMPLITUDE: f32 = 4.0;

pub struct AudioStream {
    container: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track_id: u32,
    pub sample_rate: u32,
    /// How many frames the file says that it holds. A file that was written to a pipe does not say.
    pub declared_frames: Option<u64>,
    /// The length of one unit of a packet's timestamp or duration.
    frames_per_tick: f64,
    /// The latest packet's samples, interleaved.
    samples: Vec<f32>,
}

impl AudioStream {
    pub fn open(source: &dyn SongSource) -> Result<Self, RecordingError> {
        let mut container = open_container(source, Some(source.byte_count()))?;
        let format = container.format_info().format;
        if [formats::FORMAT_ID_MP3, formats::FORMAT_ID_ADTS].contains(&format) {
            // Given the file's size, symphonia guesses the length of a song that does not state it
            // from its first few frames, and the guess cannot be told from a stated length.
            container = open_container(source, None)?;
        }

        let track = container.default_track(TrackType::Audio).ok_or(RecordingError::Empty)?;
        let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
        let parameters = parameters.ok_or(RecordingError::UnsupportedCodec("an unknown kind"))?;
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(parameters, &Default::default())
            .map_err(|error| match error {
                Error::Unsupported(_) => {
                    RecordingError::UnsupportedCodec(name_of(parameters.codec))
                }
                _ => RecordingError::Damaged(None),
            })?;

        // The decoder's rate comes first, as an MP4 header has no room for one above 65,535.
        let sample_rate = decoder.last_decoded().spec().rate();
        let sample_rate = Some(sample_rate).filter(|rate| *rate > 0).or(parameters.sample_rate);
        let sample_rate = sample_rate
            .filter(|rate| SAMPLE_RATES.contains(rate))
            .ok_or(RecordingError::Damaged(None))?;
        let frames_per_tick = track.time_base.map_or(1.0, |base| {
            f64::from(sample_rate) * f64::from(base.numer.get()) / f64::from(base.denom.get())
        });

        let frame_bits = parameters.bits_per_sample.unwrap_or(0) as usize
            * parameters.channels.as_ref().map_or(0, |channels| channels.count());
        // A program that writes a WAV file to a pipe cannot go back to fill in its length, and
        // leaves a huge one there.
        let is_placeholder = |frames: &u64| {
            is_uncompressed(format)
                && frames.saturating_mul(frame_bits as u64) / 8 > MAX_RECORDING_BYTES
        };
        let declared_frames =
            track.num_frames.filter(|frames| *frames > 0 && !is_placeholder(frames));
        let track_id = track.id;
        Ok(Self {
            container,
            decoder,
            track_id,
            sample_rate,
            declared_frames,
            frames_per_tick,
            samples: Vec::new(),
        })
    }

    fn format(&self) -> FormatId {
        self.container.format_info().format
    }

    /// Returns whether the format has no checksums, so that a decoder may turn damage into noise.
    pub fn is_unchecked(&self) -> bool {
        [codecs::CODEC_ID_MP3, codecs::CODEC_ID_AAC].contains(&self.decoder.codec_params().codec)
    }

    pub fn ticks_to_frames(&self, ticks: f64) -> i64 {
        (ticks * self.frames_per_tick).round() as i64
    }

    /// Returns the song's tags, and how many frames at its start are the encoder's and not the
    /// song's. That is 0 where symphonia has already left them out.
    pub fn read_tags_and_delay(&mut self, source: &dyn SongSource) -> (SongTags, i64) {
        let mut tags: Vec<Tag> = Vec::new();
        let mut log = self.container.metadata();
        loop {
            if let Some(revision) = log.current() {
                let of_tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
                // Later revisions go first, because an old ID3v1 tag cuts its text to 30 letters.
                tags.splice(..0, revision.media.tags.iter().chain(of_tracks).cloned());
            }
            if log.pop().is_none() {
                break;
            }
        }

        let mut song_tags = SongTags::default();
        for tag in &tags {
            let (field, text) = match &tag.std {
                Some(StandardTag::TrackTitle(text)) => (&mut song_tags.title, text),
                Some(StandardTag::Artist(text)) => (&mut song_tags.artist, text),
                _ => continue,
            };
            let text = text.trim_matches(|it: char| it.is_whitespace() || it.is_control());
            if field.is_none() && !text.is_empty() {
                *field = Some(text.to_owned());
            }
        }
        let is_mp4 = self.format() == formats::FORMAT_ID_ISOMP4;
        let delay = is_mp4.then(|| self.mp4_delay(source, &tags)).flatten();
        (song_tags, delay.unwrap_or(0))
    }

    fn mp4_delay(&self, source: &dyn SongSource, tags: &[Tag]) -> Option<i64> {
        let edit = mp4_delay::from_edit_list(&mut source.open().ok()?, self.track_id);
        if let Some(ticks) = edit.filter(|ticks| *ticks > 0) {
            return Some(self.ticks_to_frames(ticks as f64));
        }
        let tag = tags.iter().find(|tag| tag.raw.key.ends_with("iTunSMPB"))?;
        let RawValue::String(value) = &tag.raw.value else { return None };
        mp4_delay::from_itunes_tag(value)?.try_into().ok()
    }

    /// Returns the next packet of sound, or `None` at the end of the song.
    pub fn next_packet(&mut self) -> Result<Option<Packet>, RecordingError> {
        loop {
            match self.container.next_packet() {
                // A cover picture can be a track of its own.
                Ok(Some(packet)) if packet.track_id != self.track_id => {}
                Ok(Some(mut packet)) => {
                    if self.format() == formats::FORMAT_ID_MP3 {
                        // An MP3 that was joined from several states only the first one's length.
                        packet.trim_end = Default::default();
                    }
                    return Ok(Some(packet));
                }
                // Only the first song of a chained Ogg file is played.
                Ok(None) | Err(Error::ResetRequired) => return Ok(None),
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => {
                    // Ogg always marks its end. Other formats are judged by their stated length.
                    let has_end_mark = self.format() == formats::FORMAT_ID_OGG;
                    return if has_end_mark { Err(RecordingError::CutShort) } else { Ok(None) };
                }
                Err(Error::IoError(error)) => return Err(unreadable(&error)),
                Err(_) => return Err(RecordingError::Damaged(None)),
            }
        }
    }

    /// Replaces the contents of `frames` with a packet's sound. A damaged packet gives silence of
    /// its length, and makes this return false.
    pub fn decode(&mut self, packet: &Packet, frames: &mut Vec<StereoFrame>) -> bool {
        let is_unchecked = self.is_unchecked();
        if let Ok(buffer) = self.decoder.decode(packet) {
            buffer.copy_to_vec_interleaved(&mut self.samples);
            let is_in_range = self.samples.iter().all(|sample| sample.abs() <= MAX_AMPLITUDE);
            // Where nothing else shows damage, a sample far beyond full scale is taken for it.
            if is_in_range || !is_unchecked {
                if !is_in_range {
                    self.samples.iter_mut().for_each(limit_sample);
                }
                let gains = downmix::channel_gains(buffer.spec().channels());
                downmix::mix_into(frames, &self.samples, &gains);
                return true;
            }
        }
        let duration = packet.dur.get().saturating_sub(packet.trim_start.get());
        let frame_count = self.ticks_to_frames(duration as f64).min(self.sample_rate.into());
        frames.clear();
        frames.resize(frame_count as usize, [0.0; 2]);
        false
    }

    /// Moves to the packet with this timestamp, or to an earlier one. Returns whether it could.
    pub fn seek(&mut self, timestamp: i64) -> bool {
        let target = SeekTo::Timestamp { ts: Timestamp::new(timestamp), track_id: self.track_id };
        self.decoder.reset();
        self.container.seek(SeekMode::Accurate, target).is_ok()
    }
}

fn limit_sample(sample: &mut f32) {
    *sample = if sample.is_finite() { sample.clamp(-MAX_AMPLITUDE, MAX_AMPLITUDE) } else { 0.0 };
}

fn is_uncompressed(format: FormatId) -> bool {
    [formats::FORMAT_ID_WAVE, formats::FORMAT_ID_AIFF].contains(&format)
}

/// Names a codec for which no decoder could be made.
fn name_of(codec: AudioCodecId) -> &'static str {
    match codec {
        codecs::CODEC_ID_OPUS => "Opus",
        codecs::CODEC_ID_AAC => "HE-AAC or surround AAC",
        codecs::CODEC_ID_AC3 | codecs::CODEC_ID_EAC3 => "Dolby Digital",
        codecs::CODEC_ID_MP1 | codecs::CODEC_ID_MP2 => "MPEG layer 1 or 2",
        _ => "an unknown kind",
    }
}

fn unreadable(error: &io::Error) -> RecordingError {
    RecordingError::Unreadable(error.to_string())
}

fn open_container(
    source: &dyn SongSource,
    byte_count: Option<u64>,
) -> Result<Box<dyn FormatReader>, RecordingError> {
    let stream = source.open().map_err(|error| unreadable(&error))?;
    let media = MediaSourceStream::new(Box::new(Media { stream, byte_count }), Default::default());
    symphonia::default::get_probe()
        .probe(&Hint::new(), media, Default::default(), Default::default())
        .map_err(|error| match error {
            // An M4A file keeps its index at its end, so one that is cut short has none.
            Error::Unsupported(reason) if reason.starts_with("isomp4") => RecordingError::CutShort,
            Error::Unsupported(_) => RecordingError::NotASong,
            Error::IoError(_) => RecordingError::CutShort,
            _ => RecordingError::Damaged(None),
        })
}

/// Adapts a [`SongStream`] to symphonia.
struct Media {
    stream: Box<dyn SongStream>,
    byte_count: Option<u64>,
}

impl Read for Media {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

impl Seek for Media {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.stream.seek(position)
    }
}

impl MediaSource for Media {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        self.byte_count
    }
}
