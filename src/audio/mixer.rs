//! The mix, on any of kira's backends.
//!
//! ```text
//! echo → hall → music (filter) ─┐
//!               effects ────────┼→ limiter
//!               warnings ───────┘
//! ```

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockSpeed};
use kira::effect::delay::DelayBuilder;
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::effect::reverb::ReverbBuilder;
use kira::sound::static_sound::StaticSoundData;
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Capacities, Decibels, Easing, Semitones, Tween};

use super::beat_synced::{BeatSyncedSound, FADE_OUT_SECONDS, ticks};
use super::cues::SoundCue;
use super::effects::{DenormalGuard, Limiter};
use super::instrument_player::InstrumentPlayer;
use super::playback::SongPlayback;
use super::recording_player::RecordingPlayer;
use super::{MixerCommand, MusicState, PlaybackMode, Sound, Volumes, sound_effects};
use crate::content::music::format::Ambience;
use crate::content::music::{Chord, Song};

/// Sound effects at once. Warnings have places of their own, so nothing can crowd them out.
const EFFECT_PLACES: usize = 24;
const WARNING_PLACES: usize = 6;
/// Decibels by which the music and the other effects make way for a warning, and for how many seconds.
const MAKING_WAY: [f32; 2] = [2.5, 6.0];
const WARNING_SECONDS: f64 = 0.35;
/// The music's filter, in hertz.
const OPEN: f64 = 18_000.0;
const SWEPT: f64 = 700.0;
const MUFFLED: f64 = 420.0;
/// A swap holds the filter down for this long, and then it sweeps open.
const SWAP_SECONDS: f64 = 0.05;
/// A dotted eighth note, halved until it is no longer than this many seconds.
const ECHO_BEATS: f64 = 0.75;
const LONGEST_ECHO: f64 = 0.7;

pub struct Mixer<B: Backend> {
    manager: AudioManager<B>,
    /// Ticks in seconds of sound played.
    time: ClockHandle,
    music: TrackHandle,
    hall: TrackHandle,
    /// With its tempo.
    echo: Option<(TrackHandle, f64)>,
    effects: TrackHandle,
    warnings: TrackHandle,
    filter: FilterHandle,
    sounds: Vec<StaticSoundData>,
    performance: Option<SongPlayback>,
    motion: PlaybackMode,
    chain: Arc<AtomicU32>,
    swept_until: f64,
    warned_until: f64,
    /// As last set.
    cutoff: f64,
    levels: Option<(Volumes, bool)>,
}

fn over(seconds: f32, easing: Easing) -> Tween {
    Tween { duration: Duration::from_secs_f32(seconds), easing, ..Tween::default() }
}

fn with_reverb(track: TrackBuilder, feedback: f64, mix: f32) -> TrackBuilder {
    track
        .with_built_effect(Box::new(DenormalGuard))
        .with_effect(ReverbBuilder::new().feedback(feedback).damping(0.35).mix(mix))
}

impl<B: Backend> Mixer<B> {
    pub fn new(backend_settings: B::Settings) -> Option<Self> {
        let mut manager = AudioManager::new(AudioManagerSettings::<B> {
            capacities: Capacities::default(),
            main_track_builder: MainTrackBuilder::new()
                .with_built_effect(Box::new(Limiter::default())),
            internal_buffer_size: 128,
            backend_settings,
        })
        .ok()?;
        let mut time = manager.add_clock(ClockSpeed::TicksPerSecond(1.0)).ok()?;
        time.start();
        let silent = || TrackBuilder::new().volume(Decibels::SILENCE);
        let mut music = silent();
        let filter = music.add_effect(FilterBuilder::new().cutoff(OPEN).resonance(0.5));
        let mut music = manager.add_sub_track(music).ok()?;
        Some(Self {
            hall: music.add_sub_track(with_reverb(TrackBuilder::new(), 0.88, 0.2)).ok()?,
            effects: manager
                .add_sub_track(with_reverb(silent().sound_capacity(EFFECT_PLACES), 0.8, 0.1))
                .ok()?,
            warnings: manager.add_sub_track(silent().sound_capacity(WARNING_PLACES)).ok()?,
            echo: None,
            sounds: sound_effects::all(),
            performance: None,
            motion: PlaybackMode::Free,
            chain: Arc::default(),
            swept_until: 0.0,
            warned_until: 0.0,
            cutoff: OPEN,
            levels: None,
            manager,
            time,
            music,
            filter,
        })
    }

    pub fn backend(&mut self) -> &mut B {
        self.manager.backend_mut()
    }

    /// How much sound has been played.
    pub fn seconds_played(&self) -> f64 {
        ticks(self.time.time())
    }

    pub fn execute(&mut self, order: MixerCommand, volumes: Volumes) {
        match order {
            MixerCommand::SyncMusic(playing) => self.follow(playing),
            MixerCommand::PlaySound(cue) => self.play(cue),
        }
        self.set_filter();
        self.set_levels(volumes);
    }

