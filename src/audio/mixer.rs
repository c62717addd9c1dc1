//! Builds the mix from kira's tracks, and carries out the game's commands on it.
//!
//! The mixer works with any kira backend. Sound flows through its tracks like this:
//!
//! ```text
//! echo → hall → music (low-pass filter) ─┐
//!               effects ─────────────────┼→ limiter
//!               warnings ────────────────┘
//! ```

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockSpeed};
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::effect::reverb::ReverbBuilder;
use kira::sound::static_sound::StaticSoundData;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Easing, Semitones, Tween};

use super::beat_synced::{SoundStart, fractional_ticks};
use super::cues::SoundCue;
use super::echo::{Echo, EchoTempo};
use super::effects::{DenormalGuard, Limiter};
use super::instrument_player::InstrumentPlayer;
use super::metronome::MetronomePlayer;
use super::playback::SongPlayback;
use super::recording_player::RecordingPlayer;
use super::{
    LevelSong, Metronome, MixerCommand, MusicState, PlaybackMode, Sound, Volumes, sound_effects,
};
use crate::content::BOSS_BURST_SECONDS;
use crate::content::music::format::Ambience;
use crate::content::music::{Chord, Song, SongPlayhead};

/// kira updates its clocks and tweens once for each block of this many frames.
const INTERNAL_BUFFER_FRAMES: usize = 128;

/// How many sound effects can play at once. Warnings have their own track and their own limit, so
/// that other effects can never crowd them out.
const MAX_EFFECTS: usize = 24;
const MAX_WARNINGS: usize = 6;

/// These sounds play on the warnings' track.
const WARNINGS: [Sound; 5] =
    [Sound::AimWarning, Sound::Ram, Sound::BeamGuide, Sound::BossAlarm, Sound::BossSiren];
/// A formation comes up from behind in quick succession, so each side plays its engines no more
/// often than this.
const MIN_APPROACH_INTERVAL_SECONDS: f64 = 0.4;

/// A warning ducks (briefly turns down) the music and the other effects by these amounts.
const MUSIC_DUCK_DECIBELS: f32 = 2.5;
const EFFECTS_DUCK_DECIBELS: f32 = 6.0;
const DUCK_HOLD_SECONDS: f64 = 0.35;
const DUCK_RELEASE_SECONDS: f32 = 0.25;
/// Any other change of volume takes this long, which avoids a click.
const VOLUME_CHANGE_SECONDS: f32 = 0.03;

/// The cutoff of the music's filter in normal play, just after a swap, and while muffled.
const OPEN_CUTOFF_HERTZ: f64 = 18_000.0;
const SWAP_CUTOFF_HERTZ: f64 = 700.0;
const MUFFLED_CUTOFF_HERTZ: f64 = 420.0;
/// The cutoff stays under this fraction of the device's sample rate, which on a headset can be as
/// low as 8 kHz. kira would clamp it to half of that rate, where its filter rings for ever.
const MAX_CUTOFF_FRACTION: f64 = 0.42;
/// How long the filter takes to reach each of those cutoffs.
const OPEN_SECONDS: f32 = 0.3;
const SWAP_CLOSE_SECONDS: f32 = 0.03;
const MUFFLE_SECONDS: f32 = 0.25;
const FILTER_RESONANCE: f64 = 0.5;
/// A swap holds the filter closed for this long before it sweeps open again.
const SWAP_HOLD_SECONDS: f64 = 0.05;

const HALL_REVERB: ReverbSettings = ReverbSettings { feedback: 0.88, damping: 0.35, mix: 0.2 };
const EFFECTS_REVERB: ReverbSettings = ReverbSettings { feedback: 0.8, damping: 0.35, mix: 0.1 };

struct ReverbSettings {
    feedback: f64,
    damping: f64,
    mix: f32,
}

/// Everything that decides the tracks' volumes.
#[derive(Clone, Copy, PartialEq)]
struct VolumeState {
    volumes: Volumes,
    is_ducking: bool,
}

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    /// A clock that ticks once for each second of sound that the backend has played.
    seconds_clock: ClockHandle,
    music_track: TrackHandle,
    hall_track: TrackHandle,
    echo_track: TrackHandle,
    echo_tempo: EchoTempo,
    effects_track: TrackHandle,
    warnings_track: TrackHandle,
    music_filter: FilterHandle,
    /// The samples of each sound effect, indexed by [`Sound`].
    sound_effects: Vec<StaticSoundData>,
    playback: Option<SongPlayback>,
    mode: PlaybackMode,
    /// The length of the player's chain, shared with the instruments that wait for a long one.
    chain: Arc<AtomicU32>,
    /// When the latest swap lets the filter open, on `seconds_clock`.
    swap_ends_at: f64,
    /// When a boss's death stops muffling the music, on `seconds_clock`.
    boss_bursts_at: f64,
    /// When the left and the right may next play an enemy's approach, on `seconds_clock`.
    next_approach_at: [f64; 2],
    /// When the latest warning stops ducking the other tracks, on `seconds_clock`.
    duck_ends_at: f64,
    /// The cutoff in normal play, on this device.
    open_cutoff: f64,
    /// The cutoff that was last sent to kira. Sending it again would restart its tween.
    applied_cutoff: f64,
    /// The volumes that were last sent to kira. The tracks are silent until the first command.
    applied_volumes: Option<VolumeState>,
}

