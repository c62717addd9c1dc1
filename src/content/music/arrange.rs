//! Turns a score file into a [`Score`]: reads its lines, looks up names, and writes out each section's notes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::BEATS_PER_BAR;
use super::format::{DrumSound, ScoreFile, SectionTable};
use super::harmony::{Chord, MusicalKey, read_tonic};
use super::notation::{NotationParser, Pattern, PatternNote, Timed};
use super::score::{Instrument, MusicScore, ScoreNote, ScoreSection, Timbre};
use crate::content::format::{Located, NameRef};
use crate::content::reader::{self, DiagnosticReport, Problems, SourceFile, truncate_for_message};

const MAX_NOTES: usize = 200_000;
/// The pattern that an instrument's name stands for when it is written alone.
const MAIN_PATTERN: &str = "main";
/// A synth's notes between the beats are this much softer.
const OFF_BEAT: f32 = 0.85;

impl MusicScore {
    pub fn read(source: &SourceFile) -> Result<Self, DiagnosticReport> {
        static SCHEMA: LazyLock<serde_json::Value> =
            LazyLock::new(|| reader::schema_of::<ScoreFile>(&serde_json::Value::Null));
        reader::read_file(source, &SCHEMA, |file: ScoreFile, problems| {
            arrange(&file, NotationParser { file: &source.text, problems })
        })
    }
}

struct Arranger<'a> {
    notation: NotationParser<'a>,
    key: MusicalKey,
    instruments: Vec<Instrument>,
    /// By `instrument.pattern`, with the instrument's index.
    patterns: BTreeMap<String, (usize, Pattern<PatternNote>)>,
    notes_left: usize,
}

fn arrange(file: &ScoreFile, notation: NotationParser<'_>) -> MusicScore {
    let key = MusicalKey { tonic: read_tonic(&file.key, notation.problems), scale: file.scale };
    let mut arranger = Arranger {
        notation,
        key,
        instruments: Vec::new(),
        patterns: BTreeMap::new(),
        notes_left: MAX_NOTES,
    };
    for (name, drum) in &file.drum {
        arranger.add(name, Timbre::Drum(drum.value.clone()), file.volume);
    }
    for (name, synth) in &file.synth {
        if file.drum.contains_key(name) {
            arranger.notation.problems.error(
                synth.span,
                format!("a drum is also called `{}`", truncate_for_message(name)),
                "rename one of them",
            );
        }
        arranger.add(name, Timbre::Synth(synth.value.clone()), file.volume);
    }
    let sections = file.section.values().map(|table| arranger.section(table)).collect();
    let [intro, body, boss] = [&file.intro, &file.body, &file.boss]
        .map(|order| find_sections(order, file, arranger.notation.problems));
    MusicScore {
        bpm: file.bpm,
        key,
        instruments: arranger.instruments,
        sections,
        intro,
        body,
        boss,
    }
}

fn find_sections(order: &[NameRef], file: &ScoreFile, problems: &mut Problems) -> Vec<usize> {
    let names = || file.section.keys().map(String::as_str);
    let find = |name: &NameRef| {
        let index = names().position(|known| known == &**name);
        if index.is_none() {
            problems.unknown_name(name.0.span, "section", name, names());
        }
        index
    };
    order.iter().filter_map(find).collect()
}

