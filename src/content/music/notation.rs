//! Parses the text notation for drum patterns, synth patterns and chord progressions.
//!
//! Bars are separated by `|` or a line break, and a bar's time is divided evenly among its steps.
//! For example, `"e5 - c5 . | a4"` is a bar of four steps followed by a bar of one.

use std::ops::RangeInclusive;

use super::BEATS_PER_BAR;
use super::harmony::{CHORD_QUALITIES, Chord, parse_note_name, pitch_of_c};
use crate::content::format::Located;
use crate::content::reader::{Problems, Span, truncate_for_message};

/// The numbers of steps that a bar may have. Any other is far more likely a miscount than a rhythm.
const VALID_STEP_COUNTS: [usize; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const VALID_OCTAVES: RangeInclusive<i32> = 0..=7;
/// Degrees reach three octaves above the chord's root.
const VALID_DEGREES: RangeInclusive<u32> = 1..=22;
const SOFT_HIT_VELOCITY: f32 = 0.45;

/// What one step of a pattern plays, before the section's chords are applied to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PatternNote {
    DrumHit {
        velocity: f32,
    },
    /// A fixed note, as a MIDI number.
    Pitch(i32),
    /// A note that is counted up the scale from the current chord's root, which is degree 1.
    Degree(u32),
    /// Every note of the current chord at once.
    WholeChord,
}

/// A value that lasts from one beat to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timed<T> {
    pub start: f64,
    pub end: f64,
    pub value: T,
}

/// One or more bars of notes or chords.
#[derive(Debug)]
pub struct Pattern<T> {
    /// The length of the pattern, which is at least one bar.
    pub beats: f64,
    /// The steps that make a sound, in order. Holds have been merged into them.
    steps: Vec<Timed<T>>,
}

impl<T: Copy> Pattern<T> {
    /// Loops the pattern from the beat `from`, and cuts it off at the beat `until`.
    pub fn repeated(&self, from: f64, until: f64) -> impl Iterator<Item = Timed<T>> {
        let loop_starts = (0..)
            .map(move |count| from + f64::from(count) * self.beats)
            .take_while(move |loop_start| *loop_start < until);
        loop_starts.flat_map(move |loop_start| {
            self.steps
                .iter()
                .map(move |step| Timed {
                    start: loop_start + step.start,
                    end: until.min(loop_start + step.end),
                    value: step.value,
                })
                .take_while(move |step| step.start < until)
        })
    }
}

enum PatternStep<T> {
    Play(T),
    /// The previous note or chord goes on through this step.
    Hold,
    Rest,
}

/// How one kind of pattern is written, and what to say when a step of it is wrong.
struct StepSyntax<'a> {
    split_bar: fn(&str) -> Vec<&str>,
    /// The words that complete the message "this is not ...", such as "a chord".
    expected: &'a str,
    help: &'a str,
}

/// Parses patterns, and reports each mistake at its exact place in the score file.
pub struct NotationParser<'a> {
    /// The text of the whole score file.
    pub file_text: &'a str,
    pub problems: &'a mut Problems,
}

