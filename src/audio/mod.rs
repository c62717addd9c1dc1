//! Music and sound effects.
//!
//! The game says where it is once a frame, and the [`mixer`] keeps the music there. Nothing flows
//! back. Only [`device`] knows of threads and speakers; the [`Studio`] runs the same mixer with neither.

mod beat_synced;
mod cues;
#[cfg_attr(target_family = "wasm", path = "device.web.rs")]
mod device;
mod drums;
mod effects;
mod instrument_player;
mod mixer;
mod offline;
mod playback;
mod recording_player;
mod sound_effects;
mod synth;
#[cfg(test)]
mod tests;

pub use offline::OfflineMixer;
pub use sound_effects::Sound;

use crate::content::music::{Song, title_score};
use crate::content::{AssetLibrary, Level, TICKS_PER_SECOND};
use crate::sim::{Event, Outcome, Snapshot};
use cues::SoundCue;
use device::AudioDevice;

/// Of the sound effects, and of a mix made with no device.
pub const SAMPLE_RATE: u32 = 44_100;

/// A song as one level has it.
#[derive(Clone, Debug, PartialEq)]
struct LevelSong {
    song: Song,
    bpm: f64,
    /// The beat of the song at which the boss's sections begin.
    boss_beat: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum PlaybackMode {
    /// Held to the run's beat, which passes at this many times its usual speed.
    Following(f64),
    /// The run stands still, and the music goes on behind a wall.
    Muffled,
    /// There is no run to follow.
    Free,
}

/// What the music should be doing. It is complete, so a mixer can start from any one.
#[derive(Clone, Debug)]
pub struct MusicState {
    level_song: LevelSong,
    /// Of the song.
    beat: f64,
    mode: PlaybackMode,
    chain: u32,
}

impl MusicState {
    pub fn for_title(library: &AssetLibrary) -> Self {
        let score = title_score(library);
        let piece = LevelSong { bpm: score.bpm, song: Song::Score(score), boss_beat: None };
        Self { level_song: piece, beat: 0.0, mode: PlaybackMode::Free, chain: u32::MAX }
    }

    /// A run that is `share` of a tick past `seen`, at a `speed` that is 0 in a pause.
    pub fn for_run(level: &Level, seen: &Snapshot, share: f64, speed: f64) -> Self {
        let (music, is_won) = (&level.music, seen.outcome == Some(Outcome::Cleared));
        // With the boss gone it is another piece, so the song starts again from its calm opening.
        let has_boss = level.boss.is_some() && !is_won && matches!(music.song, Song::Score(_));
        let boss_at = has_boss.then(|| (level.length + music.offset).ceil().max(0.0));
        let motion = match seen.outcome {
            _ if speed == 0.0 => PlaybackMode::Muffled,
            Some(Outcome::Cleared) => PlaybackMode::Free,
            Some(_) => PlaybackMode::Muffled,
            None => PlaybackMode::Following(speed),
        };
        let beat = level.track.seconds_to_beats((f64::from(seen.tick) + share) / TICKS_PER_SECOND)
            + music.offset;
        let piece =
            LevelSong { song: music.song.clone(), bpm: level.track.bpm(), boss_beat: boss_at };
        Self {
            level_song: piece,
            beat: if is_won { 0.0 } else { beat },
            mode: motion,
            chain: seen.chain,
        }
    }
}

/// Each from 0 to 1.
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

enum MixerCommand {
    SyncMusic(MusicState),
    PlaySound(SoundCue),
}

/// The game's end. No call waits for anything.
pub struct Audio {
    device: AudioDevice,
    volumes: Volumes,
}

impl Audio {
    /// With no sound device, it says so once, and is silent until there is one.
    pub fn start() -> Self {
        Self { device: AudioDevice::start(), volumes: Volumes::default() }
    }

    /// Each from 0 to 1.
    pub fn set_volumes(&mut self, music: f64, effects: f64) {
        self.volumes = Volumes { music, effects };
    }

    /// Call it in every frame. Left alone, the music goes on by itself.
    pub fn sync_music(&self, playing: MusicState) {
        self.device.send(MixerCommand::SyncMusic(playing), self.volumes);
    }

    pub fn play(&self, sound: Sound) {
        self.device.send(MixerCommand::PlaySound(SoundCue::centered(sound)), self.volumes);
    }

    /// Sounds one tick's events. `before` is the snapshot of the tick before, and `seen` of this one.
    pub fn play_events(&self, events: &[Event], before: &Snapshot, seen: &Snapshot) {
        for cue in cues::for_events(events, before, seen) {
            self.device.send(MixerCommand::PlaySound(cue), self.volumes);
        }
    }
}
