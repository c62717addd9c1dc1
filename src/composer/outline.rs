//! Gives a song's sections their moods and names, and divides them into phrases.

use std::collections::BTreeMap;
use std::ops::Range;

use super::plan::Mood;
use crate::content::TempoMap;
use crate::content::music::analysis::{SongAnalysis, SongSection};

pub const BARS_PER_PHRASE: i64 = 4;
const MAX_QUIET_INTENSITY: f32 = 0.4;
/// A section is loud if it is this intense, and no less so than this fraction of the beats that
/// are not quiet.
const MIN_LOUD_INTENSITY: f32 = 0.75;
const STEADY_FRACTION: f64 = 0.65;
/// Sections whose intensities differ by less than this are never told apart by them.
const INTENSITY_MARGIN: f32 = 0.03;
/// Music with fewer notes than this is never loud, whatever its level.
const MIN_LOUD_ONSETS_PER_SECOND: f32 = 1.2;
/// After this long with one idea, a song that does not change gets a second, and they take turns.
const MAX_IDEA_SECONDS: f64 = 24.0;

/// What comes back whenever the same music does: a look, a rhythm, and an order of waves and walls.
pub struct Idea {
    pub name: String,
    pub mood: Mood,
    /// How hard each half beat of a bar is hit.
    pub accents: Vec<f32>,
    /// The fastest tempo at which it is played.
    pub bpm: f64,
}

pub struct Section {
    pub name: String,
    /// An index into [`Outline::ideas`].
    pub idea: usize,
    /// How many sections before it have had the same idea.
    pub repeats: usize,
    pub mood: Mood,
    pub beats: Range<i64>,
    pub decibels: f32,
}

pub struct Outline {
    pub tempo: TempoMap,
    pub beats_per_bar: i64,
    pub ideas: Vec<Idea>,
    pub sections: Vec<Section>,
}

impl Outline {
    pub fn new(analysis: &SongAnalysis, tempo: TempoMap) -> Self {
        let beats_per_bar = analysis.beats_per_bar;
        let mut outline = Self { tempo, beats_per_bar, ideas: Vec::new(), sections: Vec::new() };
        let loud_intensity = loud_intensity(&analysis.sections);
        let mut idea_indices = BTreeMap::new();
        let (mut previous_key, mut run_start, mut is_second_idea) = (None, 0, false);

        for (index, heard) in analysis.sections.iter().enumerate() {
            let is_lively =
                analysis.has_beat && heard.onsets_per_second >= MIN_LOUD_ONSETS_PER_SECOND;
            let mood = match heard.intensity {
                ..MAX_QUIET_INTENSITY => Mood::Quiet,
                // The first section is never loud, as the player has yet to find their feet.
                intensity if intensity >= loud_intensity && is_lively && index > 0 => Mood::Loud,
                _ => Mood::Steady,
            };
            if previous_key.replace((heard.part, mood)) != Some((heard.part, mood)) {
                (run_start, is_second_idea) = (heard.beats.start, false);
            } else if outline.seconds_of(&(run_start..heard.beats.start)) > MAX_IDEA_SECONDS {
                (run_start, is_second_idea) = (heard.beats.start, !is_second_idea);
            }

            let idea =
                *idea_indices.entry((heard.part, mood, is_second_idea)).or_insert_with(|| {
                    outline.add_idea(role_of(mood, index, analysis.sections.len()), mood, heard)
                });
            outline.add_section(idea, heard);
        }
        outline
    }

    /// Returns the new idea's index. Its name is its role, with a letter if that is taken.
    fn add_idea(&mut self, role: &str, mood: Mood, heard: &SongSection) -> usize {
        let count = self.ideas.iter().filter(|idea| idea.name.starts_with(role)).count();
        let name = match ('a'..='z').nth(count) {
            _ if count == 0 => role.to_owned(),
            Some(letter) => format!("{role}-{letter}"),
            None => format!("{role}-z{count}"),
        };
        self.ideas.push(Idea { name, mood, accents: heard.accents.clone(), bpm: 0.0 });
        self.ideas.len() - 1
    }

    fn add_section(&mut self, index: usize, heard: &SongSection) {
        let fastest_bpm = heard.beats.clone().map(|beat| self.tempo.segment_at(beat as f64).bpm);
        let idea = &mut self.ideas[index];
        idea.bpm = fastest_bpm.fold(idea.bpm, f64::max);
        let repeats = self.sections.iter().filter(|section| section.idea == index).count();
        let number = if repeats == 0 { String::new() } else { format!("-{}", repeats + 1) };
        self.sections.push(Section {
            name: format!("{}{number}", idea.name),
            idea: index,
            repeats,
            mood: idea.mood,
            beats: heard.beats.clone(),
            decibels: heard.decibels,
        });
    }

    pub fn length(&self) -> i64 {
        self.sections.last().map_or(0, |section| section.beats.end)
    }

    pub fn phrase_beats(&self) -> i64 {
        BARS_PER_PHRASE * self.beats_per_bar
    }

    /// Lists a section's phrases. The last may be short.
    pub fn phrases_of(&self, section: &Section) -> Vec<Range<i64>> {
        let starts = section.beats.clone().step_by(self.phrase_beats() as usize);
        starts.map(|start| start..(start + self.phrase_beats()).min(section.beats.end)).collect()
    }

    pub fn seconds_of(&self, beats: &Range<i64>) -> f64 {
        self.tempo.seconds_between(beats.start as f64, beats.end as f64)
    }

    /// Returns the fewest whole beats from `beat` that last at least `seconds`.
    pub fn beats_in(&self, seconds: f64, beat: i64) -> i64 {
        self.tempo.beats_in(seconds, beat as f64).ceil() as i64
    }
}

/// Returns the least intensity of a loud section.
fn loud_intensity(sections: &[SongSection]) -> f32 {
    let by_beat =
        sections.iter().flat_map(|section| section.beats.clone().map(|_| section.intensity));
    let mut intensities = Vec::from_iter(by_beat.filter(|it| *it >= MAX_QUIET_INTENSITY));
    intensities.sort_by(f32::total_cmp);
    let index = (intensities.len() as f64 * STEADY_FRACTION) as usize;
    (intensities.get(index).copied().unwrap_or_default() - INTENSITY_MARGIN).max(MIN_LOUD_INTENSITY)
}

/// These names are guesses from the loudness alone. They only make the file easier to read.
fn role_of(mood: Mood, index: usize, section_count: usize) -> &'static str {
    match mood {
        Mood::Loud => "chorus",
        _ if index == 0 => "intro",
        Mood::Steady => "verse",
        Mood::Quiet if index + 1 == section_count => "outro",
        Mood::Quiet => "break",
    }
}