impl NotationParser<'_> {
    pub fn parse_drum_pattern(&mut self, text: &Located<String>) -> Pattern<PatternNote> {
        let syntax = StepSyntax {
            split_bar: split_characters,
            expected: "a drum step",
            help: "write x for a hit, o for a soft one and . for a rest",
        };
        let hit = |velocity| Some(PatternStep::Play(PatternNote::DrumHit { velocity }));
        self.parse_pattern(text, syntax, |step| match step {
            "x" | "X" => hit(1.0),
            "o" | "O" => hit(SOFT_HIT_VELOCITY),
            "." => Some(PatternStep::Rest),
            _ => None,
        })
    }

    pub fn parse_synth_pattern(&mut self, text: &Located<String>) -> Pattern<PatternNote> {
        let help = "write a note such as f#4 (octaves 0 to 7), a degree of the chord from 1 to 22, \
                    x for the whole chord, - to hold or . to rest, with spaces between";
        let syntax = StepSyntax { split_bar: split_words, expected: "a note", help };
        self.parse_pattern(text, syntax, |step| match step {
            "x" | "X" => Some(PatternStep::Play(PatternNote::WholeChord)),
            "-" => Some(PatternStep::Hold),
            "." => Some(PatternStep::Rest),
            _ => parse_pitch_or_degree(step).map(PatternStep::Play),
        })
    }

    pub fn parse_chords(&mut self, text: &Located<String>) -> Pattern<Chord> {
        let suffixes = Vec::from_iter(CHORD_QUALITIES[1..].iter().map(|(suffix, _)| *suffix));
        let help = format!(
            "write a note such as F#, alone for a major chord or followed by one of {}",
            suffixes.join(", ")
        );
        let syntax = StepSyntax { split_bar: split_words, expected: "a chord", help: &help };

        // Some chord must always be playing, so there are no rests, and the first step cannot hold.
        let mut can_hold = false;
        self.parse_pattern(text, syntax, |step| {
            let is_hold = can_hold && step == "-";
            can_hold = true;
            if is_hold {
                Some(PatternStep::Hold)
            } else {
                Chord::parse(step).map(PatternStep::Play)
            }
        })
    }

    /// Splits `text` into bars and steps. `parse_step` returns `None` for a step that is invalid.
    fn parse_pattern<T>(
        &mut self,
        text: &Located<String>,
        syntax: StepSyntax<'_>,
        mut parse_step: impl FnMut(&str) -> Option<PatternStep<T>>,
    ) -> Pattern<T> {
        let mut pattern = Pattern { beats: 0.0, steps: Vec::new() };
        // A hold that follows a rest only makes the rest longer.
        let mut is_resting = true;

        for bar in text.split(['|', '\n']).map(str::trim).filter(|bar| !bar.is_empty()) {
            let steps = (syntax.split_bar)(bar);
            if !VALID_STEP_COUNTS.contains(&steps.len()) {
                self.problems.error(
                    self.span_of(bar, text),
                    format!("this bar has {} steps", steps.len()),
                    "give it 1, 2, 3, 4, 6, 8, 12, 16, 24 or 32, and put | between bars",
                );
            }

            let bar_start = pattern.beats;
            let beat_of = |index| bar_start + index as f64 * BEATS_PER_BAR / steps.len() as f64;
            for (index, step) in steps.iter().enumerate() {
                let end = beat_of(index + 1);
                match parse_step(step) {
                    Some(PatternStep::Play(value)) => {
                        pattern.steps.push(Timed { start: beat_of(index), end, value });
                        is_resting = false;
                    }
                    Some(PatternStep::Hold) => {
                        if !is_resting && let Some(held) = pattern.steps.last_mut() {
                            held.end = end;
                        }
                    }
                    Some(PatternStep::Rest) => is_resting = true,
                    None => self.problems.error(
                        self.span_of(step, text),
                        format!("`{}` is not {}", truncate_for_message(step), syntax.expected),
                        syntax.help,
                    ),
                }
            }
            pattern.beats += BEATS_PER_BAR;
        }

        if pattern.beats == 0.0 {
            // A pattern with no length would loop for ever, so it becomes one silent bar.
            pattern.beats = BEATS_PER_BAR;
            if text.has_span() {
                self.problems.error(text.span, "this has no bars", syntax.help);
            }
        }
        pattern
    }

    /// Finds where `part`, which must be a slice of `text`, is in the file.
    ///
    /// Quotes, escapes and line endings make offsets in the string differ from offsets in the file.
    /// So this counts the earlier occurrences of `part` in the string, and skips as many in the
    /// file. If that fails, it gives the span of the whole string.
    fn span_of(&self, part: &str, text: &Located<String>) -> Span {
        let offset_in_text = part.as_ptr().addr() - text.as_ptr().addr();
        let earlier_occurrences = text[..offset_in_text].matches(part).count();
        let as_written = &self.file_text[text.span.start..text.span.end];
        match as_written.match_indices(part).nth(earlier_occurrences) {
            Some((offset, _)) => {
                let start = text.span.start + offset;
                (start..start + part.len()).into()
            }
            None => text.span,
        }
    }
}

fn split_words(bar: &str) -> Vec<&str> {
    bar.split_whitespace().collect()
}

/// Returns each character of a bar that is not white space.
fn split_characters(bar: &str) -> Vec<&str> {
    bar.matches(|character: char| !character.is_whitespace()).collect()
}

/// Parses a note with its octave, such as `f#4`, or a degree of the chord, such as `5`.
fn parse_pitch_or_degree(step: &str) -> Option<PatternNote> {
    if let Some((semitones_above_c, octave_text)) = parse_note_name(step) {
        let octave = octave_text.parse().ok().filter(|octave| VALID_OCTAVES.contains(octave))?;
        Some(PatternNote::Pitch(pitch_of_c(octave) + semitones_above_c))
    } else {
        let degree = step.parse().ok().filter(|degree| VALID_DEGREES.contains(degree))?;
        Some(PatternNote::Degree(degree))
    }
}
