//! Reads the lines of a score: bars parted by `|`, each shared evenly among its steps.

use super::BEATS_PER_BAR;
use super::harmony::{Chord, QUALITIES, parse_note_name};
use crate::content::format::Located;
use crate::content::reader::{Problems, Span, truncate_for_message};

/// Any other number of steps in a bar is far more likely a miscount than a rhythm.
const STEPS_PER_BAR: [usize; 10] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
const SOFT_HIT: f32 = 0.45;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PatternNote {
    /// A drum's, with its strength.
    Hit(f32),
    Pitch(i32),
    /// Counted from the root of the chord that is sounding.
    Degree(u32),
    WholeChord,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timed<T> {
    pub start: f64,
    pub end: f64,
    pub value: T,
}

#[derive(Debug)]
pub struct Pattern<T> {
    pub beats: f64,
    steps: Vec<Timed<T>>,
}

impl<T: Copy> Pattern<T> {
    /// The line played over and over from one beat until another.
    pub fn repeated(&self, from: f64, until: f64) -> impl Iterator<Item = Timed<T>> {
        let starts = (0..)
            .map(move |round| from + f64::from(round) * self.beats)
            .take_while(move |it| *it < until);
        starts.flat_map(move |start| {
            let steps = self.steps.iter().take_while(move |step| start + step.start < until);
            steps.map(move |step| Timed {
                start: start + step.start,
                end: until.min(start + step.end),
                ..*step
            })
        })
    }
}

enum PatternStep<T> {
    Sound(T),
    Hold,
    Rest,
}

pub struct NotationParser<'a> {
    /// The whole file, in which mistakes are placed.
    pub file: &'a str,
    pub problems: &'a mut Problems,
}

impl NotationParser<'_> {
    pub fn drum(&mut self, text: &Located<String>) -> Pattern<PatternNote> {
        let help = "write x for a hit, o for a soft one and . for a rest";
        self.line(text, letters, ("a drum step", help), |step| match step {
            "x" | "X" => Some(PatternStep::Sound(PatternNote::Hit(1.0))),
            "o" | "O" => Some(PatternStep::Sound(PatternNote::Hit(SOFT_HIT))),
            "." => Some(PatternStep::Rest),
            _ => None,
        })
    }

    pub fn synth(&mut self, text: &Located<String>) -> Pattern<PatternNote> {
        let help = "write a note such as f#4 (octaves 0 to 7), a degree of the chord from 1 to 22, \
                    x for the whole chord, - to hold or . to rest, with spaces between";
        self.line(text, words, ("a note", help), |step| match step {
            "x" | "X" => Some(PatternStep::Sound(PatternNote::WholeChord)),
            "-" => Some(PatternStep::Hold),
            "." => Some(PatternStep::Rest),
            _ => note_or_degree(step).map(PatternStep::Sound),
        })
    }

    pub fn chords(&mut self, text: &Located<String>) -> Pattern<Chord> {
        let qualities = Vec::from_iter(QUALITIES[1..].iter().map(|(name, _)| *name)).join(", ");
        let help = format!(
            "write a note such as F#, alone for a major chord or followed by one of {qualities}"
        );
        let mut has_begun = false;
        self.line(text, words, ("a chord", &help), |step| {
            match std::mem::replace(&mut has_begun, true) {
                true if step == "-" => Some(PatternStep::Hold),
                _ => Chord::parse(step).map(PatternStep::Sound),
            }
        })
    }

    fn line<T>(
        &mut self,
        text: &Located<String>,
        split: fn(&str) -> Vec<&str>,
        (wanted, help): (&str, &str),
        mut read: impl FnMut(&str) -> Option<PatternStep<T>>,
    ) -> Pattern<T> {
        let (mut line, mut is_sounding) = (Pattern { beats: 0.0, steps: Vec::new() }, false);
        // A line break parts bars too, with or without a `|` beside it.
        for bar in text.split(['|', '\n']).map(str::trim).filter(|bar| !bar.is_empty()) {
            let steps = split(bar);
            if !STEPS_PER_BAR.contains(&steps.len()) {
                let help = "give it 1, 2, 3, 4, 6, 8, 12, 16, 24 or 32, and put | between bars";
                self.problems.error(
                    self.span_of(bar, text),
                    format!("this bar has {} steps", steps.len()),
                    help,
                );
            }
            let (first, count) = (line.beats, steps.len() as f64);
            for (index, step) in (0..).zip(steps) {
                let [start, end] = [index, index + 1]
                    .map(|index| first + f64::from(index) * BEATS_PER_BAR / count);
                match read(step) {
                    Some(PatternStep::Sound(what)) => {
                        line.steps.push(Timed { start, end, value: what });
                        is_sounding = true;
                    }
                    Some(PatternStep::Hold) => line
                        .steps
                        .last_mut()
                        .filter(|_| is_sounding)
                        .into_iter()
                        .for_each(|it| it.end = end),
                    Some(PatternStep::Rest) => is_sounding = false,
                    None => self.problems.error(
                        self.span_of(step, text),
                        format!("`{}` is not {wanted}", truncate_for_message(step)),
                        help,
                    ),
                }
            }
            line.beats += BEATS_PER_BAR;
        }
        if line.beats == 0.0 {
            line.beats = BEATS_PER_BAR;
            if text.has_span() {
                self.problems.error(text.span, "this has no bars", help);
            }
        }
        line
    }

    /// Where a slice of a string's value stands in the file. Quotes and line endings shift it, so it is found by counting.
    fn span_of(&self, part: &str, text: &Located<String>) -> Span {
        let earlier = text[..part.as_ptr().addr() - text.as_ptr().addr()].matches(part).count();
        let found = self.file[text.span.start..text.span.end].match_indices(part).nth(earlier);
        found.map_or(text.span, |(at, _)| {
            (text.span.start + at..text.span.start + at + part.len()).into()
        })
    }
}

fn words(bar: &str) -> Vec<&str> {
    bar.split_whitespace().collect()
}

fn letters(bar: &str) -> Vec<&str> {
    bar.matches(|letter: char| !letter.is_whitespace()).collect()
}

fn note_or_degree(step: &str) -> Option<PatternNote> {
    match parse_note_name(step) {
        Some((class, octave)) => octave
            .parse()
            .ok()
            .filter(|it| (0..=7).contains(it))
            .map(|it: i32| PatternNote::Pitch(12 * (it + 1) + class)),
        None => step.parse().ok().filter(|it| (1..=22).contains(it)).map(PatternNote::Degree),
    }
}
