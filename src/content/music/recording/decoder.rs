//! Gives random access to the frames of a [`Recording`], by decoding a packet at a time.

use std::sync::Arc;

use super::stream::AudioStream;
use super::{Recording, StereoFrame};

const SILENCE: StereoFrame = [0.0; 2];
/// A packet of MP3, AAC or Vorbis needs those before it, so a seek starts this many packets early.
/// An MP3 packet can keep its data up to 511 bytes back, and at the lowest bit rates each packet
/// has room for only about a dozen.
const WARM_UP_PACKETS: usize = 48;
/// A frame that is at most this far ahead is reached by decoding, and not by a seek.
const MAX_SKIPPED_FRAMES: i64 = 16_384;
/// Interpolation reads a little way back, so this many frames stay when the next packet is decoded.
const KEPT_FRAMES: usize = 64;

/// Reads a recording at any position. Reading the frames in order is the cheapest.
pub struct RecordingDecoder {
    recording: Arc<Recording>,
    /// This is `None` once the file has failed, as it does if it is removed or rewritten.
    stream: Option<AudioStream>,
    /// Consecutive frames that end where the stream's next packet starts.
    window: Vec<StereoFrame>,
    window_start: i64,
    packet_frames: Vec<StereoFrame>,
}

impl RecordingDecoder {
    pub fn new(recording: Arc<Recording>) -> Self {
        let mut decoder = Self {
            recording,
            stream: None,
            window: Vec::new(),
            window_start: 0,
            packet_frames: Vec::new(),
        };
        decoder.rewind();
        decoder
    }

    /// Returns one frame. It is silent outside the recording, and wherever the file is damaged.
    pub fn frame(&mut self, position: i64) -> StereoFrame {
        if !(0..self.recording.frame_count as i64).contains(&position) {
            return SILENCE;
        }
        if !(self.window_start..self.window_end()).contains(&position)
            && self.decode_up_to(position).is_none()
        {
            self.stream = None;
            return SILENCE;
        }
        self.window[(position - self.window_start) as usize]
    }

    fn window_end(&self) -> i64 {
        self.window_start + self.window.len() as i64
    }

    /// Leaves `position` inside the window, or returns `None`.
    fn decode_up_to(&mut self, position: i64) -> Option<()> {
        self.stream.as_ref()?;
        if position < self.window_start || position > self.window_end() + MAX_SKIPPED_FRAMES {
            let has_sought = self.seek_before(position).is_some() && self.window_start <= position;
            if !has_sought {
                self.rewind();
            }
        }
        while position >= self.window_end() {
            self.decode_next_packet()?;
        }
        Some(())
    }

    /// Goes back to the song's first packet, which not every format can seek to.
    fn rewind(&mut self) {
        self.stream = AudioStream::open(&*self.recording.source).ok();
        self.window.clear();
        self.window_start = self.recording.packet_starts.first().map_or(0, |start| start.frame);
    }

    /// Seeks to a little before `position`, and decodes the first packet there.
    fn seek_before(&mut self, position: i64) -> Option<()> {
        let recording = self.recording.clone();
        let starts = &recording.packet_starts;
        let index = starts.partition_point(|start| start.frame <= position);
        let target = starts[index.checked_sub(WARM_UP_PACKETS + 2)? + 1];
        self.stream.as_mut()?.seek(target.timestamp).then_some(())?;

        self.window.clear();
        let mut timestamp = 0;
        // A Vorbis decoder gives no frames for the first packet after a seek.
        while self.window.is_empty() {
            timestamp = self.decode_next_packet()?;
        }
        let start =
            starts[starts.partition_point(|it| it.timestamp <= timestamp).checked_sub(1)?];
        let frames_after =
            self.stream.as_ref()?.ticks_to_frames(timestamp.abs_diff(start.timestamp) as f64);
        self.window_start = start.frame.checked_add(frames_after)?;
        Some(())
    }

    /// Moves the window on by one packet, and returns that packet's timestamp.
    fn decode_next_packet(&mut self) -> Option<i64> {
        let stream = self.stream.as_mut()?;
        let packet = stream.next_packet().ok()??;
        stream.decode(&packet, &mut self.packet_frames);

        let dropped = self.window.len().saturating_sub(KEPT_FRAMES);
        self.window.drain(..dropped);
        self.window_start += dropped as i64;
        self.window.extend_from_slice(&self.packet_frames);
        Some(packet.pts.get())
    }
}
