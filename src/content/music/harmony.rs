//! Keys and chords. A pitch is a MIDI note number, and a pitch class is semitones above C.

use super::format::Scale;
use crate::content::format::NameRef;
use crate::content::reader::Problems;

/// Each kind of chord as it is written after the root, and its notes in semitones above the root.
pub const QUALITIES: [(&str, &[i32]); 9] = [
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

/// Reads a note's name, such as `F#`, from the start of `text`. C flat is -1, so that its octave comes out right.
pub fn parse_note_name(text: &str) -> Option<(i32, &str)> {
    let letter = "c d ef g a b"
        .find(text.chars().next().filter(char::is_ascii_alphabetic)?.to_ascii_lowercase())?;
    let (letter, rest) = (letter as i32, &text[1..]);
    let sharp = rest.strip_prefix(['#', '♯']).map(|rest| (letter + 1, rest));
    let flat = || rest.strip_prefix(['b', 'B', '♭']).map(|rest| (letter - 1, rest));
    Some(sharp.or_else(flat).unwrap_or((letter, rest)))
}

/// The pitch class of a key written in a file; A if there is none.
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
    9
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MusicalKey {
    pub tonic: i32,
    pub scale: Scale,
}

impl MusicalKey {
    pub fn contains(self, pitch: i32) -> bool {
        let steps = match self.scale {
            Scale::Minor => [0, 2, 3, 5, 7, 8, 10],
            Scale::Major => [0, 2, 4, 5, 7, 9, 11],
            Scale::Dorian => [0, 2, 3, 5, 7, 9, 10],
            Scale::Phrygian => [0, 1, 3, 5, 7, 8, 10],
            Scale::Lydian => [0, 2, 4, 6, 7, 9, 11],
            Scale::Mixolydian => [0, 2, 4, 5, 7, 9, 10],
        };
        steps.contains(&(pitch - self.tonic).rem_euclid(12))
    }

    /// The pitch of a class that is nearest to the tonic in `octave`. Chords placed this way keep
    /// the notes that they share, and move the others by the smallest step.
    pub fn pitch_near_tonic(self, class: i32, octave: u32) -> i32 {
        let lowest = 12 * (octave as i32 + 1) + self.tonic - 5;
        lowest + (class - lowest).rem_euclid(12)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chord {
    pub root: i32,
    /// Semitones above the root, in rising order.
    pub intervals: &'static [i32],
}

impl Chord {
    /// The root and fifth alone, which fit a major key and a minor one.
    pub fn open_fifth(root: i32) -> Self {
        Self { root, intervals: &[0, 7] }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (root, quality) = parse_note_name(text)?;
        // To a musician a capital M means major, so it must not be read as minor.
        let is_ambiguous = matches!(quality, "M" | "M7");
        let (_, tones) = QUALITIES
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(quality) && !is_ambiguous)?;
        Some(Self { root: root.rem_euclid(12), intervals: tones })
    }

    pub fn pitch_classes(self) -> impl Iterator<Item = i32> {
        self.intervals.iter().map(move |tone| (self.root + tone) % 12)
    }

    /// Semitones from the root to a degree, where 1 is the root and 8 its octave. The chord gives its
    /// own third, fifth and seventh, and the key gives the rest.
    pub fn degree_interval(self, degree: u32, key: MusicalKey) -> i32 {
        let (octaves, steps) = ((degree - 1) / 7, (degree as usize - 1) % 7);
        let own = self.intervals.get(steps / 2).filter(|_| steps % 2 == 0).copied();
        let from_key =
            || (1..).filter(|rise| key.contains(self.root + rise)).nth(steps - 1).unwrap_or(0);
        12 * octaves as i32 + own.unwrap_or_else(from_key)
    }
}
