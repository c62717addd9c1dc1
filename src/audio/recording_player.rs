//! Plays a level's own song in a loop, resampled to the device's rate and the game's speed.

use std::sync::Arc;

use kira::{Frame, interpolate_frame};

use super::beat_synced::{BeatPlayer, BufferSpan};
use crate::content::music::{Recording, RecordingDecoder, SongPlayhead};

/// Each end of the recording and of its loop is faded over this time, so that it does not click.
const FADE_SECONDS: f64 = 0.002;
/// The loop jumps back this long before its beat, so that the fades leave that beat's attack whole.
const SEAM_LEAD_SECONDS: f64 = 0.004;
/// No more than this many points of the recording are averaged into one frame of the output.
const MAX_TAPS: f64 = 8.0;

pub struct RecordingPlayer {
    decoder: RecordingDecoder,
    playhead: SongPlayhead,
    sample_rate: f64,
    /// The time in the song at which it stops or loops, whichever comes first.
    end_seconds: f64,
}

impl RecordingPlayer {
    pub fn new(recording: Arc<Recording>, playhead: SongPlayhead) -> Self {
        Self {
            sample_rate: f64::from(recording.sample_rate),
            end_seconds: (playhead.loop_seconds.end - SEAM_LEAD_SECONDS).min(recording.seconds()),
            decoder: RecordingDecoder::new(recording),
            playhead,
        }
    }

    /// Returns the sound at a time in the song, interpolated from the four frames around it.
    fn interpolated_frame(&mut self, seconds: f64) -> Frame {
        let position = seconds * self.sample_rate;
        let [previous, current, next, after_next] = [-1, 0, 1, 2].map(|offset| {
            let [left, right] = self.decoder.frame(position as i64 + offset);
            Frame::new(left, right)
        });
        interpolate_frame(previous, current, next, after_next, position.fract() as f32)
    }
}

impl BeatPlayer for RecordingPlayer {
    fn render(&mut self, out: &mut [Frame], span: BufferSpan, _: f32) {
        let seconds = span.level_seconds;
        let step = (seconds.end - seconds.start) / out.len() as f64;
        // A song at a far higher rate than the device's is averaged down, so that what is too high
        // to hear in it is not folded back into noise.
        let taps = (step * self.sample_rate).round().clamp(1.0, MAX_TAPS);
        let loop_start_seconds = (self.playhead.loop_seconds.start - SEAM_LEAD_SECONDS).max(0.0);
        for (index, frame) in out.iter_mut().enumerate() {
            let (ahead, has_looped) =
                self.playhead.position(seconds.start + index as f64 * step + SEAM_LEAD_SECONDS);
            let position = ahead - SEAM_LEAD_SECONDS;
            let start_seconds = if has_looped { loop_start_seconds } else { 0.0 };
            // This is negative before the recording starts and after it ends.
            let seconds_from_edge = (position - start_seconds).min(self.end_seconds - position);
            let gain = (seconds_from_edge / FADE_SECONDS).min(1.0);
            if gain > 0.0 {
                for tap in 0..taps as u32 {
                    let sound = self.interpolated_frame(position + step * f64::from(tap) / taps);
                    *frame += sound * (gain / taps) as f32;
                }
            }
        }
    }
}
