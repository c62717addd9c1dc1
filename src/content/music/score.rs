//! A score with its patterns written out as notes: what the synthesiser plays.

use super::format::{Drum, Space, Synth};
use super::harmony::{Chord, Key};
use super::notation::Timed;

#[derive(Debug)]
pub struct Score {
    /// Its own tempo. A level plays it at the level's.
    pub bpm: f64,
    pub key: Key,
    pub instruments: Vec<Instrument>,
    pub sections: Vec<Section>,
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
    pub space: Space,
    /// It is silent until the player's chain is this long.
    pub chain: u32,
}

#[derive(Debug)]
pub enum Timbre {
    Drum(Drum),
    Synth(Synth),
}

/// Its lists are in order of beat, counted from its own start.
#[derive(Debug)]
pub struct Section {
    pub beats: f64,
    /// Octaves by which the synths' filters are moved, at its start and at its end.
    pub filter: [f32; 2],
    pub chords: Vec<Timed<Chord>>,
    /// By instrument.
    pub notes: Vec<Vec<Timed<Note>>>,
    pub kicks: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Note {
    pub pitch: i32,
    pub strength: f32,
}

/// One playing of a section, between two beats of the whole piece. A boss can cut it short.
pub type Passage<'a> = Timed<&'a Section>;

impl Score {
    /// What is playing at `beat`, which is not negative.
    pub fn passage(&self, beat: f64, boss_at: Option<f64>) -> Passage<'_> {
        let boss_at = boss_at.filter(|_| !self.boss.is_empty()).unwrap_or(f64::INFINITY);
        if beat >= boss_at {
            return self.in_round(&self.boss, boss_at, beat);
        }
        let intro = self.length(&self.intro);
        let passage = if beat < intro {
            self.in_round(&self.intro, 0.0, beat)
        } else {
            self.in_round(&self.body, intro, beat)
        };
        Passage { end: passage.end.min(boss_at), ..passage }
    }

    pub fn chord(&self, beat: f64, boss_at: Option<f64>) -> Chord {
        let Passage { start, what: section, .. } = self.passage(beat, boss_at);
        section.chords
            [section.chords.partition_point(|chord| start + chord.start <= beat).saturating_sub(1)]
        .what
    }

    pub fn length(&self, order: &[usize]) -> f64 {
        order.iter().map(|index| self.sections[*index].beats).sum()
    }

    fn in_round(&self, order: &[usize], first_beat: f64, beat: f64) -> Passage<'_> {
        let length = self.length(order);
        let mut end = first_beat + ((beat - first_beat) / length).floor() * length;
        let mut passages = order.iter().cycle().map(|index| {
            let (start, section) = (end, &self.sections[*index]);
            end += section.beats;
            Passage { start, end, what: section }
        });
        passages.find(|passage| beat < passage.end).expect("an order that is played has a section")
    }
}
