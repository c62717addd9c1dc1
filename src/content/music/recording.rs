//! Checks and holds a level's own OGG or WAV file.
//!
//! The audio stays in memory in its encoded form, so it takes about as much room as the file does.
//! [`RecordingDecoder`](super::RecordingDecoder) decodes it a block at a time as it is played.

use std::fmt;
use std::io::Cursor;
use std::ops::RangeInclusive;

use hound::{SampleFormat, WavReader};
use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader};
use lewton::inside_ogg::read_headers;
use ogg::PacketReader;

pub const MAX_RECORDING_BYTES: usize = 48 * 1024 * 1024;
const MAX_CHANNELS: u16 = 2;
const VALID_SAMPLE_RATES: RangeInclusive<u32> = 8000..=192_000;
/// A WAV file is decoded in blocks of this many frames.
pub(super) const WAV_BLOCK_FRAMES: u64 = 1024;

/// The left and right samples for one instant. A mono recording has the same sample in both.
pub type StereoFrame = [f32; 2];

/// An audio file that has been checked, and can be played.
pub struct Recording {
    pub sample_rate: u32,
    pub frame_count: u64,
    channel_count: u16,
    pub(super) audio: EncodedAudio,
}

pub(super) enum EncodedAudio {
    /// The bytes of the whole file.
    Wav(Vec<u8>),
    Vorbis(Box<VorbisStream>),
}

/// A Vorbis stream, taken out of its Ogg container so that any packet can be reached at once.
pub(super) struct VorbisStream {
    ident_header: IdentHeader,
    setup_header: SetupHeader,
    pub packets: Vec<VorbisPacket>,
}

pub(super) struct VorbisPacket {
    /// The position in the recording of the first frame that this packet decodes to.
    pub first_frame: u64,
    data: Vec<u8>,
}

/// This leaves out the audio, which can be many megabytes.
impl fmt::Debug for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a recording of {} frames", self.frame_count)
    }
}

impl Recording {
    /// Checks the bytes of a file, whose kind is told from its contents. An error is worded to
    /// follow the file's name, as in "`song.ogg` is damaged".
    pub fn read(bytes: Vec<u8>) -> Result<Self, &'static str> {
        if bytes.len() > MAX_RECORDING_BYTES {
            return Err("is larger than the limit of 48 MiB");
        }
        let recording = match bytes.first_chunk() {
            Some(b"RIFF") => Self::read_wav(bytes)?,
            Some(b"OggS") => Self::read_vorbis(&bytes)?,
            _ => return Err("is neither Ogg Vorbis nor WAV"),
        };

        if recording.frame_count == 0 {
            Err("holds no sound")
        } else if recording.channel_count > MAX_CHANNELS {
            Err("has more than two channels")
        } else if !VALID_SAMPLE_RATES.contains(&recording.sample_rate) {
            Err("has a sample rate outside 8 to 192 kHz")
        } else {
            Ok(recording)
        }
    }

    fn read_wav(bytes: Vec<u8>) -> Result<Self, &'static str> {
        let reader = WavReader::new(Cursor::new(&bytes))
            .or(Err("is damaged, or is a compressed kind of WAV"))?;
        let spec = reader.spec();
        let frame_count = u64::from(reader.duration());
        // If the last frame can be decoded, then the file is whole and its samples are readable.
        if frame_count > 0 && decode_wav_block(&bytes, frame_count - 1).is_none() {
            return Err("is cut short, or has an unusual size of sample");
        }
        Ok(Self {
            sample_rate: spec.sample_rate,
            frame_count,
            channel_count: spec.channels,
            audio: EncodedAudio::Wav(bytes),
        })
    }

    fn read_vorbis(bytes: &[u8]) -> Result<Self, &'static str> {
        let mut reader = PacketReader::new(Cursor::new(bytes));
        let ((ident_header, _, setup_header), stream_serial) =
            read_headers(&mut reader).or(Err("is damaged, or is not coded as Vorbis"))?;

        let mut packets = Vec::new();
        let mut decodable_frames = 0;
        // The last Ogg page declares the true length, which trims the last packet's padding.
        let declared_frames = loop {
            let packet = reader.read_packet().ok().flatten().ok_or("is damaged or cut short")?;
            if packet.stream_serial() != stream_serial {
                continue;
            }
            let final_length = packet.last_in_stream().then(|| packet.absgp_page());

            if !packet.data.is_empty() {
                let frames = get_decoded_sample_count(&ident_header, &setup_header, &packet.data)
                    .or(Err("is damaged"))?;
                // The first packet only primes the decoder, and yields no frames.
                let frames = if packets.is_empty() { 0 } else { frames as u64 };
                packets.push(VorbisPacket { first_frame: decodable_frames, data: packet.data });
                decodable_frames += frames;
            }
            if let Some(length) = final_length {
                break length;
            }
        };

        Ok(Self {
            sample_rate: ident_header.audio_sample_rate,
            frame_count: decodable_frames.min(declared_frames),
            channel_count: ident_header.audio_channels.into(),
            audio: EncodedAudio::Vorbis(Box::new(VorbisStream {
                ident_header,
                setup_header,
                packets,
            })),
        })
    }

    pub fn seconds(&self) -> f64 {
        self.frame_count as f64 / f64::from(self.sample_rate)
    }
}

impl VorbisStream {
    /// Decodes one packet. Each packet overlaps the one before, so `overlap` must come from
    /// decoding that one. Returns `None` if the packet is damaged.
    pub fn decode_packet(
        &self,
        index: usize,
        overlap: &mut PreviousWindowRight,
    ) -> Option<Vec<StereoFrame>> {
        let data = &self.packets[index].data;
        let channels: Vec<Vec<f32>> =
            read_audio_packet_generic(&self.ident_header, &self.setup_header, data, overlap)
                .ok()?;
        let left = channels.first()?;
        let right = channels.last()?;
        Some(left.iter().zip(right).map(|(left, right)| [*left, *right]).collect())
    }
}

/// Decodes up to [`WAV_BLOCK_FRAMES`] frames of a WAV file. Returns `None` if they are damaged.
pub(super) fn decode_wav_block(bytes: &[u8], first_frame: u64) -> Option<Vec<StereoFrame>> {
    let mut reader = WavReader::new(Cursor::new(bytes)).ok()?;
    reader.seek(first_frame as u32).ok()?;
    let spec = reader.spec();
    let channels = usize::from(spec.channels);
    let sample_count = WAV_BLOCK_FRAMES as usize * channels;

    let samples: hound::Result<Vec<f32>> = match spec.sample_format {
        SampleFormat::Float => reader.samples().take(sample_count).collect(),
        SampleFormat::Int => {
            let full_scale = (f32::from(spec.bits_per_sample) - 1.0).exp2();
            let integers = reader.samples::<i32>().take(sample_count);
            integers.map(|sample| Ok(sample? as f32 / full_scale)).collect()
        }
    };
    let samples = samples.ok()?;
    Some(samples.chunks_exact(channels).map(|frame| [frame[0], frame[channels - 1]]).collect())
}
