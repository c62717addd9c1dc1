//! Keeps a song in time with the run.
//!
//! The song follows a kira clock, which runs on the sound device's time and so drifts away from the
//! game's. A small lag is corrected by changing the tempo slightly. A large one means that the run
//! has jumped, and the mixer then starts a new playback at the right beat.

use kira::Tween;
use kira::clock::{ClockHandle, ClockSpeed};

use super::LevelSong;
use super::beat_synced::fractional_ticks;
use crate::content::music::{Chord, Song};

/// A single measurement of this much lag, in either direction, counts as a jump.
const MAX_LAG_SECONDS: f64 = 0.25;
/// A smaller lag may only be the wait for the device's next buffer, so it counts as a jump only
/// when its average reaches this.
const MAX_AVERAGE_LAG_SECONDS: f64 = 0.06;
/// The time constant of the lag's moving average.
const AVERAGING_SECONDS: f64 = 0.2;
/// One measurement never makes up more than this fraction of the average, however long its frame.
const MAX_MEASUREMENT_WEIGHT: f64 = 0.5;
/// The tempo is changed by enough to remove the lag in this time.
const CATCH_UP_SECONDS: f64 = 0.6;
/// The largest change of tempo, as a fraction. A recording's limit is lower because its pitch
/// changes with its tempo.
const MAX_SCORE_CORRECTION: f64 = 0.08;
const MAX_RECORDING_CORRECTION: f64 = 0.006;

/// One uninterrupted playing of a song. Dropping it fades the song out.
pub struct SongPlayback {
    pub level_song: LevelSong,
    /// The tempo before any correction: the level's tempo multiplied by the game's speed.
    bpm: f64,
    /// The clock that the song's sounds follow. It ticks once a beat.
    clock: ClockHandle,
    /// The beat of the song at which the clock started.
    start_beat: f64,
    /// The beat that the game last asked for.
    previous_target_beat: f64,
    /// The moving average of how far the music is behind the run, in seconds.
    average_lag: f64,
}

impl SongPlayback {
    /// Starts `clock`, and with it the sounds that have been set to follow it.
    pub fn start(level_song: LevelSong, bpm: f64, start_beat: f64, mut clock: ClockHandle) -> Self {
        clock.start();
        Self {
            level_song,
            bpm,
            clock,
            start_beat,
            previous_target_beat: start_beat,
            average_lag: 0.0,
        }
    }

    fn current_beat(&self) -> f64 {
        self.start_beat + fractional_ticks(self.clock.time())
    }

    /// Returns the chord that is playing. A recording's chords are unknown, so it always gives the
    /// open fifth on its tonic.
    pub fn current_chord(&self) -> Chord {
        match &self.level_song.song {
            Song::Score(score) => {
                score.chord_at(self.current_beat().max(0.0), self.level_song.boss_beat)
            }
            Song::Recording { tonic, .. } => Chord::open_fifth(*tonic),
        }
    }

    /// Adjusts the tempo to move towards `target_beat`. Returns false if the music is too far from
    /// it to catch up, and must be restarted.
    pub fn sync_to(&mut self, target_beat: f64) -> bool {
        // The device has not started this clock yet, and restarting would not make that sooner.
        if !self.clock.ticking() {
            return true;
        }

        let beats_per_second = self.bpm / 60.0;
        let elapsed_seconds = (target_beat - self.previous_target_beat) / beats_per_second;
        self.previous_target_beat = target_beat;
        let lag = (target_beat - self.current_beat()) / beats_per_second;
        let weight = (elapsed_seconds.abs() / AVERAGING_SECONDS).min(MAX_MEASUREMENT_WEIGHT);
        self.average_lag += (lag - self.average_lag) * weight;

        let limit = match self.level_song.song {
            Song::Score(_) => MAX_SCORE_CORRECTION,
            Song::Recording { .. } => MAX_RECORDING_CORRECTION,
        };
        self.set_tempo_correction((self.average_lag / CATCH_UP_SECONDS).clamp(-limit, limit));
        lag.abs() < MAX_LAG_SECONDS && self.average_lag.abs() < MAX_AVERAGE_LAG_SECONDS
    }

    /// Plays faster than the normal tempo by this fraction, or slower if it is negative.
    pub fn set_tempo_correction(&mut self, fraction: f64) {
        let tempo = ClockSpeed::TicksPerMinute(self.bpm * (1.0 + fraction));
        self.clock.set_speed(tempo, Tween::default());
    }
}
