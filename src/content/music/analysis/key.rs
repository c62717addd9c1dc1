//! Guesses a song's key, so that the sound effects can play in it.

use super::features::Chroma;
use super::onsets::{best_by, mean};

/// How well each degree, from the tonic up, was heard to fit a major and a minor key in the
/// experiments of Krumhansl and Kessler (1982).
const MAJOR_PROFILE: Chroma =
    [6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88];
const MINOR_PROFILE: Chroma =
    [6.33, 2.68, 3.52, 5.38, 2.60, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17];
const NOTE_NAMES: [&str; 12] = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SongKey {
    /// The pitch class of the tonic, where C is 0.
    pub tonic: usize,
    pub is_minor: bool,
}

impl SongKey {
    /// Returns the key whose profile is most like the sum of a song's chroma.
    pub fn of(chroma: &Chroma) -> Self {
        let keys = (0..12).flat_map(|tonic| [false, true].map(|is_minor| Self { tonic, is_minor }));
        let likeness = |key: &Self| {
            let mut profile = if key.is_minor { MINOR_PROFILE } else { MAJOR_PROFILE };
            profile.rotate_right(key.tonic);
            correlation(chroma, &profile)
        };
        best_by(keys, likeness).unwrap_or_default()
    }

    /// Returns the tonic as a level's `music_key` takes it.
    pub fn tonic_name(self) -> &'static str {
        NOTE_NAMES[self.tonic]
    }
}

/// Returns 1 for two chromas of the same shape, and about 0 for unrelated ones or for silence.
pub fn correlation(a: &Chroma, b: &Chroma) -> f32 {
    let [a, b] = [a, b].map(|chroma| {
        let average = mean(*chroma);
        chroma.map(|strength| strength - average)
    });
    let dot = |a: &Chroma, b: &Chroma| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(&a, &b) / (dot(&a, &a).sqrt() * dot(&b, &b).sqrt()).max(f32::MIN_POSITIVE)
}
