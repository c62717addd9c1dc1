//! Tests of the analysis, on synthesised songs whose truth is known. `scripts/tempo-accuracy`
//! measures it on real music.

use proptest::prelude::*;

use super::*;
use crate::content::TempoMap;
use crate::content::music::Recording;
use crate::content::music::test_songs::{TestSong, noise, wav_source};
use crate::testing::seeded_config;

fn analyse(song: &TestSong) -> SongAnalysis {
    SongAnalysis::new(&song.recording().features).unwrap()
}

/// Returns the furthest that any of the song's beats is from the same beat of a level, in seconds.
fn worst_beat_error(song: &TestSong, analysis: &SongAnalysis) -> f64 {
    let SongTiming { tempo, offset } = analysis.timing();
    let in_level = |beat: f64| tempo.seconds_at(beat) + offset * 60.0 / tempo.starting_bpm();
    let beats = (0..song.beat_count()).map(|beat| beat as f64);
    beats.map(|beat| (in_level(beat) - song.seconds_at(beat)).abs()).fold(0.0, f64::max)
}

proptest! {
    #![proptest_config(seeded_config(12))]

    #[test]
    fn a_steady_tempo_and_its_first_beat_are_found(
        bpm in 92.0..170.0,
        lead_in_seconds in 0.0..4.0,
    ) {
        let song = TestSong { lead_in_seconds, ..TestSong::new(bpm, "qLLL") };
        let analysis = analyse(&song);
        prop_assert!(analysis.timing().tempo.changes().is_empty());
        prop_assert!(worst_beat_error(&song, &analysis) < 0.005);
    }
}

#[test]
fn a_change_of_tempo_is_found_on_its_own_beat() {
    // The tempos of the last two pairs share beats, so a syncopation could be mistaken for either.
    for (before, after) in [(128.0, 131.0), (140.0, 96.0), (120.0, 160.0), (100.0, 150.0)] {
        let song = TestSong {
            tempo: TempoMap::new(before, [(48.0, after)]),
            ..TestSong::new(0.0, "LLLLLL")
        };
        let analysis = analyse(&song);
        assert_eq!(Vec::from_iter(analysis.grid.tempo_changes()), [48.0], "{before} to {after}");
        assert!(worst_beat_error(&song, &analysis) < 0.005, "{before} to {after}");
    }
}

#[test]
fn a_tempo_that_drifts_is_followed() {
    let wander = |bar: u32| (f64::from(4 * bar), 120.0 + 4.0 * libm::sin(f64::from(bar) / 5.0));
    let song = TestSong {
        tempo: TempoMap::new(120.0, (1..32).map(wander)),
        ..TestSong::new(0.0, "LLLLLLLL")
    };
    let error = worst_beat_error(&song, &analyse(&song));
    assert!(error < 0.035, "{error}");
}

#[test]
fn the_bar_the_key_and_the_sections_are_found() {
    for beats_per_bar in [3, 4] {
        let analysis = analyse(&TestSong { beats_per_bar, ..TestSong::new(125.0, "qqLLqLL") });
        assert_eq!(analysis.beats_per_bar, beats_per_bar as i64);
        assert_eq!((analysis.key.tonic_name(), analysis.key.is_minor), ("D", true));

        let sections = &analysis.sections;
        let first_bars = sections.iter().map(|it| it.beats.start / analysis.beats_per_bar);
        assert_eq!(Vec::from_iter(first_bars), [0, 8, 16, 20]);
        assert_eq!(Vec::from_iter(sections.iter().map(|it| it.part)), [0, 1, 0, 1]);
        assert!(sections[0].intensity < 0.1 && sections[1].intensity > 0.9);
        assert!(sections[1].decibels > sections[0].decibels + 10.0);
        assert!(sections[1].onsets_per_second > 2.0, "there is an onset on each beat");
    }
}

#[test]
fn a_song_that_starts_with_a_pickup_has_its_bar_after_that() {
    let song = TestSong::new(120.0, "LLL");
    let mut samples = song.samples();
    let pickup_start =
        song.seconds_at(3.0) * f64::from(crate::content::music::test_songs::SAMPLE_RATE);
    samples[..pickup_start as usize].fill(0.0);
    let analysis =
        SongAnalysis::new(&Recording::read(wav_source(&samples)).unwrap().features).unwrap();
    assert!(worst_beat_error(&song, &analysis) < 0.005);
}

#[test]
fn noise_has_no_beat_and_silence_has_nothing() {
    let analyse = |samples: &[f32]| {
        SongAnalysis::new(&Recording::read(wav_source(samples)).unwrap().features)
    };
    assert!(!analyse(&noise(20)).unwrap().has_beat);
    assert!(analyse(&[0.0; 50_000]).is_none());
    assert_eq!(analyse(&[0.5]).unwrap().sections.len(), 1);
}
