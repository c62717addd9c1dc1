//! Tests of the mixer, which render sound offline and measure it.

use std::sync::Arc;

use glam::{DVec3, dvec3};

use super::*;
use crate::content::format::Team;
use crate::content::music::{Chord, MusicScore};
use crate::content::reader::SourceFile;
use crate::sim::{EntityKind, EntitySnapshot};
use crate::testing::{builtin_library, setup_for_level};
use cues::CuePitch;

const SAMPLES_PER_SECOND: f64 = SAMPLE_RATE as f64;
const BPM: f64 = 133.0;
/// A short kick drum on every beat.
const KICK: &str = "drum.solo = { sound = 'kick', ring = 0.3, pattern.main = 'xxxx' }";
/// A held saw wave with plenty of treble.
const BRIGHT_SYNTH: &str = "synth.solo = { cutoff = 12000, sustain = 1, pattern.main = '1' }";

/// The state at the start of a run that plays `score` at normal speed.
fn state_at_start(score: Arc<MusicScore>) -> MusicState {
    let level_song = LevelSong::steady(Song::Score(score), BPM);
    MusicState { level_song, beat: 0.0, mode: PlaybackMode::Synced { speed: 1.0 }, chain: 0 }
}

fn parsed_score(text: &str) -> MusicState {
    state_at_start(Arc::new(MusicScore::read(&SourceFile::new("score", text)).unwrap()))
}

/// A score that repeats one bar. `instrument` is TOML that defines an instrument named `solo`.
fn solo(instrument: &str) -> MusicState {
    parsed_score(&format!(
        "key = 'A'\nbody = ['a']\n\
         section.a = {{ bars = 1, chords = 'Am', play = ['solo'] }}\n{instrument}"
    ))
}

fn builtin_score(name: &str) -> MusicState {
    state_at_start(builtin_library().scores[name].clone())
}

/// Stands in for the game: it advances the beat, and syncs a mixer to it in every tick.
struct FakeGame {
    mixer: OfflineMixer,
    state: MusicState,
    /// The speed of the game's clock relative to the sound device's.
    clock_ratio: f64,
}

impl FakeGame {
    fn new(state: MusicState) -> Self {
        Self::with_volumes(state, Volumes::default())
    }

    fn with_volumes(state: MusicState, volumes: Volumes) -> Self {
        Self { mixer: OfflineMixer::new(volumes), state, clock_ratio: 1.0 }
    }

    fn beats_per_second(&self) -> f64 {
        let speed = if let PlaybackMode::Synced { speed } = self.state.mode { speed } else { 0.0 };
        self.state.level_song.tempo.segment_at(self.state.beat).bpm / 60.0
            * speed
            * self.clock_ratio
    }

    /// Runs for `seconds`, and returns the left channel's samples.
    fn render(&mut self, seconds: f64) -> Vec<f32> {
        let mut samples = Vec::new();
        for _ in 0..(seconds * TICKS_PER_SECOND) as u32 {
            self.mixer.sync_music(self.state.clone());
            samples.extend(self.mixer.render_tick().iter().step_by(2));
            self.state.beat += self.beats_per_second() / TICKS_PER_SECOND;
        }
        samples
    }

    fn play(&mut self, sound: Sound) {
        self.mixer.execute(MixerCommand::PlaySound(SoundCue::centered(sound)));
    }

    /// Runs for `settle_seconds`, and then checks for a kick within 15 ms of each of three beats.
    #[track_caller]
    fn assert_kick_is_on_the_beat(&mut self, settle_seconds: f64) {
        const ONSET_AMPLITUDE: f32 = 0.08;

        self.render(settle_seconds);
        let start_beat = self.state.beat;
        let beats_per_second = self.beats_per_second();
        let samples = self.render(5.0 / beats_per_second);
        let beats_to_samples =
            |beats: f64| (beats / beats_per_second * SAMPLES_PER_SECOND) as usize;

        // The search for each kick starts a little before its beat, in case the kick is early.
        let lead_in = beats_to_samples(0.3);
        for beat in (1..4).map(|offset| start_beat.ceil() + f64::from(offset)) {
            let onset = samples[beats_to_samples(beat - start_beat) - lead_in..]
                .iter()
                .position(|sample| sample.abs() > ONSET_AMPLITUDE)
                .expect("a kick");
            let delay = (onset as f64 - lead_in as f64) / SAMPLES_PER_SECOND;
            assert!(delay.abs() < 0.015, "the kick on beat {beat} is {delay} s late");
        }
    }
}

