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
    /// The game's speed, where 1 is normal.
    speed: f64,
    /// The clock that the song's sounds follow. It ticks once for each of the level's seconds.
    clock: ClockHandle,
    /// The level's time at which the clock started.
    start_seconds: f64,
    /// The level's time that the game last asked for.
    previous_target: f64,
    /// The moving average of how far the music is behind the run, in seconds.
    average_lag: f64,
}

impl SongPlayback {
    /// Starts `clock`, and with it the sounds that have been set to follow it.
    pub fn start(
        level_song: LevelSong,
        speed: f64,
        start_seconds: f64,
        mut clock: ClockHandle,
    ) -> Self {
        clock.start();
        Self {
            level_song,
            speed,
            clock,
            start_seconds,
            previous_target: start_seconds,
            average_lag: 0.0,
        }
    }

    fn level_seconds(&self) -> f64 {
        self.start_seconds + fractional_ticks(self.clock.time())
    }

    /// Returns the tempo that is being heard.
    pub fn current_bpm(&self) -> f64 {
        self.level_song.tempo.segment_at_seconds(self.level_seconds()).bpm * self.speed
    }

    /// Returns the chord that is playing. A recording's chords are unknown, so it always gives the
    /// open fifth on its tonic.
    pub fn current_chord(&self) -> Chord {
        match &self.level_song.song {
            Song::Score(score) => {
                let LevelSong { tempo, offset, boss_beat, .. } = &self.level_song;
                score.chord_at((tempo.beat_at(self.level_seconds()) + offset).max(0.0), *boss_beat)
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

        let target = self.level_song.tempo.seconds_at(target_beat);
        let elapsed_seconds = (target - self.previous_target) / self.speed;
        self.previous_target = target;
        let lag = (target - self.level_seconds()) / self.speed;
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
        let speed = ClockSpeed::TicksPerSecond(self.speed * (1.0 + fraction));
        self.clock.set_speed(speed, Tween::default());
    }
}
