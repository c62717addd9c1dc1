//! One unbroken playing of a piece, on a kira clock that is steered to the run's beat.
//!
//! The device's clock and the game's drift apart, and a small gap is closed by bending the tempo. A
//! large one means a jump, and the mixer starts a new performance.

use kira::Tween;
use kira::clock::{ClockHandle, ClockSpeed};

use super::LevelSong;
use super::beat_synced::ticks;
use crate::content::music::{Chord, Song};

/// A gap of more than this many seconds is a jump at once.
const JUMP: f64 = 0.25;
/// A smaller one can be only the wait for the device's next buffer, and is a jump if its average passes this.
const LASTING_GAP: f64 = 0.06;
const AVERAGED_SECONDS: f64 = 0.2;
/// The tempo is bent by enough to close the gap in this long.
const CLOSING_SECONDS: f64 = 0.6;
/// The most that it is bent by. A recording's pitch bends with it, so that is bent less.
const SCORE_BEND: f64 = 0.08;
const RECORDING_BEND: f64 = 0.006;

pub struct SongPlayback {
    pub level_song: LevelSong,
    pub speed: f64,
    clock: ClockHandle,
    origin: f64,
    /// The run's beat when it was last seen.
    wanted: f64,
    /// Seconds by which the music is behind, averaged.
    gap: f64,
}

impl SongPlayback {
    /// `clock` is the one that its sounds follow, and has not been started.
    pub fn begin(piece: LevelSong, speed: f64, origin: f64, mut clock: ClockHandle) -> Self {
        clock.start();
        Self { level_song: piece, speed, clock, origin, wanted: origin, gap: 0.0 }
    }

    fn beat(&self) -> f64 {
        self.origin + ticks(self.clock.time())
    }

    pub fn chord(&self) -> Chord {
        match &self.level_song.song {
            Song::Score(score) => score.chord_at(self.beat().max(0.0), self.level_song.boss_beat),
            Song::Recording(_, tonic) => Chord::open_fifth(*tonic),
        }
    }

    /// Steers towards the run's beat, and says whether that is within reach.
    pub fn keeps_up_with(&mut self, beat: f64) -> bool {
        // Starting again would not help a device that has yet to take this one up.
        if !self.clock.ticking() {
            return true;
        }
        let beats_a_second = self.level_song.bpm * self.speed / 60.0;
        let elapsed = (beat - std::mem::replace(&mut self.wanted, beat)) / beats_a_second;
        let gap = (beat - self.beat()) / beats_a_second;
        self.gap += (gap - self.gap) * (elapsed.abs() / AVERAGED_SECONDS).min(0.5);
        let most = if matches!(self.level_song.song, Song::Score(_)) {
            SCORE_BEND
        } else {
            RECORDING_BEND
        };
        self.bend((self.gap / CLOSING_SECONDS).clamp(-most, most));
        gap.abs() < JUMP && self.gap.abs() < LASTING_GAP
    }

    pub fn bend(&mut self, share: f64) {
        self.clock.set_speed(
            ClockSpeed::TicksPerMinute(self.level_song.bpm * self.speed * (1.0 + share)),
            Tween::default(),
        );
    }
}