fn rms_decibels(samples: &[f32]) -> f32 {
    let power = samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32;
    10.0 * power.log10()
}

/// A crude high-pass filter, the second difference, which makes treble and clicks stand out.
fn high_pass(samples: &[f32]) -> Vec<f32> {
    samples.windows(3).map(|window| window[0] - 2.0 * window[1] + window[2]).collect()
}

/// Returns the largest amplitude, and checks that every sample is finite.
fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

fn subtract(left: &[f32], right: &[f32]) -> Vec<f32> {
    left.iter().zip(right).map(|(left, right)| left - right).collect()
}

#[test]
fn the_kick_is_back_on_the_beat_after_a_pause_a_jump_a_stall_or_a_change_of_speed() {
    let mut game = FakeGame::new(solo(KICK));
    game.assert_kick_is_on_the_beat(0.0);

    game.state.mode = PlaybackMode::Muffled;
    game.render(0.7);
    game.state.mode = PlaybackMode::Synced { speed: 1.0 };
    game.assert_kick_is_on_the_beat(0.0);

    for beat in [0.0, 99_999.3, 17.6] {
        game.state.beat = beat;
        game.assert_kick_is_on_the_beat(0.0);
    }
    for stalled_ticks in [2, 9, 600] {
        // The device plays on while the game stands still.
        for _ in 0..stalled_ticks {
            game.mixer.render_tick();
        }
        game.assert_kick_is_on_the_beat(0.5);
    }
    for speed in [0.5, 2.0] {
        game.state.mode = PlaybackMode::Synced { speed };
        game.assert_kick_is_on_the_beat(0.0);
    }
}

#[test]
fn the_kick_stays_on_the_beat_when_the_device_clock_drifts_by_one_percent() {
    for clock_ratio in [0.99, 1.01] {
        FakeGame { clock_ratio, ..FakeGame::new(solo(KICK)) }.assert_kick_is_on_the_beat(10.0);
    }
}

#[test]
fn neither_looping_nor_jumping_causes_a_click_or_a_gap() {
    let soft_pad =
        "synth.solo = { cutoff = 300, attack = 0.05, release = 0.3, pattern.main = 'x' }";
    let mut game = FakeGame::new(solo(soft_pad));
    let first_bar_treble = peak(&high_pass(&game.render(1.5)));

    let mut later = game.render(3.0);
    game.state.beat = 2.3;
    later.extend(game.render(1.0));
    let later_treble = peak(&high_pass(&later));
    assert!(later_treble < 3.0 * first_bar_treble, "{later_treble} and {first_bar_treble}");
    assert!(later.chunks_exact(1000).all(|chunk| rms_decibels(chunk) > -40.0));
}

#[test]
fn a_pause_muffles_the_music_and_a_swap_sweeps_its_filter() {
    let music_only = Volumes { effects: 0.0, ..Volumes::default() };
    let mut game = FakeGame::with_volumes(solo(BRIGHT_SYNTH), music_only);
    let treble_after = |game: &mut FakeGame, seconds| {
        game.render(seconds);
        rms_decibels(&high_pass(&game.render(0.05)))
    };
    let normal_treble = treble_after(&mut game, 0.2);

    game.play(Sound::Swap);
    assert!(treble_after(&mut game, 0.05) < normal_treble - 15.0);
    assert!((treble_after(&mut game, 0.4) - normal_treble).abs() < 1.0);

    game.state.mode = PlaybackMode::Muffled;
    assert!(treble_after(&mut game, 0.3) < normal_treble - 25.0);
    assert!(rms_decibels(&game.render(0.1)) > -35.0);
}

#[test]
fn a_synth_ducks_under_the_kick() {
    // Measures how many decibels louder the synth is late in a beat than just after a silent kick.
    let recovery_with_duck = |duck: f64| {
        let mut game = FakeGame::new(parsed_score(&format!(
            "key = 'A'\nbody = ['a']\nsection.a = {{ chords = 'Am', play = ['kick', 'pad'] }}\n\
             drum.kick = {{ sound = 'kick', volume = -60, pattern.main = 'xxxx' }}\n\
             synth.pad = {{ sustain = 1, duck = {duck}, pattern.main = '1' }}"
        )));
        game.render(60.0 / BPM);
        let beat = game.render(0.4);
        rms_decibels(&beat[beat.len() - 2000..]) - rms_decibels(&beat[500..2500])
    };
    let steady = recovery_with_duck(0.0);
    let ducked = recovery_with_duck(0.7);
    assert!(steady.abs() < 1.0 && ducked > 7.0, "{steady} and {ducked}");
}