impl Arranger<'_> {
    fn add(&mut self, name: &str, timbre: Timbre, score_volume: f32) {
        let (volume, pan, space, chain, patterns) = match &timbre {
            Timbre::Drum(it) => (it.volume, it.pan, it.space, it.chain, &it.pattern),
            Timbre::Synth(it) => (it.volume, it.pan, it.space, it.chain, &it.pattern),
        };
        for (pattern, text) in patterns {
            let line = if matches!(timbre, Timbre::Drum(_)) {
                self.notation.drum(text)
            } else {
                self.notation.synth(text)
            };
            self.patterns.insert(format!("{name}.{pattern}"), (self.instruments.len(), line));
        }
        self.instruments.push(Instrument {
            timbre,
            volume: volume + score_volume,
            pan,
            ambience: space,
            min_chain: chain.0,
        });
    }

    fn section(&mut self, table: &Located<SectionTable>) -> ScoreSection {
        let beats = f64::from(table.bars.0) * BEATS_PER_BAR;
        let chords = Vec::from_iter(self.notation.chords(&table.chords).repeated(0.0, beats));
        let [play, fill] = [&table.play, &table.fill].map(|names| {
            Vec::from_iter(
                names
                    .iter()
                    .filter_map(|name| find_pattern(name, &self.patterns, self.notation.problems)),
            )
        });

        let mut notes = vec![Vec::new(); self.instruments.len()];
        let fill_start = |line: &Pattern<PatternNote>| (beats - line.beats).max(0.0);
        let played = play.iter().map(|(index, line)| {
            let fills = fill.iter().filter(|(filled, _)| filled == index);
            (
                *index,
                line.repeated(0.0, fills.map(|(_, line)| fill_start(line)).fold(beats, f64::min)),
            )
        });
        for (index, steps) in played.chain(
            fill.iter().map(|(index, line)| (*index, line.repeated(fill_start(line), beats))),
        ) {
            let timbre = &self.instruments[index].timbre;
            let before = notes[index].len();
            notes[index].extend(
                steps
                    .flat_map(|step| voiced(step, timbre, &chords, self.key))
                    .take(self.notes_left),
            );
            let added = notes[index].len() - before;
            self.notes_left -= added;
            if added > 0 && self.notes_left == 0 {
                let message = format!("the sections reach the limit of {MAX_NOTES} notes");
                self.notation.problems.error(
                    table.span,
                    message,
                    "make them shorter, and repeat them in `body`",
                );
            }
        }
        notes.iter_mut().for_each(|notes| notes.sort_by(|a, b| a.start.total_cmp(&b.start)));

        let is_kick = |it: &Instrument| matches!(&it.timbre, Timbre::Drum(drum) if drum.sound == DrumSound::Kick);
        let kicks =
            self.instruments.iter().zip(&notes).filter(|(instrument, _)| is_kick(instrument));
        let mut kicks = Vec::from_iter(kicks.flat_map(|(_, notes)| notes).map(|note| note.start));
        kicks.sort_by(f64::total_cmp);
        ScoreSection { beats, filter: table.filter, chords, notes, kick_beats: kicks }
    }
}

fn find_pattern<'a, T>(
    name: &NameRef,
    patterns: &'a BTreeMap<String, T>,
    problems: &mut Problems,
) -> Option<&'a T> {
    let found =
        patterns.get(&**name).or_else(|| patterns.get(&format!("{}.{MAIN_PATTERN}", &**name)));
    if found.is_none() {
        let known = patterns.keys().map(|it| {
            it.strip_suffix(MAIN_PATTERN).and_then(|it| it.strip_suffix('.')).unwrap_or(it)
        });
        problems.unknown_name(name.0.span, "pattern", name, known);
    }
    found
}

/// The notes that a step stands for. One that follows the chords is struck again at each change of chord.
fn voiced(
    step: Timed<PatternNote>,
    timbre: &Timbre,
    chords: &[Timed<Chord>],
    key: MusicalKey,
) -> Vec<Timed<ScoreNote>> {
    let Timed { start, end, value: tone } = step;
    let octave = if let Timbre::Synth(synth) = timbre { synth.octave.0 } else { 0 };
    let strength = if start.fract() == 0.0 { 1.0 } else { OFF_BEAT };
    let over_chords = |pitches: &dyn Fn(Chord) -> Vec<i32>| {
        let sounding = chords[chords.partition_point(|chord| chord.end <= start)..]
            .iter()
            .take_while(|chord| chord.start < end);
        let notes = sounding.flat_map(|chord| {
            let (start, end) = (start.max(chord.start), end.min(chord.end));
            pitches(chord.value).into_iter().map(move |pitch| Timed {
                start,
                end,
                value: ScoreNote { pitch, velocity: strength },
            })
        });
        notes.collect()
    };
    match tone {
        PatternNote::Hit(strength) => {
            vec![Timed { start, end, value: ScoreNote { pitch: 0, velocity: strength } }]
        }
        PatternNote::Pitch(pitch) => {
            vec![Timed { start, end, value: ScoreNote { pitch, velocity: strength } }]
        }
        PatternNote::Degree(degree) => over_chords(&|chord| {
            vec![key.pitch_near_tonic(chord.root, octave) + chord.degree_interval(degree, key)]
        }),
        PatternNote::WholeChord => over_chords(&|chord| {
            chord.pitch_classes().map(|class| key.pitch_near_tonic(class, octave)).collect()
        }),
    }
}
