//! A level's own OGG or WAV file. It stays as small as it is on disk, and is decoded a block at a time.

use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use hound::{SampleFormat, WavReader};
use lewton::audio::{PreviousWindowRight, get_decoded_sample_count, read_audio_packet_generic};
use lewton::header::{IdentHeader, SetupHeader};
use lewton::inside_ogg::read_headers;
use ogg::PacketReader;

pub const MAX_RECORDING_BYTES: usize = 48 << 20;
const WAV_BLOCK: u64 = 1024;

/// Left and right.
pub type StereoFrame = [f32; 2];

pub struct Recording {
    pub sample_rate: u32,
    pub frame_count: u64,
    data: Data,
}

enum Data {
    Wav(Vec<u8>),
    /// Each packet follows the first frame that it holds.
    Vorbis(Box<(IdentHeader, SetupHeader)>, Vec<(u64, Vec<u8>)>),
}

impl fmt::Debug for Recording {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "a recording of {} frames", self.frame_count)
    }
}

impl Recording {
    /// The error finishes a sentence that starts with the file's name.
    pub fn read(bytes: Vec<u8>) -> Result<Self, &'static str> {
        let (recording, channels) = match bytes.first_chunk() {
            _ if bytes.len() > MAX_RECORDING_BYTES => {
                return Err("is larger than the limit of 48 MiB");
            }
            Some(b"RIFF") => Self::read_wav(bytes)?,
            Some(b"OggS") => Self::read_vorbis(&bytes)?,
            _ => return Err("is neither Ogg Vorbis nor WAV"),
        };
        match () {
            _ if recording.frame_count == 0 => Err("holds no sound"),
            _ if channels > 2 => Err("has more than two channels"),
            _ if !(8000..=192_000).contains(&recording.sample_rate) => {
                Err("has a sample rate outside 8 to 192 kHz")
            }
            _ => Ok(recording),
        }
    }

    fn read_wav(bytes: Vec<u8>) -> Result<(Self, u16), &'static str> {
        let reader = WavReader::new(Cursor::new(&bytes))
            .or(Err("is damaged, or is a compressed kind of WAV"))?;
        let (spec, frames) = (reader.spec(), u64::from(reader.duration()));
        if frames > 0 && wav_frames(&bytes, frames - 1).is_none() {
            return Err("is cut short, or has an unusual size of sample");
        }
        Ok((
            Self { sample_rate: spec.sample_rate, frame_count: frames, data: Data::Wav(bytes) },
            spec.channels,
        ))
    }

    fn read_vorbis(bytes: &[u8]) -> Result<(Self, u16), &'static str> {
        let mut reader = PacketReader::new(Cursor::new(bytes));
        let ((ident, _, setup), serial) =
            read_headers(&mut reader).or(Err("is damaged, or is not coded as Vorbis"))?;
        let (mut packets, mut frames) = (Vec::new(), 0);
        loop {
            let packet = reader.read_packet().ok().flatten().ok_or("is damaged or cut short")?;
            if packet.stream_serial() != serial {
                continue;
            }
            let (is_last, stated_frames) = (packet.last_in_stream(), packet.absgp_page());
            if !packet.data.is_empty() {
                let count =
                    get_decoded_sample_count(&ident, &setup, &packet.data).or(Err("is damaged"))?;
                // The first packet only primes the decoder.
                let count = if packets.is_empty() { 0 } else { count as u64 };
                packets.push((frames, packet.data));
                frames += count;
            }
            if is_last {
                let (sample_rate, channels) =
                    (ident.audio_sample_rate, ident.audio_channels.into());
                return Ok((
                    Self {
                        sample_rate,
                        frame_count: frames.min(stated_frames),
                        data: Data::Vorbis(Box::new((ident, setup)), packets),
                    },
                    channels,
                ));
            }
        }
    }

    pub fn seconds(&self) -> f64 {
        self.frame_count as f64 / f64::from(self.sample_rate)
    }
}

