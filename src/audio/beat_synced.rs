//! Adapts anything that can render a stretch of a level into a kira sound that follows a clock.

use std::convert::Infallible;
use std::ops::Range;

use kira::Frame;
use kira::clock::{ClockId, ClockTime};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::track::TrackHandle;

use super::LevelSong;
use crate::content::TempoMap;

/// Music fades in and out briefly, so that starting or stopping in the middle of a note is smooth.
const FADE_IN_SECONDS: f32 = 0.002;
const FADE_OUT_SECONDS: f32 = 0.04;

/// The stretch of a level that one buffer of sound covers.
pub struct BufferSpan {
    /// The time since the level's beat 0.
    pub level_seconds: Range<f64>,
    /// The same stretch in the song's beats, which are the level's plus its offset.
    pub song_beats: Range<f64>,
}

/// A source of music that can play any stretch of a level.
pub trait BeatPlayer: Send + 'static {
    /// Renders `span` into `out`, which starts as silence. `dt` is one frame's length in seconds.
    fn render(&mut self, out: &mut [Frame], span: BufferSpan, dt: f32);
}

/// Returns a clock's time as a single number of ticks.
pub fn fractional_ticks(time: ClockTime) -> f64 {
    time.ticks as f64 + time.fraction
}

/// What all the sounds of one playing of a song start with.
pub struct SoundStart<'a> {
    pub clock: ClockId,
    pub level_song: &'a LevelSong,
    /// The level's time at which the clock starts.
    pub start_seconds: f64,
}

impl SoundStart<'_> {
    /// Returns `None` if the track has no room for another sound.
    pub fn play(&self, player: impl BeatPlayer, track: &mut TrackHandle) -> Option<()> {
        let sound = BeatSyncedSound {
            player,
            clock: self.clock,
            tempo: self.level_song.tempo.clone(),
            offset: self.level_song.offset,
            start_seconds: self.start_seconds,
            current_seconds: self.start_seconds,
            seconds_per_frame: 0.0,
            fade_gain: 0.0,
            is_fading_out: false,
        };
        track.play(sound).ok()
    }
}

/// A kira sound that plays whichever stretch of the level its clock passes, where one tick is one
/// of the level's seconds. When the clock is dropped, the sound fades out and ends.
struct BeatSyncedSound<P> {
    player: P,
    clock: ClockId,
    tempo: TempoMap,
    /// The beat of the song that is heard at the level's beat 0.
    offset: f64,
    /// The level's time at which the clock started.
    start_seconds: f64,
    /// The level's time up to which the song has been rendered.
    current_seconds: f64,
    /// The speed in the latest buffer. The fade-out keeps to it once the clock has gone.
    seconds_per_frame: f64,
    fade_gain: f32,
    is_fading_out: bool,
}

impl<P> BeatSyncedSound<P> {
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
        let end_seconds = match clock {
            Some(clock) => self.start_seconds + fractional_ticks(clock.time),
            None => self.current_seconds + self.seconds_per_frame * out.len() as f64,
        };
        let seconds = self.current_seconds..end_seconds;
        self.current_seconds = end_seconds;

        out.fill(Frame::ZERO);
        if seconds.is_empty() {
            self.fade_gain = 0.0;
            return;
        }
        self.seconds_per_frame = (seconds.end - seconds.start) / out.len() as f64;
        let [start, end] =
            [seconds.start, seconds.end].map(|it| self.tempo.beat_at(it) + self.offset);
        self.player.render(
            out,
            BufferSpan { level_seconds: seconds, song_beats: start..end },
            dt as f32,
        );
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
