//! A dotted-eighth echo that follows the tempo. kira's own delay cannot change its time.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// The delay is a dotted eighth note, halved until it is no longer than the maximum.
const DELAY_BEATS: f64 = 0.75;
const MAX_DELAY_SECONDS: f64 = 0.7;
/// Each repeat is 6 dB quieter than the one before.
const FEEDBACK: f32 = 0.501;
/// The share of the output's power that is echo.
const MIX: f32 = 0.36;
/// A new delay fades in over the old one for this long, as a jump would click.
const CROSSFADE_SECONDS: f32 = 0.04;

/// Sets an [`Echo`]'s tempo from another thread. It holds the delay in microseconds.
#[derive(Clone, Default)]
pub struct EchoTempo(Arc<AtomicU32>);

impl EchoTempo {
    pub fn set(&self, bpm: f64) {
        let mut seconds = DELAY_BEATS * 60.0 / bpm;
        while seconds > MAX_DELAY_SECONDS {
            seconds /= 2.0;
        }
        self.0.store((seconds * 1e6) as u32, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub struct Echo {
    tempo: EchoTempo,
    /// A ring of the latest frames, in which `head` is the next to be written.
    history: Vec<Frame>,
    head: usize,
    /// The delay in frames, and the one before it, which still has this weight in the crossfade.
    delay: usize,
    old_delay: usize,
    old_weight: f32,
}

impl Echo {
    pub fn new(tempo: EchoTempo) -> Self {
        Self { tempo, ..Self::default() }
    }

    fn frame_before(&self, delay: usize) -> Frame {
        self.history[(self.head + self.history.len() - delay) % self.history.len()]
    }
}

impl Effect for Echo {
    fn init(&mut self, sample_rate: u32, _: usize) {
        self.on_change_sample_rate(sample_rate);
    }

    fn on_change_sample_rate(&mut self, sample_rate: u32) {
        let length = (MAX_DELAY_SECONDS * f64::from(sample_rate)) as usize + 1;
        *self = Self { history: vec![Frame::ZERO; length], ..Self::new(self.tempo.clone()) };
    }

    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info<'_>) {
        let seconds = f64::from(self.tempo.0.load(Ordering::Relaxed)) / 1e6;
        let delay = ((seconds / dt) as usize).min(self.history.len());
        if delay != self.delay && self.old_weight == 0.0 {
            self.old_delay = std::mem::replace(&mut self.delay, delay);
            self.old_weight = 1.0;
        }

        let (wet_gain, dry_gain) = (MIX.sqrt(), (1.0 - MIX).sqrt());
        for frame in frames {
            let mut echo = self.frame_before(self.delay);
            if self.old_weight > 0.0 {
                echo += (self.frame_before(self.old_delay) - echo) * self.old_weight;
                self.old_weight = (self.old_weight - dt as f32 / CROSSFADE_SECONDS).max(0.0);
            }
            echo *= FEEDBACK;
            self.history[self.head] = *frame + echo;
            self.head = (self.head + 1) % self.history.len();
            *frame = echo * wet_gain + *frame * dry_gain;
        }
    }
}
