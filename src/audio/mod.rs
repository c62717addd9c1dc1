//! Music and sound effects.
//!
//! Once a frame the game sends a [`MusicState`], which says what song should be playing and at what
//! beat, and the [`mixer`] keeps the music in step with it. Audio never affects the game.
//!
//! Only [`device`] deals with threads and speakers. [`OfflineMixer`] runs the same mixer without
//! either, for the `music` command, the browser and the tests.

mod beat_synced;
mod boss_cues;
#[cfg(test)]
mod cue_tests;
mod cues;
#[cfg_attr(target_family = "wasm", path = "device.web.rs")]
mod device;
mod drums;
mod effects;
mod instrument_player;
mod mixer;
mod offline;
mod oscillator;
mod playback;
mod recording_player;
mod sound_effects;
mod sound_layer;
mod synth;
#[cfg(test)]
mod tests;

pub use boss_cues::{BOSS_FANFARE_SECONDS, is_boss_beaten};
pub use offline::OfflineMixer;
pub use sound_effects::Sound;

use crate::content::music::{Song, title_score};
use crate::content::{AssetLibrary, Level, TICKS_PER_SECOND};
use crate::sim::{Event, Outcome, Snapshot};
use cues::SoundCue;
use device::AudioDevice;

/// The sample rate of the sound effects and of [`OfflineMixer`], in hertz. A real sound device
/// uses its own rate.
pub const SAMPLE_RATE: u32 = 44_100;

/// A song together with how one level plays it. The music restarts if any of this changes.
#[derive(Clone, Debug, PartialEq)]
struct LevelSong {
    song: Song,
    bpm: f64,
    /// The beat of the song at which its boss sections begin, if the level has a boss.
    boss_beat: Option<f64>,
}

/// How the music relates to the run.
#[derive(Clone, Copy, Debug, PartialEq)]
enum PlaybackMode {
    /// The music keeps to the run's beat. `speed` is the game's speed, where 1 is normal.
    Synced { speed: f64 },
    /// The run is paused or lost, and the music plays on through a low-pass filter.
    Muffled,
    /// There is no run to keep to, so the music plays on at its own pace.
    Free,
}

/// What the music should be doing at this moment.
///
/// Each one describes the whole state, so a newly opened mixer can start from any of them.
#[derive(Clone, Debug)]
pub struct MusicState {
    level_song: LevelSong,
    /// The position in the song, in beats.
    beat: f64,
    mode: PlaybackMode,
    /// The length of the player's scoring chain. Some instruments play only during a long chain.
    chain: u32,
}

impl MusicState {
    /// The title screen's music, with every instrument playing.
    pub fn for_title(library: &AssetLibrary) -> Self {
        let score = title_score(library);
        let level_song = LevelSong { bpm: score.bpm, song: Song::Score(score), boss_beat: None };
        Self { level_song, beat: 0.0, mode: PlaybackMode::Free, chain: u32::MAX }
    }

    /// The music for a run that is `tick_fraction` of a tick past `snapshot`. `speed` is the game's
    /// speed: 1 is normal, and 0 is paused.
    pub fn for_run(level: &Level, snapshot: &Snapshot, tick_fraction: f64, speed: f64) -> Self {
        let music = &level.music;
        let is_cleared = snapshot.outcome == Some(Outcome::Cleared);

        // Beating the boss removes `boss_beat`. That changes the `LevelSong`, so the song restarts
        // from its calm opening.
        let has_boss = level.boss.is_some() && !is_cleared && matches!(music.song, Song::Score(_));
        let boss_beat = has_boss.then(|| (level.length + music.offset).ceil().max(0.0));
        let level_song = LevelSong { song: music.song.clone(), bpm: level.track.bpm(), boss_beat };

        let mode = match snapshot.outcome {
            _ if speed == 0.0 => PlaybackMode::Muffled,
            Some(Outcome::Cleared) => PlaybackMode::Free,
            Some(_) => PlaybackMode::Muffled,
            None => PlaybackMode::Synced { speed },
        };
        let beat = if is_cleared {
            0.0
        } else {
            let seconds = (f64::from(snapshot.tick) + tick_fraction) / TICKS_PER_SECOND;
            level.track.seconds_to_beats(seconds) + music.offset
        };
        Self { level_song, beat, mode, chain: snapshot.chain }
    }
}

/// The player's volume settings, each from 0 (silent) to 1 (full).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volumes {
    pub music: f64,
    pub effects: f64,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { music: 1.0, effects: 1.0 }
    }
}

/// A message from the game to the mixer.
enum MixerCommand {
    SyncMusic(MusicState),
    PlaySound(SoundCue),
}

/// The game's handle to the sound system. None of its methods block.
pub struct Audio {
    device: AudioDevice,
    volumes: Volumes,
}

impl Audio {
    /// Opens the sound device. If there is none, the game prints one note and stays silent until a
    /// device appears.
    pub fn start() -> Self {
        Self { device: AudioDevice::start(), volumes: Volumes::default() }
    }

    /// Sets both volumes, each from 0 to 1. They reach the mixer with the next command.
    pub fn set_volumes(&mut self, music: f64, effects: f64) {
        self.volumes = Volumes { music, effects };
    }

    /// Tells the mixer where the music should be. Call this every frame; between calls the music
    /// plays on by itself.
    pub fn sync_music(&self, state: MusicState) {
        self.device.send(MixerCommand::SyncMusic(state), self.volumes);
    }

    /// Plays a sound effect that has no position, such as a menu's.
    pub fn play(&self, sound: Sound) {
        self.device.send(MixerCommand::PlaySound(SoundCue::centered(sound)), self.volumes);
    }

    /// Plays the sounds for one tick's events, given the snapshots from before and after the tick.
    pub fn play_events(
        &self,
        level: &Level,
        events: &[Event],
        previous: &Snapshot,
        current: &Snapshot,
    ) {
        for cue in cues::for_tick(level, events, previous, current) {
            self.device.send(MixerCommand::PlaySound(cue), self.volumes);
        }
    }

    /// Plays the sounds of a boss's death. Call this in each tick after a run's `last` snapshot.
    pub fn play_ending(&self, level: &Level, last: &Snapshot, ticks_since_end: u32) {
        for cue in boss_cues::for_death(level, last, ticks_since_end) {
            self.device.send(MixerCommand::PlaySound(cue), self.volumes);
        }
    }
}