impl<B: Backend> Mixer<B> {
    /// Returns `None` if the backend cannot be started.
    pub fn new(backend_settings: B::Settings, sample_rate: u32) -> Option<Self> {
        let mut manager = AudioManager::new(AudioManagerSettings::<B> {
            capacities: Capacities::default(),
            main_track_builder: MainTrackBuilder::new()
                .with_built_effect(Box::new(Limiter::default())),
            internal_buffer_size: INTERNAL_BUFFER_FRAMES,
            backend_settings,
        })
        .ok()?;
        let mut seconds_clock = manager.add_clock(ClockSpeed::TicksPerSecond(1.0)).ok()?;
        seconds_clock.start();

        let silent_track = || TrackBuilder::new().volume(Decibels::SILENCE);
        let mut music = silent_track();
        let open_cutoff = OPEN_CUTOFF_HERTZ.min(MAX_CUTOFF_FRACTION * f64::from(sample_rate));
        let music_filter =
            music.add_effect(FilterBuilder::new().cutoff(open_cutoff).resonance(FILTER_RESONANCE));
        let hall = with_reverb(TrackBuilder::new(), HALL_REVERB);
        let echo_tempo = EchoTempo::default();
        let echo = TrackBuilder::new()
            .with_built_effect(Box::new(DenormalGuard))
            .with_built_effect(Box::new(Echo::new(echo_tempo.clone())));
        let effects = with_reverb(silent_track().sound_capacity(MAX_EFFECTS), EFFECTS_REVERB);
        let warnings = silent_track().sound_capacity(MAX_WARNINGS);

        let mut music_track = manager.add_sub_track(music).ok()?;
        let mut hall_track = music_track.add_sub_track(hall).ok()?;
        let echo_track = hall_track.add_sub_track(echo).ok()?;
        let effects_track = manager.add_sub_track(effects).ok()?;
        let warnings_track = manager.add_sub_track(warnings).ok()?;
        Some(Self {
            manager,
            seconds_clock,
            music_track,
            hall_track,
            echo_track,
            echo_tempo,
            effects_track,
            warnings_track,
            music_filter,
            sound_effects: sound_effects::render_all(),
            playback: None,
            mode: PlaybackMode::Free,
            chain: Arc::default(),
            swap_ends_at: 0.0,
            boss_bursts_at: 0.0,
            next_approach_at: [0.0; 2],
            duck_ends_at: 0.0,
            open_cutoff,
            applied_cutoff: open_cutoff,
            applied_volumes: None,
        })
    }

