//! Tests of the edits that line a level up with its song, and of working in beats.

use glam::DVec3;

use super::*;
use crate::content::TempoMap;
use crate::content::music::analysis::SongAnalysis;
use crate::content::music::test_songs::TestSong;
use crate::editor::timing::{self, TappedBeat};
use crate::editor::{Edit, SnapGrid, actions};

const HEAD: &str = "name = 'Test'\nlength = 64\n";

#[test]
fn sliding_the_song_changes_whichever_offset_the_level_has() {
    for (before, after) in [
        ("music_offset = 1 # kept\n", "music_offset = 0.5 # kept\n"),
        ("music_offset_seconds = 1\n", "music_offset_seconds = 0.75\n"),
    ] {
        let mut session = open_session(&format!("{HEAD}{before}"));
        session.commit(&[timing::slide_song(&session.draft, 8.0, 8.5)]);
        assert_eq!(*session.draft.text, format!("{HEAD}{after}"));
    }
}

#[test]
fn setting_one_of_two_rival_keys_removes_the_other() {
    let mut session = open_session(&format!("{HEAD}obstacle = [{{ beat = 8, depth = 3 }}]\n"));
    session.commit(&[Edit::Set(path("obstacle.0.depth_beats"), 2.into())]);
    assert!(session.draft.text.ends_with("[{ beat = 8, depth_beats = 2 }]\n"));
}

#[test]
fn the_analysis_replaces_the_changes_of_tempo() {
    let song =
        TestSong { tempo: TempoMap::new(120.0, [(32.0, 140.0)]), ..TestSong::new(0.0, "LLLL") };
    let analysis = SongAnalysis::new(&song.recording().features).unwrap();
    let mut session = open_session(&format!("{HEAD}\n[[tempo_change]]\nbeat = 5\nbpm = 77\n"));
    assert!(session.commit(&timing::follow_analysis(&session.draft, &analysis)));

    let number = |text: &str| session.draft.value(&path(text)).as_f64().unwrap();
    assert_eq!(session.draft.child_paths(&path("tempo_change")).len(), 1);
    assert_eq!(number("tempo_change.0.beat"), 32.0);
    assert!((number("tempo_change.0.bpm") - 140.0).abs() < 0.1);
    assert!((number("music_offset") - 2.6).abs() < 0.01);
}

#[test]
fn taps_set_the_tempo_that_is_in_force_even_if_a_beat_is_missed() {
    let taps_from = |first: f64| [0.0, 1.0, 2.0, 4.0, 5.0].map(|beat| first + 0.6 * beat);
    assert!(TappedBeat::fit(&taps_from(0.0)[..3], &[]).is_none());
    assert!(TappedBeat::fit(&[1.0; 5], &[]).is_none());

    let mut session = open_session(&format!("{HEAD}tempo_change = [{{ beat = 32, bpm = 90 }}]\n"));
    session.commit(&TappedBeat::fit(&taps_from(6.15), &[]).unwrap().edits(&session.draft));
    assert_eq!(session.draft.value(&path("bpm")).as_f64(), Some(100.0));
    assert_eq!(session.draft.value(&path("music_offset")).as_f64(), Some(0.25));

    session.commit(&TappedBeat::fit(&taps_from(25.0), &[]).unwrap().edits(&session.draft));
    assert!(session.draft.text.contains("{ beat = 32, bpm = 100 }"));
}

#[test]
fn three_steps_of_a_third_make_a_whole_beat() {
    let mut session = open_session(&format!("{HEAD}obstacle = [{{ beat = 8 }}]\n"));
    for _ in 0..3 {
        session.commit(&actions::translate(
            &session.draft,
            &selection(&["obstacle.0"]),
            DVec3::Z / 3.0,
        ));
    }
    assert!(session.draft.text.ends_with("[{ beat = 9 }]\n"));
}

#[test]
fn a_depth_in_beats_is_resized_in_beats() {
    let mut session =
        open_session(&format!("{HEAD}obstacle = [{{ beat = 8, depth_beats = 1 }}]\n"));
    let (draft, snap) = (session.draft.clone(), SnapGrid { units: Some(1.0), beats: Some(0.5) });
    session.commit(&actions::resize(
        &draft,
        &draft.instances[0],
        0.0,
        DVec3::Z,
        DVec3::Z * 1.4,
        snap,
    ));
    assert!(session.draft.text.ends_with("[{ beat = 8, depth_beats = 2.5 }]\n"));
}
