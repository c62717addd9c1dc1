//! Plays a level's own OGG or WAV file in a loop, resampled so that it stays on the beat.

use std::ops::Range;
use std::sync::Arc;

use kira::{Frame, interpolate_frame};

use super::beat_synced::BeatPlayer;
use crate::content::music::{Recording, RecordingDecoder};

/// A recording that ends no more than this far past a beat loops on that beat, not on the next.
const MAX_OVERRUN_BEATS: f64 = 0.1;
/// Each end of the recording is faded over this time, so that the loop does not click.
const FADE_SECONDS: f64 = 0.002;

pub struct RecordingPlayer {
    decoder: RecordingDecoder,
    /// How many of the recording's frames make one beat.
    frames_per_beat: f64,
    /// The length of the loop. It is a whole number, so that every repeat starts on a beat.
    loop_beats: f64,
    /// The frame at which the sound ends. The rest of the loop, if there is any, is silent.
    end_frame: f64,
    fade_frames: f64,
}

impl RecordingPlayer {
    /// `bpm` is the tempo of the recording itself, whatever the game's speed.
    pub fn new(recording: Arc<Recording>, bpm: f64) -> Self {
        let sample_rate = f64::from(recording.sample_rate);
        let frames_per_beat = sample_rate * 60.0 / bpm;
        let loop_beats = (recording.seconds() * bpm / 60.0 - MAX_OVERRUN_BEATS).ceil().max(1.0);
        let end_frame = (loop_beats * frames_per_beat).min(recording.frame_count as f64);
        Self {
            decoder: RecordingDecoder::new(recording),
            frames_per_beat,
            loop_beats,
            end_frame,
            fade_frames: FADE_SECONDS * sample_rate,
        }
    }

    /// Returns the sound at a fractional frame, interpolated from the four frames around it.
    fn interpolated_frame(&mut self, position: f64) -> Frame {
        let [previous, current, next, after_next] = [-1, 0, 1, 2].map(|offset| {
            let [left, right] = self.decoder.frame(position as i64 + offset);
            Frame::new(left, right)
        });
        interpolate_frame(previous, current, next, after_next, position.fract() as f32)
    }
}

impl BeatPlayer for RecordingPlayer {
    fn render(&mut self, out: &mut [Frame], beats: Range<f64>, _: f32) {
        let beat_step = (beats.end - beats.start) / out.len() as f64;
        for (index, frame) in out.iter_mut().enumerate() {
            let beat_in_loop = (beats.start + index as f64 * beat_step) % self.loop_beats;
            let position = beat_in_loop * self.frames_per_beat;
            // This is negative before the recording starts and after it ends.
            let frames_from_edge = position.min(self.end_frame - position);
            let gain = (frames_from_edge / self.fade_frames).min(1.0);
            if gain > 0.0 {
                *frame += self.interpolated_frame(position) * gain as f32;
            }
        }
    }
}
