//! Tests of the keys that tie a level to its music.

use std::sync::Arc;

use super::*;
use crate::content::TempoMap;
use crate::content::music::MusicSignal;
use crate::content::music::test_songs::TestSong;

const SIGNALS: [MusicSignal; 5] = [
    MusicSignal::Kick,
    MusicSignal::Bass,
    MusicSignal::Mid,
    MusicSignal::Treble,
    MusicSignal::Loudness,
];

fn level_with_song(song: &TestSong, keys: &str) -> Level {
    let mut level = level_with(&format!("music = 'song.wav'\n{keys}"));
    level.music.set_recording(Arc::new(song.recording()));
    level
}

#[test]
fn things_keep_their_beats_through_changes_of_tempo_written_in_any_order() {
    let level = level_with(
        "speed = 10\ntempo_change = [{ beat = 16, bpm = 240 }, { beat = 8, bpm = 60 }]\n\
         obstacle = [{ beat = 12 }, { beat = 20 }]",
    );
    let distances = Vec::from_iter(level.obstacles.iter().map(|it| it.placement.distance));
    assert_eq!(distances, [80.0, 130.0]);
    assert_eq!(level.track.tick_at_beat(20.0), 13 * 60);
    assert_eq!(level.track.beat_at_tick(13 * 60), 20.0);
}

#[test]
fn a_depth_in_beats_lasts_that_long_at_each_speed_and_tempo() {
    let level = level_with(
        "speed = 40\ntempo_change = [{ beat = 20, bpm = 60 }]\n\
         speed_change = [{ beat = 12, speed = 80, over = 0 }]\n\
         obstacle = [{ beat = 8, depth_beats = 2, repeat = { count = 3, every = 8 } }]",
    );
    let depths = Vec::from_iter(level.obstacles.iter().map(|it| it.geometry.size.z));
    assert_eq!(depths, [40.0, 80.0, 160.0]);
}

#[test]
fn keys_that_contradict_each_other_are_errors() {
    for (body, message) in [
        ("tempo_change = [{ beat = 0, bpm = 90 }]", "the level's own `bpm`"),
        ("tempo_change = [{ beat = 8, bpm = 90 }, { beat = 8, bpm = 99 }]", "already changes"),
        ("music_offset = 0\nmusic_offset_seconds = 1", "has both"),
        ("obstacle = [{ beat = 8, depth = 1, depth_beats = 2 }]", "has both"),
        ("music_loop = [0, 8]", "only for a recorded song"),
        ("music = 'a.mp3'\nmusic_loop = [8, 8]", "at least one beat"),
        ("music = 'a.mp3'\nmusic_loop = [0, 8, 16]", "2"),
        ("follow.kik.bloom.strength = 2", "did you mean `kick`"),
    ] {
        let errors =
            load_level_text(&level_text_with(body)).err().unwrap_or_else(|| panic!("{body}"));
        assert!(errors.to_string().contains(message), "{body}: {errors}");
    }
}

#[test]
fn a_song_loops_without_its_silence_and_only_over_its_last_tempo() {
    let assert_loops = |song: &TestSong, keys: &str, beat: f64, heard_beat: f64| {
        let level = level_with_song(song, &format!("music_offset_seconds = 1.3\n{keys}"));
        let heard = level.song_playhead().unwrap().seconds_at(beat);
        assert!((heard - song.seconds_at(heard_beat)).abs() < 0.001, "{keys}: {heard}");
    };
    let steady = TestSong::new(120.0, "LL");
    assert_loops(&steady, "", 31.0, 31.0);
    assert_loops(&steady, "", 33.0, 1.0);
    assert_loops(&steady, "music_loop = [8, 24]", 41.0, 9.0);

    let changing =
        TestSong { tempo: TempoMap::new(120.0, [(16.0, 90.0)]), ..TestSong::new(0.0, "LLL") };
    assert_loops(&changing, "tempo_change = [{ beat = 16, bpm = 90 }]", 49.0, 17.0);
}

#[test]
fn the_signals_of_a_recording_follow_its_kick_and_its_loudness() {
    let level = level_with_song(&TestSong::new(120.0, "qL"), "music_offset_seconds = 1.3");
    let at = |signal, beat| level.music_signal(signal, beat);
    assert!(at(MusicSignal::Kick, 20.1) > 0.5 && at(MusicSignal::Kick, 20.9) == 0.0);
    assert_eq!(at(MusicSignal::Kick, 4.1), 0.0);
    for signal in [MusicSignal::Bass, MusicSignal::Treble, MusicSignal::Loudness] {
        assert!(at(signal, 20.5) > 2.0 * at(signal, 4.5), "{signal:?}");
    }
}

#[test]
fn the_signals_of_a_score_follow_its_notes() {
    // First Light has its chorus from beat 96, and a break with no drums from beat 128.
    let level = level_with("music = 'first-light'");
    let at = |signal, beat| level.music_signal(signal, beat);
    assert_eq!([100.0, 100.9, 132.0].map(|beat| at(MusicSignal::Kick, beat)), [1.0, 0.0, 0.0]);
    for signal in [MusicSignal::Bass, MusicSignal::Loudness] {
        assert!(at(signal, 100.0) > at(signal, 132.0), "{signal:?}");
    }
}

#[test]
fn no_signal_peaks_more_than_three_times_in_a_second_at_any_tempo() {
    let levels = [
        level_with("music = 'eclipse'\nbpm = 400\nmusic_offset = 60"),
        level_with("music = 'afterburn'\nbpm = 178\nmusic_offset = 60"),
        level_with_song(&TestSong::new(390.0, "LLLLLL"), ""),
    ];
    for (level, signal) in levels.iter().flat_map(|level| SIGNALS.map(|signal| (level, signal))) {
        let value_at = |tick| level.music_signal(signal, level.track.beat_at_tick(tick));
        let mut values = Vec::from_iter((0..900).map(|tick| (tick, value_at(tick))));
        values.dedup_by_key(|(_, value)| *value);
        let peaks = values.windows(3).filter(|it| it[1].1 > it[0].1.max(it[2].1));
        let ticks = Vec::from_iter(peaks.map(|it| it[1].0));
        assert!(ticks.len() > 3 || signal != MusicSignal::Kick);
        assert!(ticks.windows(4).all(|four| four[3] - four[0] >= 60), "{signal:?}: {ticks:?}");
    }
}
