//! The mixer, heard through the studio.

use std::sync::Arc;

use glam::dvec3;

use super::*;
use crate::content::format::Team;
use crate::content::music::{Chord, MusicScore};
use crate::content::reader::SourceFile;
use crate::sim::{EntityKind, EntitySnapshot};
use crate::testing::builtin_library;
use cues::CuePitch;

const RATE: f64 = SAMPLE_RATE as f64;
const BPM: f64 = 133.0;
const KICK: &str = "drum.it = { sound = 'kick', ring = 0.3, pattern.main = 'xxxx' }";
const BRIGHT: &str = "synth.it = { cutoff = 12000, sustain = 1, pattern.main = '1' }";

/// A score of one bar, for an instrument called `it`.
fn solo(instrument: &str) -> MusicState {
    let text = format!(
        "key = 'A'\nbody = ['a']\nsection.a = {{ bars = 1, chords = 'Am', play = ['it'] }}\n{instrument}"
    );
    playing(Arc::new(MusicScore::read(&SourceFile::new("solo", &text)).unwrap()))
}

fn playing(score: Arc<MusicScore>) -> MusicState {
    let piece = LevelSong { song: Song::Score(score), bpm: BPM, boss_beat: None };
    MusicState { level_song: piece, beat: 0.0, mode: PlaybackMode::Following(1.0), chain: 0 }
}

/// A run, and the studio that follows it.
struct Session {
    studio: OfflineMixer,
    playing: MusicState,
    /// How much faster the game's clock runs than the device's.
    drift: f64,
}

impl Session {
    fn new(playing: MusicState) -> Self {
        Self { studio: OfflineMixer::new(Volumes::default()), playing, drift: 1.0 }
    }

    fn beats_a_second(&self) -> f64 {
        let speed =
            if let PlaybackMode::Following(speed) = self.playing.mode { speed } else { 0.0 };
        self.playing.level_song.bpm / 60.0 * speed * self.drift
    }

    /// The left channel.
    fn hear(&mut self, seconds: f64) -> Vec<f32> {
        let mut heard = Vec::new();
        for _ in 0..(seconds * TICKS_PER_SECOND) as u32 {
            self.studio.sync_music(self.playing.clone());
            heard.extend(self.studio.render_tick().iter().step_by(2));
            self.playing.beat += self.beats_a_second() / TICKS_PER_SECOND;
        }
        heard
    }

    fn sound(&mut self, sound: Sound) {
        self.studio.execute(MixerCommand::PlaySound(SoundCue::centered(sound)));
    }

    /// After `settling` seconds, there is a kick within 15 ms of each of the next few beats.
    #[track_caller]
    fn assert_on_the_beat(&mut self, settling: f64) {
        self.hear(settling);
        let (first, pace) = (self.playing.beat, self.beats_a_second());
        let heard = self.hear(5.0 / pace);
        for beat in (1..4).map(|later| first.ceil() + f64::from(later)) {
            let (due, reach) =
                (((beat - first) / pace * RATE) as usize, (0.3 / pace * RATE) as usize);
            let onset =
                heard[due - reach..].iter().position(|sample| sample.abs() > 0.08).expect("a kick");
            let late = (onset as f64 - reach as f64) / RATE;
            assert!(late.abs() < 0.015, "the kick on beat {beat} is {late} s late");
        }
    }
}

fn loudness(samples: &[f32]) -> f32 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32)
        .log10()
}

/// The second difference, in which high notes and clicks stand out.
fn edges(samples: &[f32]) -> Vec<f32> {
    samples.windows(3).map(|it| it[0] - 2.0 * it[1] + it[2]).collect()
}