/// Up to a block of frames.
fn wav_frames(bytes: &[u8], first: u64) -> Option<Vec<StereoFrame>> {
    let mut reader = WavReader::new(Cursor::new(bytes)).ok()?;
    reader.seek(first as u32).ok()?;
    let spec = reader.spec();
    let (channels, full_scale) =
        (usize::from(spec.channels), (f32::from(spec.bits_per_sample) - 1.0).exp2());
    let count = WAV_BLOCK as usize * channels;
    let samples: hound::Result<Vec<f32>> = match spec.sample_format {
        SampleFormat::Float => reader.samples().take(count).collect(),
        SampleFormat::Int => {
            reader.samples::<i32>().take(count).map(|it| Ok(it? as f32 / full_scale)).collect()
        }
    };
    Some(
        samples.ok()?.chunks_exact(channels).map(|frame| [frame[0], frame[channels - 1]]).collect(),
    )
}

/// Reads a recording at any frame, and cheaply at the next.
pub struct RecordingDecoder {
    recording: Arc<Recording>,
    /// The latest two, each after its first frame, so that reading across their join decodes nothing again.
    blocks: [(u64, Vec<StereoFrame>); 2],
    overlap: PreviousWindowRight,
    next_packet: usize,
}

impl RecordingDecoder {
    pub fn new(recording: Arc<Recording>) -> Self {
        Self {
            recording,
            blocks: Default::default(),
            overlap: PreviousWindowRight::new(),
            next_packet: 0,
        }
    }

    /// Silence outside the recording, and wherever it cannot be decoded.
    pub fn frame(&mut self, index: i64) -> StereoFrame {
        let Some(index) =
            u64::try_from(index).ok().filter(|index| *index < self.recording.frame_count)
        else {
            return [0.0; 2];
        };
        let held = |blocks: &[(u64, Vec<StereoFrame>)]| {
            blocks
                .iter()
                .find_map(|(first, frames)| frames.get(index.checked_sub(*first)? as usize))
                .copied()
        };
        let frame = held(&self.blocks).or_else(|| {
            self.blocks.swap(0, 1);
            self.blocks[0] = self.block_with(index);
            held(&self.blocks)
        });
        frame
            .unwrap_or_default()
            .map(|sample| if sample.is_finite() { sample.clamp(-4.0, 4.0) } else { 0.0 })
    }

    fn block_with(&mut self, index: u64) -> (u64, Vec<StereoFrame>) {
        let (first, length, frames) = match &self.recording.data {
            Data::Wav(bytes) => {
                let first = index - index % WAV_BLOCK;
                (first, WAV_BLOCK, wav_frames(bytes, first))
            }
            Data::Vorbis(headers, packets) => {
                let (ident, setup) = &**headers;
                let wanted = packets.partition_point(|(first, _)| *first <= index) - 1;
                let decode = |packet: usize, overlap: &mut _| {
                    read_audio_packet_generic::<Vec<Vec<f32>>>(
                        ident,
                        setup,
                        &packets[packet].1,
                        overlap,
                    )
                    .ok()
                };
                if std::mem::replace(&mut self.next_packet, wanted + 1) != wanted {
                    self.overlap = PreviousWindowRight::new();
                    decode(wanted - 1, &mut self.overlap);
                }
                let frames = decode(wanted, &mut self.overlap).and_then(|channels| {
                    Some(
                        channels
                            .first()?
                            .iter()
                            .zip(channels.last()?)
                            .map(|(left, right)| [*left, *right])
                            .collect(),
                    )
                });
                let (first, end) = (
                    packets[wanted].0,
                    packets.get(wanted + 1).map_or(self.recording.frame_count, |next| next.0),
                );
                (first, end - first, frames)
            }
        };
        let mut frames = frames.unwrap_or_default();
        frames.resize(length as usize, [0.0; 2]);
        (first, frames)
    }
}
