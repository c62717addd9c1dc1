//! Adapts anything that can render a range of beats into a kira sound that follows a clock.

use std::convert::Infallible;
use std::ops::Range;

use kira::Frame;
use kira::clock::{ClockId, ClockTime};
use kira::info::Info;
use kira::sound::{Sound, SoundData};

/// Music fades in and out briefly, so that starting or stopping in the middle of a note is smooth.
const FADE_IN_SECONDS: f32 = 0.002;
pub const FADE_OUT_SECONDS: f32 = 0.04;

/// A source of music whose position is measured in beats.
pub trait BeatPlayer: Send + 'static {
    /// Renders `beats` into `out`, which starts as silence. `dt` is one frame's length in seconds.
    fn render(&mut self, out: &mut [Frame], beats: Range<f64>, dt: f32);
}

/// Returns a clock's time as a single number of ticks.
pub fn fractional_ticks(time: ClockTime) -> f64 {
    time.ticks as f64 + time.fraction
}

/// A kira sound that plays whichever beats its clock passes, where one tick is one beat. When the
/// clock is dropped, the sound fades out and ends.
pub struct BeatSyncedSound<P> {
    player: P,
    clock: ClockId,
    /// The beat of the song at which the clock started.
    start_beat: f64,
    /// The beat up to which the song has been rendered.
    current_beat: f64,
    /// The tempo in the latest buffer. The fade-out keeps to it once the clock has gone.
    beats_per_frame: f64,
    fade_gain: f32,
    is_fading_out: bool,
}

impl<P> BeatSyncedSound<P> {
    pub fn new(player: P, clock: ClockId, start_beat: f64) -> Self {
        Self {
            player,
            clock,
            start_beat,
            current_beat: start_beat,
            beats_per_frame: 0.0,
            fade_gain: 0.0,
            is_fading_out: false,
        }
    }

    fn apply_fade(&mut self, out: &mut [Frame], dt: f32) {
        let step = if self.is_fading_out { -dt / FADE_OUT_SECONDS } else { dt / FADE_IN_SECONDS };
        for frame in out {
            self.fade_gain = (self.fade_gain + step).clamp(0.0, 1.0);
            *frame *= self.fade_gain;
        }
    }
}

impl<P: BeatPlayer> Sound for BeatSyncedSound<P> {
    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info<'_>) {
        // kira has already advanced the clock to the end of this buffer.
        let clock = info.clock_info(self.clock);
        self.is_fading_out = clock.is_none();
        let end_beat = match clock {
            Some(clock) => self.start_beat + fractional_ticks(clock.time),
            None => self.current_beat + self.beats_per_frame * out.len() as f64,
        };
        let beats = self.current_beat..end_beat;
        self.current_beat = end_beat;

        out.fill(Frame::ZERO);
        if beats.is_empty() {
            self.fade_gain = 0.0;
            return;
        }
        self.beats_per_frame = (beats.end - beats.start) / out.len() as f64;
        self.player.render(out, beats, dt as f32);
        if self.is_fading_out || self.fade_gain < 1.0 {
            self.apply_fade(out, dt as f32);
        }
    }

    fn finished(&self) -> bool {
        self.is_fading_out && self.fade_gain == 0.0
    }
}

impl<P: BeatPlayer> SoundData for BeatSyncedSound<P> {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
