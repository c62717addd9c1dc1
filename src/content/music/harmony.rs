//! Keys and chords.
//!
//! A *pitch* is a MIDI note number, in which middle C is 60 and each step is a semitone. A *pitch
//! class* is a note without an octave, given as semitones above C, from 0 to 11.

use super::format::Scale;
use crate::content::format::NameRef;
use crate::content::reader::Problems;

pub const PITCH_CLASS_A: i32 = 9;
const NOTES_PER_SCALE: u32 = 7;

/// Each kind of chord: the suffix that follows the root in its name, and its notes in semitones
/// above the root. The first, with no suffix, is the major chord.
pub const CHORD_QUALITIES: [(&str, &[i32]); 9] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("maj7", &[0, 4, 7, 11]),
    ("sus2", &[0, 2, 7]),
    ("sus4", &[0, 5, 7]),
    ("dim", &[0, 3, 6]),
    ("aug", &[0, 4, 8]),
];

/// Parses a note's name, such as `F#`, from the start of `text`. Returns its semitones above C and
/// the rest of the text. The number is not wrapped, so that C flat (-1) and B sharp (12) fall in
/// the right octave.
pub fn parse_note_name(text: &str) -> Option<(i32, &str)> {
    let mut characters = text.chars();
    let natural = match characters.next()?.to_ascii_lowercase() {
        'c' => 0,
        'd' => 2,
        'e' => 4,
        'f' => 5,
        'g' => 7,
        'a' => 9,
        'b' => 11,
        _ => return None,
    };
    let after_letter = characters.as_str();
    Some(match characters.next() {
        Some('#' | '♯') => (natural + 1, characters.as_str()),
        Some('b' | 'B' | '♭') => (natural - 1, characters.as_str()),
        _ => (natural, after_letter),
    })
}

/// Returns the pitch class of a key that is named in a file. An empty name gives A. So does an
/// invalid one, which is also reported.
pub fn read_tonic(name: &NameRef, problems: &mut Problems) -> i32 {
    if let Some((tonic, "")) = parse_note_name(name) {
        return tonic.rem_euclid(12);
    }
    if !name.is_empty() {
        problems.error(
            name.0.span,
            "this is not a key",
            "write its note alone, such as \"A\", \"F#\" or \"Eb\"",
        );
    }
    PITCH_CLASS_A
}

/// Returns the MIDI number of the C that starts an octave. Middle C starts octave 4.
pub fn pitch_of_c(octave: i32) -> i32 {
    12 * (octave + 1)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MusicalKey {
    /// The pitch class of the scale's first note.
    pub tonic: i32,
    pub scale: Scale,
}

impl MusicalKey {
    /// Returns whether a pitch, in any octave, is a note of the key's scale.
    pub fn contains(self, pitch: i32) -> bool {
        let intervals: [i32; NOTES_PER_SCALE as usize] = match self.scale {
            Scale::Minor => [0, 2, 3, 5, 7, 8, 10],
            Scale::Major => [0, 2, 4, 5, 7, 9, 11],
            Scale::Dorian => [0, 2, 3, 5, 7, 9, 10],
            Scale::Phrygian => [0, 1, 3, 5, 7, 8, 10],
            Scale::Lydian => [0, 2, 4, 6, 7, 9, 11],
            Scale::Mixolydian => [0, 2, 4, 5, 7, 9, 10],
        };
        intervals.contains(&(pitch - self.tonic).rem_euclid(12))
    }

    /// Returns the pitch of `pitch_class` that is nearest to the tonic in `octave`: from five
    /// semitones below it to six above. Chords that are voiced this way keep the notes that they
    /// share, and move the others by the smallest step.
    pub fn pitch_near_tonic(self, pitch_class: i32, octave: u32) -> i32 {
        let lowest = pitch_of_c(octave as i32) + self.tonic - 5;
        lowest + (pitch_class - lowest).rem_euclid(12)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chord {
    /// The pitch class of the note that the chord is named after.
    pub root: i32,
    /// The chord's notes in semitones above the root, in rising order.
    pub intervals: &'static [i32],
}

impl Chord {
    /// A chord of only the root and the fifth, which fits both a major and a minor key.
    pub fn open_fifth(root: i32) -> Self {
        Self { root, intervals: &[0, 7] }
    }

    /// Parses a chord's name, such as `F#m7`.
    pub fn parse(text: &str) -> Option<Self> {
        let (root, suffix) = parse_note_name(text)?;
        // Case is otherwise ignored, but to a musician a capital M means major and not minor.
        if matches!(suffix, "M" | "M7") {
            return None;
        }
        let (_, intervals) =
            CHORD_QUALITIES.iter().find(|(known, _)| known.eq_ignore_ascii_case(suffix))?;
        Some(Self { root: root.rem_euclid(12), intervals })
    }

    pub fn pitch_classes(self) -> impl Iterator<Item = i32> {
        self.intervals.iter().map(move |interval| (self.root + interval) % 12)
    }

    /// Returns the semitones from the root up to a degree, where 1 is the root and 8 is its octave.
    /// The chord supplies its own third, fifth and seventh, and the key supplies the other degrees.
    pub fn degree_interval(self, degree: u32, key: MusicalKey) -> i32 {
        let octaves = (degree - 1) / NOTES_PER_SCALE;
        let scale_steps = ((degree - 1) % NOTES_PER_SCALE) as usize;

        // A chord is built from every second note of a scale.
        let from_chord = match scale_steps % 2 {
            0 => self.intervals.get(scale_steps / 2).copied(),
            _ => None,
        };
        let from_key = || {
            let mut intervals_in_key = (1..).filter(|interval| key.contains(self.root + interval));
            intervals_in_key.nth(scale_steps - 1).unwrap_or(0)
        };
        12 * octaves as i32 + from_chord.unwrap_or_else(from_key)
    }
}
