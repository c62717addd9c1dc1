//! Gives random access to the frames of a [`Recording`], by decoding and caching small blocks.

use std::sync::Arc;

use lewton::audio::PreviousWindowRight;

use super::recording::{
    EncodedAudio, Recording, StereoFrame, VorbisStream, WAV_BLOCK_FRAMES, decode_wav_block,
};

const SILENCE: StereoFrame = [0.0; 2];
/// Samples are clamped to this amplitude, where 1 is full scale. A file of floats can hold any
/// value, and a huge one would swamp the mixer's filter and limiter.
const MAX_AMPLITUDE: f32 = 4.0;

/// Consecutive frames that have been decoded.
#[derive(Default)]
struct DecodedBlock {
    first_frame: u64,
    frames: Vec<StereoFrame>,
}

impl DecodedBlock {
    /// Makes a block of exactly `length` frames. Any that could not be decoded are silent, so that
    /// a damaged block is not decoded again for each of its frames.
    fn new(first_frame: u64, length: u64, decoded: Option<Vec<StereoFrame>>) -> Self {
        let mut frames = decoded.unwrap_or_default();
        frames.resize(length as usize, SILENCE);
        Self { first_frame, frames }
    }

    /// Returns the frame at this position in the recording, if the block holds it.
    fn get(&self, position: u64) -> Option<StereoFrame> {
        let index = position.checked_sub(self.first_frame)?;
        self.frames.get(index as usize).copied()
    }
}

/// Reads a recording at any position. Reading the frames in order is the cheapest.
pub struct RecordingDecoder {
    recording: Arc<Recording>,
    /// The two latest blocks, newest first. Interpolation reads back and forth across the boundary
    /// between two blocks, and keeping both saves decoding them again.
    cache: [DecodedBlock; 2],
    vorbis: VorbisDecoderState,
}

impl RecordingDecoder {
    pub fn new(recording: Arc<Recording>) -> Self {
        let vorbis = VorbisDecoderState { overlap: PreviousWindowRight::new(), next_packet: 0 };
        Self { recording, cache: Default::default(), vorbis }
    }

    /// Returns one frame. It is silent outside the recording, and wherever the file is damaged.
    pub fn frame(&mut self, position: i64) -> StereoFrame {
        let position = match u64::try_from(position) {
            Ok(position) if position < self.recording.frame_count => position,
            _ => return SILENCE,
        };
        let frame = self.cached_frame(position).or_else(|| {
            self.cache.swap(0, 1);
            self.cache[0] = self.decode_block_containing(position);
            self.cached_frame(position)
        });
        frame.unwrap_or(SILENCE).map(sanitize_sample)
    }

    fn cached_frame(&self, position: u64) -> Option<StereoFrame> {
        self.cache.iter().find_map(|block| block.get(position))
    }

    fn decode_block_containing(&mut self, position: u64) -> DecodedBlock {
        match &self.recording.audio {
            EncodedAudio::Wav(bytes) => {
                let first_frame = position - position % WAV_BLOCK_FRAMES;
                let frames = decode_wav_block(bytes, first_frame);
                DecodedBlock::new(first_frame, WAV_BLOCK_FRAMES, frames)
            }
            EncodedAudio::Vorbis(stream) => {
                let packets = &stream.packets;
                let index = packets.partition_point(|packet| packet.first_frame <= position) - 1;
                let first_frame = packets[index].first_frame;
                let end_frame = match packets.get(index + 1) {
                    Some(next) => next.first_frame,
                    None => self.recording.frame_count,
                };
                let frames = self.vorbis.decode(stream, index);
                DecodedBlock::new(first_frame, end_frame - first_frame, frames)
            }
        }
    }
}

/// What a Vorbis decoder carries over from one packet to the next.
struct VorbisDecoderState {
    /// The end of the previous packet's sound, which is blended into the start of the next.
    overlap: PreviousWindowRight,
    /// The index of the packet that `overlap` leads into.
    next_packet: usize,
}

impl VorbisDecoderState {
    fn decode(&mut self, stream: &VorbisStream, packet: usize) -> Option<Vec<StereoFrame>> {
        if packet != self.next_packet {
            // After a seek, the packet before is decoded only to rebuild the overlap. There always
            // is one, because the stream's first packet holds no frames.
            self.overlap = PreviousWindowRight::new();
            stream.decode_packet(packet - 1, &mut self.overlap);
        }
        self.next_packet = packet + 1;
        stream.decode_packet(packet, &mut self.overlap)
    }
}

fn sanitize_sample(sample: f32) -> f32 {
    if sample.is_finite() { sample.clamp(-MAX_AMPLITUDE, MAX_AMPLITUDE) } else { 0.0 }
}
