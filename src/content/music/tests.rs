//! Tests of what the score format means and how it reports mistakes, and of the built-in scores.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::score::ScoreSection;
use super::*;
use crate::content::load_level;
use crate::content::reader::{DiagnosticReport, SourceFile};
use crate::content::{CLASSIC_PREFIX, CampaignStage, load_campaign};
use crate::testing::{builtin_library, seeded_config};

const SAMPLE_SCORE: &str = include_str!("../../../tests/samples/music/format-1.toml");

fn read_score(text: &str) -> Result<MusicScore, DiagnosticReport> {
    MusicScore::read(&SourceFile::new("score.toml", text))
}

/// Lists an instrument's notes, each as `START-END:PITCH`.
fn describe_notes(section: &ScoreSection, instrument: usize) -> String {
    let notes = section.notes[instrument]
        .iter()
        .map(|note| format!("{:.3}-{:.3}:{}", note.start, note.end, note.value.pitch));
    Vec::from_iter(notes).join(" ").replace(".000", "")
}

#[test]
fn format_1_keeps_its_meaning() {
    let score = read_score(SAMPLE_SCORE).unwrap();
    // Sections are in alphabetical order. So are instruments, with the drums first.
    let [fight, opening, verse] = score.sections[..].as_array().unwrap();
    let [kick, bass, lead, pad] = [0, 1, 2, 3];

    assert_eq!(score.bpm, 90.0);
    assert_eq!(score.instruments[lead].volume, -5.0);
    assert_eq!(score.instruments[lead].min_chain, 4);
    assert_eq!(describe_notes(opening, pad), "0-2:66 0-2:69 0-2:61 2-4:71 2-4:63 2-4:66 2-4:69");
    assert_eq!(
        describe_notes(verse, kick),
        "0-1:0 2-3:0 4-5:0 6-7:0 8-9.333:0 9.333-10.667:0 10.667-12:0"
    );
    assert_eq!(describe_notes(verse, lead), "0-2:73 3-6:75 6-8:66 8-10:73 11-12:75");
    assert!(
        describe_notes(verse, bass)
            .starts_with("0-1:42 1-2:45 2-3:51 3-4:64 4-5:45 5-6:49 6-7:54 7-8:68 8-9:42")
    );
    assert!(describe_notes(fight, bass).starts_with("0-1:40 1-2:45"));
    assert!(verse.notes[kick][1].value.velocity < verse.notes[kick][0].value.velocity);
}

#[test]
fn the_intro_plays_once_the_body_loops_and_a_boss_interrupts_it() {
    let score = read_score(SAMPLE_SCORE).unwrap();
    let boss_beat = Some(26.0);
    // Each case is a beat, and then the start, end and full length of the section at that beat.
    let cases = [
        (0.0, [0.0, 4.0, 4.0]),
        (4.0, [4.0, 16.0, 12.0]),
        (19.9, [16.0, 20.0, 4.0]),
        (20.0, [20.0, 26.0, 12.0]),
        (34.0, [34.0, 42.0, 8.0]),
    ];
    for (beat, expected) in cases {
        let section = score.section_at(beat, boss_beat);
        assert_eq!([section.start, section.end, section.value.beats], expected, "beat {beat}");
    }
    assert_eq!(score.section_at(160_005.0, None).start, 160_004.0);
}

#[test]
fn letter_case_line_endings_and_flat_signs_do_not_change_a_score() {
    let retyped =
        SAMPLE_SCORE.to_uppercase().replace("#M", "#m").replace("EB5", "E♭5").replace('\n', "\r\n");
    let sections = |text: &str| format!("{:?}", read_score(text).unwrap().sections);
    assert_eq!(sections(SAMPLE_SCORE), sections(&retyped));
}

#[test]
fn each_mistake_gives_one_error_at_the_right_line_and_column() {
    // Each case is some text of the sample, a wrong version of it with ^ where the error should
    // point, and a part of the expected message.
    let mistakes = [
        ("- f#4", "- ^h4", "`h4` is not a note"),
        ("- f#4", "- ^f#9", "octaves 0 to 7"),
        ("1 3 6 14", "1 3 6 ^0", "from 1 to 22"),
        ("1 3 6 14", "1 3 | ^1 3 6 8 1", "this bar has 5 steps"),
        ("x.o.", "x.^*.", "not a drum step"),
        ("F#m B7", "F#m ^B9", "maj7"),
        ("F#m B7", "F#m ^BM7", "not a chord"),
        ("F#m B7", "^- B7", "not a chord"),
        ("\"x\"", "^\" | \"", "no bars"),
        ("[\"pad\"]", "[^\"pads\"]", "did you mean `pad`"),
        ("\"kick.roll\"]", "^\"kick.rol\"]", "did you mean `kick.roll`"),
        ("[\"fight\"]", "[^\"fihgt\"]", "did you mean `fight`"),
        ("\"F#\"", "^\"F# minor\"", "not a key"),
        ("cutoff = 3000", "cutoff = ^nan", "not a finite number"),
        ("glide", "^glid", "did you mean `glide`"),
        ("format = 1", "format = ^2", "newer"),
    ];
    for (original, wrong, message) in mistakes {
        let marked = SAMPLE_SCORE.replacen(original, wrong, 1);
        let (before_marker, _) = marked.split_once('^').unwrap();
        let line = before_marker.split('\n').count();
        let column = before_marker.rsplit('\n').next().unwrap().len() + 1;

        for line_ending in ["\n", "\r\n"] {
            let text = marked.replace('^', "").replace('\n', line_ending);
            let report = read_score(&text).unwrap_err();
            let positions = Vec::from_iter(report.errors().map(|error| (error.line, error.column)));
            assert_eq!(positions, [(line, column)], "{report}");
            assert!(report.to_string().contains(message), "{report}");
        }
    }
}