#[test]
fn an_instrument_plays_only_while_the_chain_is_long_enough() {
    let mut game =
        FakeGame::new(solo("drum.solo = { sound = 'snare', chain = 8, pattern.main = 'xxxx' }"));
    for (chain, is_audible) in [(7, false), (8, true), (0, false)] {
        game.state.chain = chain;
        game.render(0.6);
        assert_eq!(peak(&game.render(0.5)) > 0.01, is_audible, "at a chain of {chain}");
    }
}

#[test]
fn five_hundred_sounds_at_once_neither_clip_nor_stop_the_music() {
    let start_game = || {
        let mut game = FakeGame::new(MusicState { beat: 96.0, ..builtin_score("eclipse") });
        game.render(0.2);
        game
    };
    let mut calm = start_game();
    let mut flooded = start_game();
    for sound in [Sound::ShipHit, Sound::Kill, Sound::BossAlarm, Sound::Volley].repeat(125) {
        flooded.play(sound);
    }

    let calm_mix = calm.render(4.0);
    let flooded_mix = flooded.render(4.0);
    let first_tenth = ..SAMPLE_RATE as usize / 10;
    assert!(rms_decibels(&flooded_mix[first_tenth]) > rms_decibels(&calm_mix[first_tenth]) + 3.0);
    assert!(peak(&flooded_mix) < 0.85);

    // Once the effects have died away, the two games sound the same.
    assert!(peak(&subtract(&calm.render(0.5), &flooded.render(0.5))) < 0.001);
}

#[test]
fn a_warning_stands_out_from_the_loudest_music_and_many_other_sounds() {
    let render = |volumes: Volumes, with_warning: bool| {
        let loudest_section = MusicState { beat: 352.0, chain: 99, ..builtin_score("eclipse") };
        let mut game = FakeGame::with_volumes(loudest_section, volumes);
        game.render(0.6);
        if volumes.music > 0.0 {
            for _ in 0..100 {
                game.play(Sound::ShotBlocked);
            }
        }
        if with_warning {
            game.play(Sound::AimWarning);
        }
        game.render(0.2)
    };
    let warning_alone = render(Volumes { music: 0.0, effects: 1.0 }, true);
    let background = subtract(&render(Volumes::default(), true), &warning_alone);
    let mix_without_warning = render(Volumes::default(), false);

    // The other sounds are short, and have ended by this sample.
    let level = |samples: &[f32]| rms_decibels(&samples[2000..]);
    let warning = level(&warning_alone);
    let ducked = level(&background);
    let normal = level(&mix_without_warning);
    assert!(
        ducked < normal - 1.5 && warning > ducked - 3.0,
        "{warning} dB against {ducked}, down from {normal}"
    );
}

#[test]
fn the_music_and_effects_volumes_each_control_their_own_sounds() {
    let peak_with = |music, effects, sound: Option<Sound>| {
        let mut game = FakeGame::with_volumes(solo(BRIGHT_SYNTH), Volumes { music, effects });
        if let Some(sound) = sound {
            game.play(sound);
        }
        peak(&game.render(0.2))
    };
    let silent_cases = [(1.0, None), (0.0, Some(Sound::BossAlarm)), (0.0, Some(Sound::ShipHit))];
    for (effects, sound) in silent_cases {
        assert!(peak_with(0.0, effects, sound) < 1e-9, "{sound:?}");
    }
    assert!(peak_with(0.0, 1.0, Some(Sound::ShipHit)) > 0.1);
    // Half the volume setting gives a quarter of the amplitude.
    assert!((peak_with(0.5, 0.0, None) / peak_with(1.0, 0.0, None) - 0.25).abs() < 0.01);
}

