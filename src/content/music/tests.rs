//! The score format: what it means, what it says of mistakes, and that the game's own tracks are in tune.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::score::ScoreSection;
use super::*;
use crate::content::load_level;
use crate::testing::{builtin_library, seeded_config};

const SAMPLE: &str = include_str!("../../../tests/samples/music/format-1.toml");
/// Two seconds at 22,050 Hz, with a pip every half second.
const PIPS: &[u8] = include_bytes!("../../../tests/samples/music/pips.ogg");

fn read(text: &str) -> Result<MusicScore, DiagnosticReport> {
    MusicScore::read(&SourceFile::new("score.toml", text))
}

/// Each as start-end:pitch.
fn notes(section: &ScoreSection, instrument: usize) -> String {
    let notes = section.notes[instrument]
        .iter()
        .map(|it| format!("{:.3}-{:.3}:{}", it.start, it.end, it.value.pitch));
    Vec::from_iter(notes).join(" ").replace(".000", "")
}

#[test]
fn format_1_keeps_its_meaning() {
    let score = read(SAMPLE).unwrap();
    let ([fight, opening, verse], [kick, bass, lead, pad]) =
        (&score.sections[..].as_array().unwrap(), [0, 1, 2, 3]);
    assert_eq!(
        (score.bpm, score.instruments[lead].volume, score.instruments[lead].min_chain),
        (90.0, -5.0, 4)
    );
    assert_eq!(notes(opening, pad), "0-2:66 0-2:69 0-2:61 2-4:71 2-4:63 2-4:66 2-4:69");
    assert_eq!(notes(verse, kick), "0-1:0 2-3:0 4-5:0 6-7:0 8-9.333:0 9.333-10.667:0 10.667-12:0");
    assert_eq!(notes(verse, lead), "0-2:73 3-6:75 6-8:66 8-10:73 11-12:75");
    assert!(
        notes(verse, bass)
            .starts_with("0-1:42 1-2:45 2-3:51 3-4:64 4-5:45 5-6:49 6-7:54 7-8:68 8-9:42")
    );
    assert!(notes(fight, bass).starts_with("0-1:40 1-2:45"));
    assert!(verse.notes[kick][1].value.velocity < verse.notes[kick][0].value.velocity);
}

#[test]
fn the_intro_plays_once_the_body_goes_round_and_a_boss_cuts_in() {
    let score = read(SAMPLE).unwrap();
    let at = |beat| {
        let passage = score.section_at(beat, Some(26.0));
        [passage.start, passage.end, passage.value.beats]
    };
    let wanted = [
        [0.0, 4.0, 4.0],
        [4.0, 16.0, 12.0],
        [16.0, 20.0, 4.0],
        [20.0, 26.0, 12.0],
        [34.0, 42.0, 8.0],
    ];
    assert_eq!([0.0, 4.0, 19.9, 20.0, 34.0].map(at), wanted);
    assert_eq!(score.section_at(160_005.0, None).start, 160_004.0);
}

#[test]
fn a_score_means_the_same_however_it_is_typed() {
    let shouted =
        SAMPLE.to_uppercase().replace("#M", "#m").replace("EB5", "E♭5").replace('\n', "\r\n");
    let [clean, typed] =
        [SAMPLE, &shouted].map(|text| format!("{:?}", read(text).unwrap().sections));
    assert_eq!(clean, typed);
}

#[test]
fn each_mistake_is_one_error_at_its_own_place() {
    // The right text, the wrong text with ^ where the error is, and something that the error says.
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
    for ((right, wrong, words), ending) in
        mistakes.into_iter().flat_map(|it| [(it, "\n"), (it, "\r\n")])
    {
        let marked = SAMPLE.replacen(right, wrong, 1);
        let before = marked.split('^').next().unwrap();
        let place = (before.split('\n').count(), before.rsplit('\n').next().unwrap().len() + 1);
        let report = read(&marked.replace('^', "").replace('\n', ending)).unwrap_err();
        assert_eq!(
            Vec::from_iter(report.errors().map(|it| (it.line, it.column))),
            [place],
            "{report}"
        );
        assert!(report.to_string().contains(words), "{report}");
    }
}