    fn follow(&mut self, playing: MusicState) {
        self.chain.store(playing.chain, Ordering::Relaxed);
        let is_as_before = std::mem::replace(&mut self.motion, playing.mode) == playing.mode;
        let current = self.performance.as_mut().filter(|it| it.level_song == playing.level_song);
        let goes_on = current.is_some_and(|performance| match playing.mode {
            PlaybackMode::Following(_) => is_as_before && performance.keeps_up_with(playing.beat),
            PlaybackMode::Muffled | PlaybackMode::Free => {
                performance.bend(0.0);
                true
            }
        });
        if !goes_on {
            // The old one fades out. If kira has no room for the new one yet, the next frame tries again.
            self.performance = self.perform(playing);
        }
    }

    fn perform(
        &mut self,
        MusicState { level_song: piece, beat, mode: motion, .. }: MusicState,
    ) -> Option<SongPlayback> {
        let speed = if let PlaybackMode::Following(speed) = motion { speed } else { 1.0 };
        let clock = self.manager.add_clock(ClockSpeed::TicksPerMinute(piece.bpm * speed)).ok()?;
        match &piece.song {
            Song::Recording(recording, _) => {
                self.music
                    .play(BeatSyncedSound::new(
                        RecordingPlayer::new(recording.clone(), piece.bpm),
                        clock.id(),
                        beat,
                    ))
                    .ok()?;
            }
            Song::Score(score) => {
                for (index, instrument) in score.instruments.iter().enumerate() {
                    let part = InstrumentPlayer::new(
                        score.clone(),
                        index,
                        piece.boss_beat,
                        self.chain.clone(),
                    );
                    let track = match instrument.ambience {
                        Ambience::Dry => &mut self.music,
                        Ambience::Hall => &mut self.hall,
                        Ambience::Echo => self.echo(piece.bpm * speed)?,
                    };
                    track.play(BeatSyncedSound::new(part, clock.id(), beat)).ok()?;
                }
            }
        }
        Some(SongPlayback::begin(piece, speed, beat, clock))
    }

    /// kira's delay has a fixed time, so each tempo has a new track.
    fn echo(&mut self, bpm: f64) -> Option<&mut TrackHandle> {
        if let Some((mut old, _)) = self.echo.take_if(|(_, tempo)| *tempo != bpm) {
            old.set_volume(Decibels::SILENCE, over(FADE_OUT_SECONDS, Easing::Linear));
        }
        if self.echo.is_none() {
            let mut seconds = ECHO_BEATS * 60.0 / bpm;
            while seconds > LONGEST_ECHO {
                seconds /= 2.0;
            }
            let delay = DelayBuilder::new()
                .delay_time(Duration::from_secs_f64(seconds))
                .feedback(-6.0)
                .mix(0.36);
            let track = TrackBuilder::new()
                .with_built_effect(Box::new(DenormalGuard))
                .with_effect(delay)
                .persist_until_sounds_finish(true);
            self.echo = Some((self.hall.add_sub_track(track).ok()?, bpm));
        }
        self.echo.as_mut().map(|(track, _)| track)
    }

    fn play(&mut self, cue: SoundCue) {
        let harmony = self.performance.as_ref().map(|it| (it.level_song.song.tonic(), it.chord()));
        let (tonic, chord) = harmony.unwrap_or((0, Chord::open_fifth(0)));
        let pitch = Semitones(cue.semitones(tonic, chord).into());
        let (sound, now) = (
            self.sounds[cue.sound as usize].panning(cue.pan).playback_rate(pitch),
            self.seconds_played(),
        );
        if cue.sound == Sound::Swap {
            self.swept_until = now + SWAP_SECONDS;
        }
        let track = if matches!(cue.sound, Sound::Warning | Sound::Alarm) {
            self.warned_until = now + WARNING_SECONDS;
            &mut self.warnings
        } else {
            &mut self.effects
        };
        // It fails only when too many are playing for one more to be heard.
        track.play(sound).ok();
    }

    fn set_filter(&mut self) {
        let (cutoff, tween) = match self.motion {
            PlaybackMode::Muffled => (MUFFLED, over(0.25, Easing::OutPowi(4))),
            _ if self.seconds_played() < self.swept_until => {
                (SWEPT, over(0.03, Easing::OutPowi(4)))
            }
            _ => (OPEN, over(0.3, Easing::InPowi(3))),
        };
        if std::mem::replace(&mut self.cutoff, cutoff) != cutoff {
            self.filter.set_cutoff(cutoff, tween);
        }
    }

    fn set_levels(&mut self, volumes: Volumes) {
        let is_warning = self.seconds_played() < self.warned_until && volumes.effects > 0.0;
        let seconds = match self.levels.replace((volumes, is_warning)) {
            Some(before) if before == (volumes, is_warning) => return,
            Some((_, true)) => 0.25,
            Some(_) => 0.03,
            None => 0.0,
        };
        let [music_dip, effects_dip] = if is_warning { MAKING_WAY } else { [0.0; 2] };
        let tracks = [
            (&mut self.music, volumes.music, music_dip),
            (&mut self.effects, volumes.effects, effects_dip),
            (&mut self.warnings, volumes.effects, 0.0),
        ];
        for (track, volume, dip) in tracks {
            // Squared, so that half way on the slider sounds about half as loud.
            track.set_volume(
                40.0 * (volume as f32).max(0.01).log10() - dip,
                over(seconds, Easing::Linear),
            );
        }
    }
}