#[test]
fn a_kill_is_panned_towards_the_enemy_and_rises_through_the_chord() {
    // The MIDI number of the note that the sound of a kill is rendered at.
    const A3: i32 = 57;

    let enemy_on_the_left = EntitySnapshot {
        id: 7,
        kind: EntityKind::Enemy(0),
        team: Team::Ice,
        position: dvec3(-9.0, 3.0, 40.0),
        displacement: DVec3::ZERO,
        radius: 1.0,
        health_fraction: None,
        warning_glow: 0.0,
        is_locked_on: false,
        extras: Default::default(),
    };
    let previous = Snapshot { entities: vec![enemy_on_the_left], ..Snapshot::default() };
    let events = [Event::Destroyed { id: 7, points: 0 }; 3];
    let level = setup_for_level("name = 'One'\nlength = 8\nenemy = [{ beat = 4 }]").level;
    let chord = Chord::parse("Ebm").unwrap();

    let mut pitches = Vec::new();
    for chain in 0..6 {
        let cues =
            cues::for_tick(&level, &events, &previous, &Snapshot { chain, ..Snapshot::default() });
        assert!(
            matches!(
                cues[..],
                [SoundCue { sound: Sound::Kill, pan: ..-0.5, pitch: CuePitch::ChordNote(_) }]
            ),
            "{cues:?}"
        );
        pitches.push(A3 + cues[0].transposition(0, chord));
    }
    // These are two octaves of E flat, G flat and B flat.
    assert_eq!(pitches, [51, 54, 58, 63, 66, 70]);
}

#[test]
fn every_builtin_score_plays_at_the_slowest_and_the_fastest_tempo() {
    for (name, score) in builtin_library().scores.iter() {
        for (bpm, speed) in [(20.0, 0.125), (400.0, 4.0)] {
            let song = Song::Score(score.clone());
            let state = MusicState {
                level_song: LevelSong { boss_beat: Some(80.0), ..LevelSong::steady(song, bpm) },
                beat: 70.0,
                mode: PlaybackMode::Synced { speed },
                chain: 99,
            };
            let samples = FakeGame::new(state).render(0.6);
            assert!(peak(&samples) < 0.85 && rms_decibels(&samples) > -40.0, "{name} at {bpm}");
        }
    }
}

#[test]
fn the_most_extreme_synths_stay_finite() {
    let extremes = "octave = 6, detune = 100, sub = 1, sweep = 6, resonance = 1, vibrato = 100, \
                    glide = 1, volume = 12";
    for wave in ["saw", "square", "pulse", "bell", "noise"] {
        for (cutoff, notes) in [(40, "c0 22 b7 x"), (16_000, "22 c0 x b7")] {
            let synth = format!(
                "synth.solo = {{ wave = '{wave}', cutoff = {cutoff}, {extremes}, \
                 pattern.main = '{notes}' }}"
            );
            let samples = FakeGame::new(solo(&synth)).render(1.8);
            assert!((0.01..0.85).contains(&peak(&samples)), "{synth}");
        }
    }
}

/// Returns the time of the first sound that is clearly not silence, after `seconds`.
fn next_onset(samples: &[f32], seconds: f64) -> f64 {
    let start = (seconds * SAMPLES_PER_SECOND) as usize;
    let frames = samples[start..].iter().position(|sample| sample.abs() > 0.05).expect("a sound");
    (start + frames) as f64 / SAMPLES_PER_SECOND
}

#[test]
fn a_score_and_the_metronome_keep_to_the_beats_through_a_change_of_tempo() {
    let tempo = TempoMap::new(120.0, [(2.0, 75.0), (4.0, 180.0)]);
    for mut state in [solo(KICK), MusicState::for_metronome(&builtin_library(), BPM, 0.0)] {
        state.level_song.tempo = tempo.clone();
        let mut game = FakeGame::new(state);
        let mut samples = Vec::new();
        for tick in 0..240 {
            game.state.beat = tempo.beat_at(f64::from(tick) / TICKS_PER_SECOND);
            samples.extend(game.render(1.01 / TICKS_PER_SECOND));
        }
        for seconds in (1..8).map(|beat| tempo.seconds_at(beat.into())) {
            let onset = next_onset(&samples, seconds - 0.05);
            assert!((onset - seconds).abs() < 0.005, "a beat at {seconds} s is heard at {onset} s");
        }
    }
}

#[test]
fn an_audio_offset_plays_the_music_that_much_earlier_at_any_speed() {
    for speed in [1.0, 0.5] {
        let metronome = MusicState::for_metronome(&builtin_library(), 60.0, 0.5);
        let mut state = MusicState { mode: PlaybackMode::Synced { speed }, ..metronome };
        state.play_earlier(0.2);
        let onset = next_onset(&FakeGame::new(state).render(1.0), 0.0);
        assert!((onset - (0.5 / speed - 0.2)).abs() < 0.005, "{onset}");
    }
}