#[test]
fn a_score_of_too_many_notes_is_refused() {
    let section =
        |index| format!("section.s{index} = {{ bars = 64, chords = 'Am', play = ['pad'] }}\n");
    let sections = String::from_iter((0..40).map(section));
    let text = format!(
        "key = 'A'\nbody = ['s0']\nsynth.pad.pattern.main = '{}'\n{sections}",
        "x ".repeat(32)
    );
    assert!(read(&text).unwrap_err().to_string().contains("limit of 200000 notes"));
}

proptest! {
    #![proptest_config(seeded_config(300))]

    #[test]
    fn no_slip_of_the_keys_panics_the_reader(
        slips in prop::collection::vec((any::<Index>(), select(vec!["", "|", "-", "é", "\\t", "0", "b", "#", "\n", "."])), 1..4),
    ) {
        let mut letters = Vec::from_iter(SAMPLE.matches(|_| true));
        for (place, slip) in slips {
            *place.get_mut(&mut letters) = slip;
        }
        if let Ok(score) = read(&letters.concat()) {
            prop_assert!(score.chord_at(100.0, Some(50.0)).intervals.len() > 2);
        }
    }
}

/// A note is in the key or in its chord. One that lasts a beat is also not a semitone above a note of its chord.
#[test]
fn every_note_of_the_games_tracks_fits_its_key_and_chord() {
    let mut clashes = Vec::new();
    for (name, score) in builtin_library().scores.iter() {
        for (index, section) in score.sections.iter().enumerate() {
            let parts = score.instruments.iter().zip(&section.notes);
            for note in parts
                .filter(|(it, _)| matches!(it.timbre, Timbre::Synth(_)))
                .flat_map(|(_, notes)| notes)
            {
                let pitch = note.value.pitch;
                for chord in section
                    .chords
                    .iter()
                    .filter(|chord| chord.start < note.end && note.start < chord.end)
                {
                    let has =
                        |pitch: i32| chord.value.pitch_classes().any(|class| class == pitch % 12);
                    let grates = note.end - note.start >= 1.0 && has(pitch - 1);
                    if !has(pitch) && (grates || !score.key.contains(pitch)) {
                        clashes
                            .push(format!("{name}, section {index}, beat {}: {pitch}", note.start));
                    }
                }
            }
        }
    }
    assert!(clashes.is_empty(), "{clashes:#?}");
}

#[test]
fn each_level_has_a_track_in_a_key_of_its_own_that_fits_its_tempo_and_length() {
    let (library, mut keys) = (builtin_library(), Vec::new());
    for id in library.level_ids() {
        let (level, _) = load_level(&library.level_source(&id).unwrap(), &library).unwrap();
        let score = &library.scores[&id];
        assert!(level.music.song == Song::Score(score.clone()), "{id}");
        let length = score.total_beats(&score.intro) + score.total_beats(&score.body);
        assert_eq!((score.bpm, length), (level.track.bpm(), level.length), "{id}");
        assert!(!score.boss.is_empty() && !keys.contains(&score.key), "{id}");
        keys.push(score.key);
    }
}

#[test]
fn an_ogg_file_reads_the_same_in_any_order() {
    let recording = Arc::new(Recording::read(PIPS.to_vec()).unwrap());
    assert_eq!(recording.seconds(), 2.0);
    let mut decoder = RecordingDecoder::new(recording);
    let straight = Vec::from_iter((0..44_100).map(|index| decoder.frame(index)));
    assert!(straight.iter().any(|[left, right]| left - right > 0.3));
    for index in (0..200).map(|jump| jump * 27_253 % 44_100) {
        assert_eq!(decoder.frame(index as i64), straight[index]);
    }
}