    pub fn backend_mut(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// Returns how much sound the backend has played. This stops rising if the device is lost.
    pub fn seconds_played(&self) -> f64 {
        fractional_ticks(self.seconds_clock.time())
    }

    pub fn execute(&mut self, command: MixerCommand, volumes: Volumes) {
        match command {
            MixerCommand::SyncMusic(state) => self.sync_music(state),
            MixerCommand::PlaySound(cue) => self.play_sound(cue),
        }
        self.update_filter();
        self.update_volumes(volumes);
    }

    /// Keeps the current playback going if it can match `state`, and otherwise starts a new one.
    fn sync_music(&mut self, state: MusicState) {
        self.chain.store(state.chain, Ordering::Relaxed);
        let is_same_mode = self.mode == state.mode;
        self.mode = state.mode;

        let can_continue = match &mut self.playback {
            Some(playback) if playback.level_song == state.level_song => match state.mode {
                PlaybackMode::Synced { .. } => is_same_mode && playback.sync_to(state.beat),
                PlaybackMode::Muffled | PlaybackMode::Free => {
                    playback.set_tempo_correction(0.0);
                    true
                }
            },
            _ => false,
        };
        if !can_continue {
            // Dropping the old playback fades it out. If kira has no room for the new one yet, this
            // leaves `None`, and the next frame tries again.
            self.playback = self.start_playback(state);
        }
        if let Some(playback) = &self.playback {
            self.echo_tempo.set(playback.current_bpm());
        }
    }

    fn start_playback(&mut self, state: MusicState) -> Option<SongPlayback> {
        let MusicState { level_song, beat, mode, .. } = state;
        let speed = if let PlaybackMode::Synced { speed } = mode { speed } else { 1.0 };
        let start_seconds = level_song.tempo.seconds_at(beat);
        let clock = self.manager.add_clock(ClockSpeed::TicksPerSecond(speed)).ok()?;
        let start = SoundStart { clock: clock.id(), level_song: &level_song, start_seconds };

        if level_song.metronome != Metronome::Off {
            start
                .play(MetronomePlayer { tempo: level_song.tempo.clone() }, &mut self.music_track)?;
        }
        match &level_song.song {
            _ if level_song.metronome == Metronome::Alone => {}
            Song::Recording { recording, .. } => {
                let LevelSong { tempo, offset, loop_beats, .. } = &level_song;
                let playhead = SongPlayhead::new(recording, tempo, *offset, *loop_beats);
                start.play(
                    RecordingPlayer::new(recording.clone(), playhead),
                    &mut self.music_track,
                )?;
            }
            Song::Score(score) => {
                for (index, instrument) in score.instruments.iter().enumerate() {
                    let chain = self.chain.clone();
                    let player =
                        InstrumentPlayer::new(score.clone(), index, level_song.boss_beat, chain);
                    let track = match instrument.ambience {
                        Ambience::Dry => &mut self.music_track,
                        Ambience::Hall => &mut self.hall_track,
                        Ambience::Echo => &mut self.echo_track,
                    };
                    start.play(player, track)?;
                }
            }
        }
        Some(SongPlayback::start(level_song, speed, start_seconds, clock))
    }

    fn play_sound(&mut self, cue: SoundCue) {
        let semitones = match &self.playback {
            Some(playback) => {
                cue.transposition(playback.level_song.song.tonic(), playback.current_chord())
            }
            // With no music playing, effects are in the key of C, whose pitch class is 0.
            None => cue.transposition(0, Chord::open_fifth(0)),
        };
        let sound = self.sound_effects[cue.sound as usize]
            .panning(cue.pan)
            .playback_rate(Semitones(semitones.into()));

        let now = self.seconds_played();
        match cue.sound {
            Sound::Swap => self.swap_ends_at = now + SWAP_HOLD_SECONDS,
            Sound::BossRumble => self.boss_bursts_at = now + BOSS_BURST_SECONDS,
            Sound::Approach => {
                let next_at = &mut self.next_approach_at[usize::from(cue.pan > 0.0)];
                if now < *next_at {
                    return;
                }
                *next_at = now + MIN_APPROACH_INTERVAL_SECONDS;
            }
            _ => {}
        }
        let track = if WARNINGS.contains(&cue.sound) {
            self.duck_ends_at = now + DUCK_HOLD_SECONDS;
            &mut self.warnings_track
        } else {
            &mut self.effects_track
        };
        // This fails only when the track is full, and then one more sound would not be noticed.
        track.play(sound).ok();
    }

    fn update_filter(&mut self) {
        // A restart during the death ends the `Free` mode, and so opens the filter at once.
        let is_boss_dying =
            self.mode == PlaybackMode::Free && self.seconds_played() < self.boss_bursts_at;
        let (cutoff, transition) = if self.mode == PlaybackMode::Muffled || is_boss_dying {
            (MUFFLED_CUTOFF_HERTZ, tween(MUFFLE_SECONDS, Easing::OutPowi(4)))
        } else if self.seconds_played() < self.swap_ends_at {
            (SWAP_CUTOFF_HERTZ, tween(SWAP_CLOSE_SECONDS, Easing::OutPowi(4)))
        } else {
            (self.open_cutoff, tween(OPEN_SECONDS, Easing::InPowi(3)))
        };
        if cutoff != self.applied_cutoff {
            self.applied_cutoff = cutoff;
            self.music_filter.set_cutoff(cutoff, transition);
        }
    }

    fn update_volumes(&mut self, volumes: Volumes) {
        let is_ducking = self.seconds_played() < self.duck_ends_at && volumes.effects > 0.0;
        let state = VolumeState { volumes, is_ducking };
        let seconds = match self.applied_volumes.replace(state) {
            Some(previous) if previous == state => return,
            Some(previous) if previous.is_ducking => DUCK_RELEASE_SECONDS,
            Some(_) => VOLUME_CHANGE_SECONDS,
            None => 0.0,
        };

        let fade = tween(seconds, Easing::Linear);
        let duck = |decibels: f32| if is_ducking { decibels } else { 0.0 };
        let music = slider_to_decibels(volumes.music);
        let effects = slider_to_decibels(volumes.effects);
        self.music_track.set_volume(music - duck(MUSIC_DUCK_DECIBELS), fade);
        self.effects_track.set_volume(effects - duck(EFFECTS_DUCK_DECIBELS), fade);
        self.warnings_track.set_volume(effects, fade);
    }
}

/// Converts a volume setting from 0 to 1 into decibels. The amplitude is the square of the setting,
/// so that half way along the slider sounds about half as loud.
fn slider_to_decibels(volume: f64) -> f32 {
    // This floor avoids the logarithm of zero. It gives -80 dB, which kira plays as silence.
    const MIN_VOLUME: f32 = 0.01;
    const DECIBELS_PER_DECADE: f32 = 20.0;
    2.0 * DECIBELS_PER_DECADE * (volume as f32).max(MIN_VOLUME).log10()
}

fn tween(seconds: f32, easing: Easing) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), easing, ..Tween::default() }
}

fn with_reverb(track: TrackBuilder, settings: ReverbSettings) -> TrackBuilder {
    let ReverbSettings { feedback, damping, mix } = settings;
    track
        .with_built_effect(Box::new(DenormalGuard))
        .with_effect(ReverbBuilder::new().feedback(feedback).damping(damping).mix(mix))
}
