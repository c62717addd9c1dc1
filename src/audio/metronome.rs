//! Clicks on each of a level's beats, and higher on the first of each bar.

use std::f32::consts::TAU;

use kira::Frame;

use super::beat_synced::{BeatPlayer, BufferSpan};
use crate::content::TempoMap;

const BEATS_PER_BAR: f64 = 4.0;
const BAR_HERTZ: f32 = 1760.0;
const BEAT_HERTZ: f32 = 1175.0;
const CLICK_SECONDS: f32 = 0.04;
const AMPLITUDE: f32 = 0.6;

pub struct MetronomePlayer {
    pub tempo: TempoMap,
}

impl BeatPlayer for MetronomePlayer {
    fn render(&mut self, out: &mut [Frame], span: BufferSpan, dt: f32) {
        let seconds = span.level_seconds;
        let step = (seconds.end - seconds.start) / out.len() as f64;
        // A click keeps its pitch and its length in slow playback, so its age is in real time.
        let real_seconds_per_second = f64::from(dt) / step;
        for (index, frame) in out.iter_mut().enumerate() {
            let now = seconds.start + index as f64 * step;
            let beat = self.tempo.beat_at(now).floor();
            let age = ((now - self.tempo.seconds_at(beat)) * real_seconds_per_second) as f32;
            if age < CLICK_SECONDS {
                let hertz = if beat % BEATS_PER_BAR == 0.0 { BAR_HERTZ } else { BEAT_HERTZ };
                let envelope = (1.0 - age / CLICK_SECONDS).powi(2);
                *frame = Frame::from_mono(AMPLITUDE * envelope * (TAU * hertz * age).sin());
            }
        }
    }
}
