//! A score with its patterns written out as notes: what the synthesiser plays.

use super::format::{Ambience, Drum, Synth};
use super::harmony::{Chord, MusicalKey};
use super::notation::Timed;

#[derive(Debug)]
pub struct MusicScore {
    /// Its own tempo. A level plays it at the level's.
    pub bpm: f64,
    pub key: MusicalKey,
    pub instruments: Vec<Instrument>,
    pub sections: Vec<ScoreSection>,
    /// Indices of sections: played once, then round and round, and round and round from a boss's arrival.
    pub intro: Vec<usize>,
    pub body: Vec<usize>,
    pub boss: Vec<usize>,
}

#[derive(Debug)]
pub struct Instrument {
    pub timbre: Timbre,
    /// In decibels, with the score's own added.
    pub volume: f32,
    pub pan: f32,
    pub ambience: Ambience,
    /// It is silent until the player's chain is this long.
    pub min_chain: u32,
}

#[derive(Debug)]
pub enum Timbre {
    Drum(Drum),
    Synth(Synth),
}

/// Its lists are in order of beat, counted from its own start.
#[derive(Debug)]
pub struct ScoreSection {
    pub beats: f64,
    /// Octaves by which the synths' filters are moved, at its start and at its end.
    pub filter: [f32; 2],
    pub chords: Vec<Timed<Chord>>,
    /// By instrument.
    pub notes: Vec<Vec<Timed<ScoreNote>>>,
    pub kick_beats: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScoreNote {
    pub pitch: i32,
    pub velocity: f32,
}

/// One playing of a section, between two beats of the whole piece. A boss can cut it short.
pub type ScheduledSection<'a> = Timed<&'a ScoreSection>;

impl MusicScore {
    /// What is playing at `beat`, which is not negative.
    pub fn section_at(&self, beat: f64, boss_at: Option<f64>) -> ScheduledSection<'_> {
        let boss_at = boss_at.filter(|_| !self.boss.is_empty()).unwrap_or(f64::INFINITY);
        if beat >= boss_at {
            return self.in_round(&self.boss, boss_at, beat);
        }
        let intro = self.total_beats(&self.intro);
        let passage = if beat < intro {
            self.in_round(&self.intro, 0.0, beat)
        } else {
            self.in_round(&self.body, intro, beat)
        };
        ScheduledSection { end: passage.end.min(boss_at), ..passage }
    }

    pub fn chord_at(&self, beat: f64, boss_at: Option<f64>) -> Chord {
        let ScheduledSection { start, value: section, .. } = self.section_at(beat, boss_at);
        section.chords
            [section.chords.partition_point(|chord| start + chord.start <= beat).saturating_sub(1)]
        .value
    }

    pub fn total_beats(&self, order: &[usize]) -> f64 {
        order.iter().map(|index| self.sections[*index].beats).sum()
    }

    fn in_round(&self, order: &[usize], first_beat: f64, beat: f64) -> ScheduledSection<'_> {
        let length = self.total_beats(order);
        let mut end = first_beat + ((beat - first_beat) / length).floor() * length;
        let mut passages = order.iter().cycle().map(|index| {
            let (start, section) = (end, &self.sections[*index]);
            end += section.beats;
            ScheduledSection { start, end, value: section }
        });
        passages.find(|passage| beat < passage.end).expect("an order that is played has a section")
    }
}
