//! Plays a recording by the beat, round and round.

use std::ops::Range;
use std::sync::Arc;

use kira::{Frame, interpolate_frame};

use super::beat_synced::BeatPlayer;
use crate::content::music::{Recording, RecordingDecoder};

/// A recording that overruns a beat by no more than this share of one is taken to end on it.
const OVERRUN: f64 = 0.1;
/// Each end is faded over this long, so that the seam cannot click.
const SEAM_SECONDS: f64 = 0.002;

pub struct RecordingPlayer {
    decoder: RecordingDecoder,
    frames_a_beat: f64,
    /// A whole number, so that every round is on the beat.
    beats: f64,
    /// The frame at which a round falls silent.
    last_frame: f64,
    seam_frames: f64,
}

impl RecordingPlayer {
    pub fn new(recording: Arc<Recording>, bpm: f64) -> Self {
        let (rate, beats) = (
            f64::from(recording.sample_rate),
            (recording.seconds() * bpm / 60.0 - OVERRUN).ceil().max(1.0),
        );
        let frames_a_beat = rate * 60.0 / bpm;
        let last_frame = (beats * frames_a_beat).min(recording.frame_count as f64);
        Self {
            decoder: RecordingDecoder::new(recording),
            frames_a_beat,
            beats,
            last_frame,
            seam_frames: SEAM_SECONDS * rate,
        }
    }
}

impl BeatPlayer for RecordingPlayer {
    fn play(&mut self, out: &mut [Frame], beats: Range<f64>, _: f32) {
        let step = (beats.end - beats.start) / out.len() as f64;
        for (index, frame) in out.iter_mut().enumerate() {
            let position = (beats.start + index as f64 * step) % self.beats * self.frames_a_beat;
            let gain = (position.min(self.last_frame - position) / self.seam_frames).min(1.0);
            if gain > 0.0 {
                let [before, at, next, after] = [-1, 0, 1, 2].map(|offset| {
                    let [left, right] = self.decoder.frame(position as i64 + offset);
                    Frame::new(left, right)
                });
                *frame += interpolate_frame(before, at, next, after, position.fract() as f32)
                    * gain as f32;
            }
        }
    }
}
