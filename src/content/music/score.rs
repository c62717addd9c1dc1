//! A score in the form that the synthesiser plays, with its patterns expanded into notes.

use std::sync::OnceLock;

use super::format::{Ambience, Drum, Synth};
use super::harmony::{Chord, MusicalKey};
use super::notation::Timed;
use super::signals::ScoreLevels;

/// A piece of music for the synthesiser. `intro`, `body` and `boss` hold indices into `sections`.
#[derive(Debug)]
pub struct MusicScore {
    /// The tempo that the score was written for. A level plays it at the level's own tempo.
    pub bpm: f64,
    pub key: MusicalKey,
    pub instruments: Vec<Instrument>,
    pub sections: Vec<ScoreSection>,
    /// The sections that play once, at the start.
    pub intro: Vec<usize>,
    /// The sections that loop after the intro. There is at least one.
    pub body: Vec<usize>,
    /// The sections that loop once a boss arrives. If there are none, the body plays on.
    pub boss: Vec<usize>,
    /// These are worked out only when a look first follows the score.
    pub(super) band_levels: OnceLock<ScoreLevels>,
}

#[derive(Debug)]
pub struct Instrument {
    pub timbre: Timbre,
    /// The instrument's volume plus the whole score's, in decibels.
    pub volume: f32,
    /// The stereo position, from -1 on the left to 1 on the right.
    pub pan: f32,
    pub ambience: Ambience,
    /// The instrument is silent while the player's scoring chain is shorter than this.
    pub min_chain: u32,
}

/// The settings that decide how an instrument sounds.
#[derive(Debug)]
pub enum Timbre {
    Drum(Drum),
    Synth(Synth),
}

/// A part of a song, such as a verse. Its lists are sorted by beat, counted from its own start.
#[derive(Debug)]
pub struct ScoreSection {
    /// The length of the section.
    pub beats: f64,
    /// The octaves that are added to every synth's cutoff, at the section's start and at its end.
    pub filter_shift: [f32; 2],
    pub chords: Vec<Timed<Chord>>,
    /// One list of notes for each of the score's instruments.
    pub notes: Vec<Vec<Timed<ScoreNote>>>,
    /// The beats on which a kick drum plays. Synths duck their volume at each of these.
    pub kick_beats: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoreNote {
    /// The MIDI note number. Drums ignore it.
    pub pitch: i32,
    /// How loudly the note is played, from 0 to 1.
    pub velocity: f32,
}

/// A section, with the beats of the whole song between which it plays. It ends early if a boss
/// arrives during it.
pub type ScheduledSection<'a> = Timed<&'a ScoreSection>;

impl MusicScore {
    /// Returns the section that is playing at `beat`, which must not be negative. `boss_beat` is
    /// the beat at which the boss arrives, if the level has one.
    pub fn section_at(&self, beat: f64, boss_beat: Option<f64>) -> ScheduledSection<'_> {
        let boss_beat = boss_beat.filter(|_| !self.boss.is_empty());
        if let Some(boss_beat) = boss_beat
            && beat >= boss_beat
        {
            return self.section_in_loop(&self.boss, boss_beat, beat);
        }

        let intro_beats = self.total_beats(&self.intro);
        let mut section = if beat < intro_beats {
            self.section_in_loop(&self.intro, 0.0, beat)
        } else {
            self.section_in_loop(&self.body, intro_beats, beat)
        };
        if let Some(boss_beat) = boss_beat {
            section.end = section.end.min(boss_beat);
        }
        section
    }

    /// Returns the chord that is playing at `beat`. The arguments are as for [`Self::section_at`].
    pub fn chord_at(&self, beat: f64, boss_beat: Option<f64>) -> Chord {
        let section = self.section_at(beat, boss_beat);
        let chords = &section.value.chords;
        let started = chords.partition_point(|chord| section.start + chord.start <= beat);
        chords[started.saturating_sub(1)].value
    }

    /// Returns the total length of the sections with these indices.
    pub fn total_beats(&self, sequence: &[usize]) -> f64 {
        sequence.iter().map(|index| self.sections[*index].beats).sum()
    }

    /// Returns the section that is playing at `beat`, if `sequence` has looped since `first_beat`.
    fn section_in_loop(
        &self,
        sequence: &[usize],
        first_beat: f64,
        beat: f64,
    ) -> ScheduledSection<'_> {
        let loop_beats = self.total_beats(sequence);
        let completed_loops = ((beat - first_beat) / loop_beats).floor();
        let mut start = first_beat + completed_loops * loop_beats;
        // Rounding can leave `beat` just past the end of this loop, so the search wraps around.
        for index in sequence.iter().cycle() {
            let section = &self.sections[*index];
            let end = start + section.beats;
            if beat < end {
                return ScheduledSection { start, end, value: section };
            }
            start = end;
        }
        unreachable!("a sequence that is played has at least one section")
    }
}
