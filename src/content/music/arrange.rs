//! Turns a score file into a [`MusicScore`]. It parses the patterns, resolves the names that refer
//! to them, and expands each section into a list of notes for each instrument.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::BEATS_PER_BAR;
use super::format::{DrumSound, ScoreFile, SectionTable};
use super::harmony::{Chord, MusicalKey, read_tonic};
use super::notation::{NotationParser, Pattern, PatternNote, Timed};
use super::score::{Instrument, MusicScore, ScoreNote, ScoreSection, Timbre};
use crate::content::format::{Located, NameRef};
use crate::content::reader::{self, DiagnosticReport, Problems, SourceFile, truncate_for_message};

/// The limit on the notes in all of a score's sections, which bounds its memory.
const MAX_NOTES: usize = 200_000;
/// An instrument's name on its own refers to the instrument's pattern of this name.
const MAIN_PATTERN: &str = "main";
/// A synth's notes that start between beats are softer, which gives the rhythm an accent.
const OFF_BEAT_VELOCITY: f32 = 0.85;

impl MusicScore {
    /// Parses and checks a score file, and reports all of its mistakes at once.
    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        static SCHEMA: LazyLock<serde_json::Value> =
            LazyLock::new(|| reader::schema_of::<ScoreFile>(&serde_json::Value::Null));
        reader::read_file(source, &SCHEMA, |file: ScoreFile, problems| {
            arrange(&file, NotationParser { file_text: &source.text, problems })
        })
    }
}

fn arrange(file: &ScoreFile, parser: NotationParser<'_>) -> MusicScore {
    let key = MusicalKey { tonic: read_tonic(&file.key, parser.problems), scale: file.scale };
    let mut arranger = Arranger {
        parser,
        key,
        instruments: Vec::new(),
        patterns: BTreeMap::new(),
        notes_left: MAX_NOTES,
    };

    for (name, drum) in &file.drum {
        arranger.add_instrument(name, Timbre::Drum(drum.value.clone()), file.volume);
    }
    for (name, synth) in &file.synth {
        if file.drum.contains_key(name) {
            arranger.parser.problems.error(
                synth.span,
                format!("a drum is also called `{}`", truncate_for_message(name)),
                "rename one of them",
            );
        }
        arranger.add_instrument(name, Timbre::Synth(synth.value.clone()), file.volume);
    }

    let sections = file.section.values().map(|table| arranger.expand_section(table)).collect();
    let problems = arranger.parser.problems;
    MusicScore {
        bpm: file.bpm,
        band_levels: Default::default(),
        key,
        instruments: arranger.instruments,
        sections,
        intro: resolve_sections(&file.intro, file, problems),
        body: resolve_sections(&file.body, file, problems),
        boss: resolve_sections(&file.boss, file, problems),
    }
}

/// A parsed pattern, with the index of the instrument that plays it.
struct InstrumentPattern {
    instrument: usize,
    pattern: Pattern<PatternNote>,
}

/// The state that is built up while a score file is expanded.
struct Arranger<'a> {
    parser: NotationParser<'a>,
    key: MusicalKey,
    instruments: Vec<Instrument>,
    /// Every pattern in the score, by its full name, such as `bass.main`.
    patterns: BTreeMap<String, InstrumentPattern>,
    /// How many more notes can be added before the score reaches [`MAX_NOTES`].
    notes_left: usize,
}

impl Arranger<'_> {
    /// Adds an instrument and parses its patterns. `score_volume` is in decibels.
    fn add_instrument(&mut self, name: &str, timbre: Timbre, score_volume: f32) {
        // Drums and synths have these keys in common, but are different types.
        let (volume, pan, ambience, chain, pattern_texts) = match &timbre {
            Timbre::Drum(drum) => (drum.volume, drum.pan, drum.space, drum.chain, &drum.pattern),
            Timbre::Synth(synth) => {
                (synth.volume, synth.pan, synth.space, synth.chain, &synth.pattern)
            }
        };

        let instrument = self.instruments.len();
        for (pattern_name, text) in pattern_texts {
            let pattern = match timbre {
                Timbre::Drum(_) => self.parser.parse_drum_pattern(text),
                Timbre::Synth(_) => self.parser.parse_synth_pattern(text),
            };
            let full_name = format!("{name}.{pattern_name}");
            self.patterns.insert(full_name, InstrumentPattern { instrument, pattern });
        }
        self.instruments.push(Instrument {
            timbre,
            volume: volume + score_volume,
            pan,
            ambience,
            min_chain: chain.0,
        });
    }

    fn expand_section(&mut self, table: &Located<SectionTable>) -> ScoreSection {
        let beats = f64::from(table.bars.0) * BEATS_PER_BAR;
        let chords = Vec::from_iter(self.parser.parse_chords(&table.chords).repeated(0.0, beats));
        let loops = resolve_patterns(&table.play, &self.patterns, self.parser.problems);
        let fills = resolve_patterns(&table.fill, &self.patterns, self.parser.problems);

        let mut notes = vec![Vec::new(); self.instruments.len()];
        for scheduled in schedule_patterns(&loops, &fills, beats) {
            let InstrumentPattern { instrument, pattern } = scheduled.value;
            let timbre = &self.instruments[*instrument].timbre;
            let new_notes: Vec<_> = pattern
                .repeated(scheduled.start, scheduled.end)
                .flat_map(|step| expand_step(step, timbre, &chords, self.key))
                .take(self.notes_left)
                .collect();

            self.notes_left -= new_notes.len();
            if self.notes_left == 0 && !new_notes.is_empty() {
                self.parser.problems.error(
                    table.span,
                    format!("the sections reach the limit of {MAX_NOTES} notes"),
                    "make them shorter, and repeat them in `body`",
                );
            }
            notes[*instrument].extend(new_notes);
        }
        for instrument_notes in &mut notes {
            instrument_notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        }

        let kick_beats = kick_beats(&self.instruments, &notes);
        ScoreSection { beats, filter_shift: table.filter, chords, notes, kick_beats }
    }
}

