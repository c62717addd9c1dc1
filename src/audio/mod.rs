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
mod echo;
mod effects;
mod instrument_player;
mod metronome;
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

use std::cell::Cell;

pub use boss_cues::{BOSS_FANFARE_SECONDS, is_boss_beaten};
pub use offline::OfflineMixer;
pub use sound_effects::Sound;

use crate::content::music::{Song, title_score};
use crate::content::{AssetLibrary, Level, TICKS_PER_SECOND, TempoMap};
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
    tempo: TempoMap,
    /// The beat of the song that is heard at the level's beat 0.
    offset: f64,
    /// The level's beats between which a recording loops, if the level chooses them.
    loop_beats: Option<[f64; 2]>,
    /// The beat of the song at which its boss sections begin, if the level has a boss.
    boss_beat: Option<f64>,
    metronome: Metronome,
}

impl LevelSong {
    /// A song on its own, at a steady tempo.
    fn steady(song: Song, bpm: f64) -> Self {
        Self {
            song,
            tempo: TempoMap::steady(bpm),
            offset: 0.0,
            loop_beats: None,
            boss_beat: None,
            metronome: Metronome::Off,
        }
    }
}

/// Whether a click marks each of the level's beats.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Metronome {
    Off,
    OverSong,
    /// The song is not played.
    Alone,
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
    /// The level's beat.
    beat: f64,
    mode: PlaybackMode,
    /// The length of the player's scoring chain. Some instruments play only during a long chain.
    chain: u32,
}

impl MusicState {
    /// The title screen's music, with every instrument playing.
    pub fn for_title(library: &AssetLibrary) -> Self {
        let score = title_score(library);
        let level_song = LevelSong::steady(Song::Score(score.clone()), score.bpm);
        Self { level_song, beat: 0.0, mode: PlaybackMode::Free, chain: u32::MAX }
    }

    /// Only a metronome, which has reached `beat`.
    pub fn for_metronome(library: &AssetLibrary, bpm: f64, beat: f64) -> Self {
        let silent_song = LevelSong::steady(Song::Score(title_score(library)), bpm);
        let level_song = LevelSong { metronome: Metronome::Alone, ..silent_song };
        Self { level_song, beat, mode: PlaybackMode::Synced { speed: 1.0 }, chain: 0 }
    }

    /// A level's music at `beat`, with every instrument playing. `speed` is 1 for normal, and 0 for
    /// paused.
    pub fn for_level(level: &Level, beat: f64, speed: f64) -> Self {
        let level_song = LevelSong {
            song: level.music.song.clone(),
            tempo: level.track.tempo.clone(),
            offset: level.music.offset,
            loop_beats: level.music.loop_beats,
            boss_beat: level.boss_music_beat(),
            metronome: Metronome::Off,
        };
        let mode =
            if speed == 0.0 { PlaybackMode::Muffled } else { PlaybackMode::Synced { speed } };
        Self { level_song, beat, mode, chain: u32::MAX }
    }

    /// The music for a run that is `tick_fraction` of a tick past `snapshot`. `speed` is the game's
    /// speed: 1 is normal, and 0 is paused.
    pub fn for_run(level: &Level, snapshot: &Snapshot, tick_fraction: f64, speed: f64) -> Self {
        let seconds = (f64::from(snapshot.tick) + tick_fraction) / TICKS_PER_SECOND;
        let beat = level.track.tempo.beat_at(seconds);
        let mut state = Self { chain: snapshot.chain, ..Self::for_level(level, beat, speed) };
        if snapshot.outcome == Some(Outcome::Cleared) {
            // Beating the boss removes `boss_beat`. That changes the `LevelSong`, so the song
            // restarts from its calm opening.
            state.level_song.boss_beat = None;
            state.beat = -level.music.offset;
            if speed != 0.0 {
                state.mode = PlaybackMode::Free;
            }
        } else if snapshot.outcome.is_some() {
            state.mode = PlaybackMode::Muffled;
        }
        state
    }

    /// Lets the music play on through a low-pass filter, as it does in a pause.
    pub fn muffled(self) -> Self {
        Self { mode: PlaybackMode::Muffled, ..self }
    }

    /// Adds a click on each of the level's beats.
    pub fn with_metronome(mut self) -> Self {
        self.level_song.metronome = Metronome::OverSong;
        self
    }

    /// Makes music that keeps to a run play this much earlier, to make up for a delay on its way to
    /// the player's ears.
    fn play_earlier(&mut self, seconds: f64) {
        if let PlaybackMode::Synced { speed } = self.mode {
            self.beat = self.level_song.tempo.beat_after(self.beat, seconds * speed);
        }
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
    /// How late the player hears the sound, which is their audio offset. It may be negative.
    pub delay_seconds: f64,
    /// Whether the next call of [`Self::sync_music`] is ignored.
    is_interrupted: Cell<bool>,
}

impl Audio {
    /// Opens the sound device. If there is none, the game prints one note and stays silent until a
    /// device appears.
    pub fn start() -> Self {
        Self {
            device: AudioDevice::start(),
            volumes: Volumes::default(),
            delay_seconds: 0.0,
            is_interrupted: Cell::new(false),
        }
    }

    /// Sets both volumes, each from 0 to 1. They reach the mixer with the next command.
    pub fn set_volumes(&mut self, music: f64, effects: f64) {
        self.volumes = Volumes { music, effects };
    }

    /// Tells the mixer where the music should be. Call this every frame; between calls the music
    /// plays on by itself.
    pub fn sync_music(&self, mut state: MusicState) {
        if !self.is_interrupted.take() {
            state.play_earlier(self.delay_seconds);
            self.device.send(MixerCommand::SyncMusic(state), self.volumes);
        }
    }

    /// Plays `state` for this frame in place of the screen's music. It has no audio offset, and is
    /// heard even if the music has been turned down.
    pub fn interrupt_music(&self, state: MusicState) {
        self.is_interrupted.set(true);
        let volumes =
            Volumes { music: self.volumes.music.max(self.volumes.effects), ..self.volumes };
        self.device.send(MixerCommand::SyncMusic(state), volumes);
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