fn peak(samples: &[f32]) -> f32 {
    assert!(samples.iter().all(|sample| sample.is_finite()));
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn the_kick_is_back_on_the_beat_after_a_pause_a_jump_a_stall_or_a_change_of_speed() {
    let mut session = Session::new(solo(KICK));
    session.assert_on_the_beat(0.0);

    session.playing.mode = PlaybackMode::Muffled;
    session.hear(0.7);
    session.playing.mode = PlaybackMode::Following(1.0);
    session.assert_on_the_beat(0.0);

    for beat in [0.0, 99_999.3, 17.6] {
        session.playing.beat = beat;
        session.assert_on_the_beat(0.0);
    }
    for stalled_ticks in [2, 9, 600] {
        (0..stalled_ticks).for_each(|_| _ = session.studio.render_tick());
        session.assert_on_the_beat(0.5);
    }
    for speed in [0.5, 2.0] {
        session.playing.mode = PlaybackMode::Following(speed);
        session.assert_on_the_beat(0.0);
    }
}

#[test]
fn the_kick_stays_on_the_beat_when_the_devices_clock_is_one_percent_out() {
    for drift in [0.99, 1.01] {
        Session { drift, ..Session::new(solo(KICK)) }.assert_on_the_beat(10.0);
    }
}

#[test]
fn neither_the_seam_of_a_loop_nor_a_jump_clicks() {
    let mut session = Session::new(solo(
        "synth.it = { cutoff = 300, attack = 0.05, release = 0.3, pattern.main = 'x' }",
    ));
    let within_the_bar = peak(&edges(&session.hear(1.5)));
    let mut later = session.hear(3.0);
    session.playing.beat = 2.3;
    later.extend(session.hear(1.0));
    assert!(
        peak(&edges(&later)) < 3.0 * within_the_bar,
        "{} and {within_the_bar}",
        peak(&edges(&later))
    );
    assert!(later.chunks_exact(1000).all(|stretch| loudness(stretch) > -40.0));
}

#[test]
fn a_pause_muffles_the_music_and_a_swap_sweeps_it() {
    let mut session = Session::new(solo(BRIGHT));
    let treble = |session: &mut Session, settling| {
        session.hear(settling);
        loudness(&edges(&session.hear(0.05)))
    };
    session.studio = OfflineMixer::new(Volumes { effects: 0.0, ..Volumes::default() });
    let open = treble(&mut session, 0.2);
    session.sound(Sound::Swap);
    assert!(treble(&mut session, 0.05) < open - 15.0);
    assert!((treble(&mut session, 0.4) - open).abs() < 1.0);

    session.playing.mode = PlaybackMode::Muffled;
    assert!(treble(&mut session, 0.3) < open - 25.0);
    assert!(loudness(&session.hear(0.1)) > -35.0);
}

#[test]
fn a_synth_ducks_under_the_kick() {
    let swell = |duck| {
        let text = format!(
            "key = 'A'\nbody = ['a']\nsection.a = {{ chords = 'Am', play = ['kick', 'pad'] }}\n\
             drum.kick = {{ sound = 'kick', volume = -60, pattern.main = 'xxxx' }}\n\
             synth.pad = {{ sustain = 1, duck = {duck}, pattern.main = '1' }}"
        );
        let mut session = Session::new(playing(Arc::new(
            MusicScore::read(&SourceFile::new("duck", &text)).unwrap(),
        )));
        session.hear(60.0 / BPM);
        let beat = session.hear(0.4);
        loudness(&beat[beat.len() - 2000..]) - loudness(&beat[500..2500])
    };
    assert!(swell(0.0).abs() < 1.0 && swell(0.7) > 7.0, "{} and {}", swell(0.0), swell(0.7));
}

#[test]
fn a_layer_comes_in_with_the_chain_and_goes_with_it() {
    let mut session =
        Session::new(solo("drum.it = { sound = 'snare', chain = 8, pattern.main = 'xxxx' }"));
    for (chain, is_heard) in [(7, false), (8, true), (0, false)] {
        session.playing.chain = chain;
        session.hear(0.6);
        assert_eq!(peak(&session.hear(0.5)) > 0.01, is_heard, "at a chain of {chain}");
    }
}

#[test]
fn five_hundred_sounds_at_once_neither_clip_nor_stop_the_music() {
    let [mut calm, mut flooded] =
        [(); 2].map(|()| Session::new(playing(builtin_library().scores["eclipse"].clone())));
    for session in [&mut calm, &mut flooded] {
        session.playing.beat = 96.0;
        session.hear(0.2);
    }
    [Sound::Hit, Sound::Kill, Sound::Alarm, Sound::Volley]
        .repeat(125)
        .into_iter()
        .for_each(|it| flooded.sound(it));
    let [quiet, din] = [&mut calm, &mut flooded].map(|session| session.hear(4.0));
    assert!(loudness(&din[..4410]) > loudness(&quiet[..4410]) + 3.0 && peak(&din) < 0.85);
    let difference = Vec::from_iter(
        calm.hear(0.5).iter().zip(flooded.hear(0.5)).map(|(one, other)| one - other),
    );
    assert!(peak(&difference) < 0.001);
}

#[test]
fn a_warning_stands_out_from_the_loudest_music_and_a_crowd_of_other_sounds() {
    let hear = |volumes, is_warned| {
        let mut session = Session::new(MusicState {
            beat: 352.0,
            chain: 99,
            ..playing(builtin_library().scores["eclipse"].clone())
        });
        session.studio = OfflineMixer::new(volumes);
        session.hear(0.6);
        if volumes.music > 0.0 {
            (0..100).for_each(|_| session.sound(Sound::Clink));
        }
        if is_warned {
            session.sound(Sound::Warning);
        }
        session.hear(0.2)
    };
    let (warning, all) =
        (hear(Volumes { music: 0.0, effects: 1.0 }, true), hear(Volumes::default(), true));
    let rest = Vec::from_iter(all.iter().zip(&warning).map(|(all, warning)| all - warning));
    // The crowd has ended by then.
    let [warning, rest, unwarned] =
        [warning, rest, hear(Volumes::default(), false)].map(|it| loudness(&it[2000..]));
    assert!(
        rest < unwarned - 1.5 && warning > rest - 3.0,
        "{warning} dB against {rest}, down from {unwarned}"
    );
}

#[test]
fn each_volume_silences_its_own_part() {
    let heard = |music, effects, sound: Option<Sound>| {
        let mut session = Session::new(solo(BRIGHT));
        session.studio = OfflineMixer::new(Volumes { music, effects });
        sound.into_iter().for_each(|sound| session.sound(sound));
        peak(&session.hear(0.2))
    };
    for (effects, sound) in [(1.0, None), (0.0, Some(Sound::Alarm)), (0.0, Some(Sound::Hit))] {
        assert!(heard(0.0, effects, sound) < 1e-9, "{sound:?}");
    }
    assert!(heard(0.0, 1.0, Some(Sound::Hit)) > 0.1);
    assert!((heard(0.5, 0.0, None) / heard(1.0, 0.0, None) - 0.25).abs() < 0.01);
}

#[test]
fn a_kill_comes_from_its_side_on_a_note_of_the_chord() {
    let (position, step) = (dvec3(-9.0, 3.0, 40.0), dvec3(0.0, 0.0, 0.0));
    let enemy = EntitySnapshot {
        id: 7,
        kind: EntityKind::Enemy(0),
        team: Team::Ice,
        position,
        displacement: step,
        radius: 1.0,
        health_fraction: None,
        warning_glow: 0.0,
        is_locked_on: false,
    };
    let (before, chord) =
        (Snapshot { entities: vec![enemy], ..Snapshot::default() }, Chord::parse("Ebm").unwrap());
    let pitches = Vec::from_iter((0..6).map(|chain| {
        let cues = cues::for_events(
            &[Event::Destroyed { id: 7, points: 0 }; 3],
            &before,
            &Snapshot { chain, ..Snapshot::default() },
        );
        assert!(
            matches!(
                cues[..],
                [SoundCue { sound: Sound::Kill, pan: ..-0.5, pitch: CuePitch::Chord(_) }]
            ),
            "{cues:?}"
        );
        57 + cues[0].semitones(0, chord)
    }));
    assert_eq!(pitches, [51, 54, 58, 63, 66, 70]);
}

#[test]
fn every_track_sounds_at_the_slowest_and_the_fastest_tempo() {
    for (name, score) in builtin_library().scores.iter() {
        for (bpm, speed) in [(20.0, 0.125), (400.0, 4.0)] {
            let piece = LevelSong { song: Song::Score(score.clone()), bpm, boss_beat: Some(80.0) };
            let heard = Session::new(MusicState {
                level_song: piece,
                beat: 70.0,
                mode: PlaybackMode::Following(speed),
                chain: 99,
            })
            .hear(0.6);
            assert!(peak(&heard) < 0.85 && loudness(&heard) > -40.0, "{name} at {bpm}");
        }
    }
}

#[test]
fn the_most_extreme_synths_stay_finite() {
    for wave in ["saw", "square", "pulse", "bell", "noise"] {
        for (cutoff, notes) in [(40, "c0 22 b7 x"), (16_000, "22 c0 x b7")] {
            let keys = "octave = 6, detune = 100, sub = 1, sweep = 6, resonance = 1, vibrato = 100, glide = 1, volume = 12";
            let synth = format!(
                "synth.it = {{ wave = '{wave}', cutoff = {cutoff}, {keys}, pattern.main = '{notes}' }}"
            );
            assert!((0.01..0.85).contains(&peak(&Session::new(solo(&synth)).hear(1.8))), "{synth}");
        }
    }
}