/// Decides between which beats of a section each pattern plays. A fill plays once, at the end of
/// the section. A loop plays from the start until its instrument's first fill.
fn schedule_patterns<'a>(
    loops: &[&'a InstrumentPattern],
    fills: &[&'a InstrumentPattern],
    section_beats: f64,
) -> Vec<Timed<&'a InstrumentPattern>> {
    let fill_start = |fill: &InstrumentPattern| (section_beats - fill.pattern.beats).max(0.0);
    let mut schedule = Vec::new();
    for &looped in loops {
        let end = fills
            .iter()
            .filter(|fill| fill.instrument == looped.instrument)
            .map(|fill| fill_start(fill))
            .fold(section_beats, f64::min);
        schedule.push(Timed { start: 0.0, end, value: looped });
    }
    for &fill in fills {
        schedule.push(Timed { start: fill_start(fill), end: section_beats, value: fill });
    }
    schedule
}

/// Returns the beats on which any kick drum plays, in order. `notes` is indexed by instrument.
fn kick_beats(instruments: &[Instrument], notes: &[Vec<Timed<ScoreNote>>]) -> Vec<f64> {
    let mut beats = Vec::new();
    for (instrument, notes) in instruments.iter().zip(notes) {
        if matches!(&instrument.timbre, Timbre::Drum(drum) if drum.sound == DrumSound::Kick) {
            beats.extend(notes.iter().map(|note| note.start));
        }
    }
    beats.sort_by(f64::total_cmp);
    beats
}

/// Returns the index of each named section. Unknown names are reported and left out.
fn resolve_sections(names: &[NameRef], file: &ScoreFile, problems: &mut Problems) -> Vec<usize> {
    let known_names = || file.section.keys().map(String::as_str);
    let mut indices = Vec::new();
    for name in names {
        match known_names().position(|known| known == &**name) {
            Some(index) => indices.push(index),
            None => problems.unknown_name(name.0.span, "section", name, known_names()),
        }
    }
    indices
}

/// Returns each named pattern. Unknown names are reported and left out.
fn resolve_patterns<'a>(
    names: &[NameRef],
    patterns: &'a BTreeMap<String, InstrumentPattern>,
    problems: &mut Problems,
) -> Vec<&'a InstrumentPattern> {
    let main_suffix = format!(".{MAIN_PATTERN}");
    let mut found = Vec::new();
    for name in names {
        let text: &str = name;
        match patterns.get(text).or_else(|| patterns.get(&format!("{text}{main_suffix}"))) {
            Some(pattern) => found.push(pattern),
            None => {
                let short_names =
                    patterns.keys().map(|known| known.strip_suffix(&main_suffix).unwrap_or(known));
                problems.unknown_name(name.0.span, "pattern", name, short_names);
            }
        }
    }
    found
}

/// Returns the notes that one step of a pattern plays. A step whose pitch depends on the chord is
/// played again whenever the chord changes under it.
fn expand_step(
    step: Timed<PatternNote>,
    timbre: &Timbre,
    chords: &[Timed<Chord>],
    key: MusicalKey,
) -> Vec<Timed<ScoreNote>> {
    let Timed { start, end, value } = step;
    let octave = if let Timbre::Synth(synth) = timbre { synth.octave.0 } else { 0 };
    let is_on_beat = start.fract() == 0.0;
    let velocity = if is_on_beat { 1.0 } else { OFF_BEAT_VELOCITY };

    let notes_for_each_chord = |pitches_of: &dyn Fn(Chord) -> Vec<i32>| {
        let first = chords.partition_point(|chord| chord.end <= start);
        let mut notes = Vec::new();
        for chord in chords[first..].iter().take_while(|chord| chord.start < end) {
            notes.extend(pitches_of(chord.value).into_iter().map(|pitch| Timed {
                start: start.max(chord.start),
                end: end.min(chord.end),
                value: ScoreNote { pitch, velocity },
            }));
        }
        notes
    };

    match value {
        PatternNote::DrumHit { velocity } => {
            vec![Timed { start, end, value: ScoreNote { pitch: 0, velocity } }]
        }
        PatternNote::Pitch(pitch) => {
            vec![Timed { start, end, value: ScoreNote { pitch, velocity } }]
        }
        PatternNote::Degree(degree) => notes_for_each_chord(&|chord| {
            vec![key.pitch_near_tonic(chord.root, octave) + chord.degree_interval(degree, key)]
        }),
        PatternNote::WholeChord => notes_for_each_chord(&|chord| {
            chord.pitch_classes().map(|class| key.pitch_near_tonic(class, octave)).collect()
        }),
    }
}