#[test]
fn a_score_with_too_many_notes_is_refused() {
    let section =
        |index| format!("section.s{index} = {{ bars = 64, chords = 'Am', play = ['pad'] }}\n");
    let sections = String::from_iter((0..40).map(section));
    let pattern = "x ".repeat(32);
    let text =
        format!("key = 'A'\nbody = ['s0']\nsynth.pad.pattern.main = '{pattern}'\n{sections}");
    assert!(read_score(&text).unwrap_err().to_string().contains("limit of 200000 notes"));
}

/// Generates a few typos. Each is a position in a text, and what replaces the character there.
fn typos() -> impl Strategy<Value = Vec<(Index, &'static str)>> {
    let replacements = vec!["", "|", "-", "é", "\\t", "0", "b", "#", "\n", "."];
    prop::collection::vec((any::<Index>(), select(replacements)), 1..4)
}

proptest! {
    #![proptest_config(seeded_config(300))]

    #[test]
    fn typos_never_make_the_reader_panic(typos in typos()) {
        let mut characters = Vec::from_iter(SAMPLE_SCORE.matches(|_| true));
        for (position, replacement) in typos {
            *position.get_mut(&mut characters) = replacement;
        }
        if let Ok(score) = read_score(&characters.concat()) {
            prop_assert!(score.chord_at(100.0, Some(50.0)).intervals.len() > 2);
        }
    }
}

/// Returns whether a note sounds wrong over a chord. A note of the chord never does. Any other note
/// does if it is outside the key, or if it lasts a beat and is a semitone above a chord note.
fn clashes(note: &Timed<ScoreNote>, chord: Chord, score: &MusicScore) -> bool {
    let pitch = note.value.pitch;
    let is_in_chord = |pitch: i32| chord.pitch_classes().any(|class| class == pitch % 12);
    let is_held_dissonance = note.end - note.start >= 1.0 && is_in_chord(pitch - 1);
    !is_in_chord(pitch) && (is_held_dissonance || !score.key.contains(pitch))
}

/// Returns the notes of a section's synths that clash with any chord that they overlap.
fn clashing_notes(score: &MusicScore, section: &ScoreSection) -> Vec<Timed<ScoreNote>> {
    let mut found = Vec::new();
    for (instrument, notes) in score.instruments.iter().zip(&section.notes) {
        if matches!(instrument.timbre, Timbre::Drum(_)) {
            continue;
        }
        for note in notes {
            let mut overlapping_chords = section
                .chords
                .iter()
                .filter(|chord| chord.start < note.end && note.start < chord.end);
            if overlapping_chords.any(|chord| clashes(note, chord.value, score)) {
                found.push(*note);
            }
        }
    }
    found
}

#[test]
fn every_note_of_the_builtin_scores_fits_its_key_and_chord() {
    for (name, score) in builtin_library().scores.iter() {
        for (index, section) in score.sections.iter().enumerate() {
            assert_eq!(clashing_notes(score, section), [], "{name}, section {index}");
        }
    }
}

#[test]
fn each_builtin_level_has_its_own_score_and_key_with_a_matching_tempo_and_length() {
    let library = builtin_library();
    let mut used_keys = Vec::new();
    for CampaignStage { id, .. } in load_campaign(&library).unwrap().stages {
        let score = &library.scores[&id];
        let length = score.total_beats(&score.intro) + score.total_beats(&score.body);
        for id in [id.clone(), format!("{CLASSIC_PREFIX}{id}")] {
            let (level, _) = load_level(&library.level_source(&id).unwrap(), &library).unwrap();
            assert!(level.music.song == Song::Score(score.clone()), "{id}");
            assert_eq!(score.bpm, level.track.tempo.starting_bpm(), "{id}");
            // Lessons last for as long as the player needs, so no score can match their length.
            assert!(length == level.length || !level.lessons.is_empty(), "{id}");
        }
        assert!(!score.boss.is_empty() && !used_keys.contains(&score.key), "{id}");
        used_keys.push(score.key);
    }
}
