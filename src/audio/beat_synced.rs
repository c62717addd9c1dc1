//! Makes a kira sound of anything that can play a stretch of beats.

use std::convert::Infallible;
use std::ops::Range;

use kira::Frame;
use kira::clock::{ClockId, ClockTime};
use kira::info::Info;
use kira::sound::{Sound, SoundData};

const FADE_IN_SECONDS: f32 = 0.002;
pub const FADE_OUT_SECONDS: f32 = 0.04;

pub trait BeatPlayer: Send + 'static {
    /// Adds the sound of `beats` to `out`, in which a frame lasts `dt` seconds.
    fn play(&mut self, out: &mut [Frame], beats: Range<f64>, dt: f32);
}

pub fn ticks(time: ClockTime) -> f64 {
    time.ticks as f64 + time.fraction
}

/// Moves with a clock that ticks in beats, and fades away when the clock is dropped.
pub struct BeatSyncedSound<P> {
    player: P,
    clock: ClockId,
    /// The beat at the clock's start.
    origin: f64,
    beat: f64,
    beats_a_frame: f64,
    gain: f32,
    is_ending: bool,
}

impl<P> BeatSyncedSound<P> {
    pub fn new(player: P, clock: ClockId, origin: f64) -> Self {
        Self {
            player,
            clock,
            origin,
            beat: origin,
            beats_a_frame: 0.0,
            gain: 0.0,
            is_ending: false,
        }
    }
}

impl<P: BeatPlayer> Sound for BeatSyncedSound<P> {
    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info<'_>) {
        // kira has already moved the clock to the end of these frames.
        let by_clock = info.clock_info(self.clock).map(|clock| self.origin + ticks(clock.time));
        self.is_ending = by_clock.is_none();
        let end = by_clock.unwrap_or(self.beat + self.beats_a_frame * out.len() as f64);
        let beats = std::mem::replace(&mut self.beat, end)..end;
        out.fill(Frame::ZERO);
        if beats.is_empty() {
            self.gain = 0.0;
            return;
        }
        self.beats_a_frame = (beats.end - beats.start) / out.len() as f64;
        self.player.play(out, beats, dt as f32);
        if self.is_ending || self.gain < 1.0 {
            let change =
                dt as f32 / if self.is_ending { -FADE_OUT_SECONDS } else { FADE_IN_SECONDS };
            for frame in out {
                self.gain = (self.gain + change).clamp(0.0, 1.0);
                *frame *= self.gain;
            }
        }
    }

    fn finished(&self) -> bool {
        self.is_ending && self.gain == 0.0
    }
}

impl<P: BeatPlayer> SoundData for BeatSyncedSound<P> {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
