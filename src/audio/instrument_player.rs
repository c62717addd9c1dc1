//! Plays one instrument of a score. Notes are synthesised as they are heard, so a score takes no
//! time to load and almost no memory, and keeps its key at any tempo.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use kira::{Decibels, Frame, Panning};

use super::beat_synced::BeatPlayer;
use super::drums::DrumVoice;
use super::synth::SynthVoice;
use crate::content::music::{MusicScore, ScheduledSection, ScoreNote, Timbre, Timed};

/// Past this many at once, the oldest note is dropped.
const VOICES: usize = 16;
/// A ducked synth is back at full volume this long after a kick.
const DUCK_BEATS: f64 = 0.7;
/// A note glides from the one before only if no more than this parts them.
const LEGATO_BEATS: f64 = 0.01;

enum Kind {
    Drum(DrumVoice),
    Synth(SynthVoice),
}

struct Voice {
    kind: Kind,
    /// Frames until it starts.
    wait: usize,
    end: f64,
}

pub struct InstrumentPlayer {
    score: Arc<MusicScore>,
    instrument: usize,
    boss_at: Option<f64>,
    chain: Arc<AtomicU32>,
    voices: Vec<Voice>,
    /// The pitch of the latest note, and the beat at which it ends.
    latest: Option<(i32, f64)>,
    notes_played: u64,
    /// As the last stretch ended, if there has been one.
    gain: Option<f32>,
}

impl InstrumentPlayer {
    pub fn new(
        score: Arc<MusicScore>,
        instrument: usize,
        boss_at: Option<f64>,
        chain: Arc<AtomicU32>,
    ) -> Self {
        let voices = Vec::with_capacity(VOICES);
        Self {
            score,
            instrument,
            boss_at,
            chain,
            voices,
            latest: None,
            notes_played: 0,
            gain: None,
        }
    }

    fn start_notes(&mut self, score: &MusicScore, beats: &Range<f64>, frames: usize, dt: f32) {
        let (timbre, mut from) = (&score.instruments[self.instrument].timbre, beats.start.max(0.0));
        // Coming in part of the way through, it takes up the notes that are being held.
        let is_joining = self.gain.is_none() && matches!(timbre, Timbre::Synth(_));
        while from < beats.end {
            let passage = score.section_at(from, self.boss_at);
            let notes = &passage.value.notes[self.instrument];
            let first = if is_joining {
                0
            } else {
                notes.partition_point(|note| passage.start + note.start < from)
            };
            for note in &notes[first..] {
                let (start, end) =
                    (passage.start + note.start, passage.end.min(passage.start + note.end));
                if start >= beats.end.min(passage.end) {
                    break;
                }
                if end > from {
                    let wait = ((start - beats.start) / (beats.end - beats.start) * frames as f64)
                        as usize;
                    self.start(
                        timbre,
                        Timed { start, end, value: note.value },
                        wait.min(frames),
                        dt,
                    );
                }
            }
            from = passage.end;
        }
    }

    fn start(&mut self, timbre: &Timbre, note: Timed<ScoreNote>, wait: usize, dt: f32) {
        let before = self.latest.replace((note.value.pitch, note.end));
        let glides_from = before
            .filter(|(_, end)| (note.start - end).abs() < LEGATO_BEATS)
            .map(|(pitch, _)| pitch);
        self.notes_played += 1;
        let kind = match timbre {
            Timbre::Drum(drum) => {
                Kind::Drum(DrumVoice::new(drum, note.value.velocity, self.notes_played, dt))
            }
            Timbre::Synth(synth) => {
                Kind::Synth(SynthVoice::new(synth, note.value, glides_from, self.notes_played, dt))
            }
        };
        if self.voices.len() == VOICES {
            self.voices.remove(0);
        }
        self.voices.push(Voice { kind, wait, end: note.end });
    }
}

/// How hard the latest kick is pressing the synths down, from 1 to 0.
fn pressure(passage: ScheduledSection<'_>, beat: f64) -> f32 {
    let (kicks, beat) = (&passage.value.kick_beats, beat - passage.start);
    let since = kicks[..kicks.partition_point(|kick| *kick <= beat)]
        .last()
        .map_or(DUCK_BEATS, |kick| beat - kick);
    let share = (since / DUCK_BEATS).min(1.0) as f32;
    1.0 - share * share * (3.0 - 2.0 * share)
}

impl BeatPlayer for InstrumentPlayer {
    fn play(&mut self, out: &mut [Frame], beats: Range<f64>, dt: f32) {
        let score = self.score.clone();
        let instrument = &score.instruments[self.instrument];
        if self.chain.load(Ordering::Relaxed) >= instrument.min_chain {
            self.start_notes(&score, &beats, out.len(), dt);
        }
        let volume = Decibels(instrument.volume).as_amplitude();
        if self.voices.is_empty() {
            self.gain = Some(volume);
            return;
        }

        let passage = score.section_at(beats.end.max(0.0), self.boss_at);
        let ([first, last], share) =
            (passage.value.filter, (beats.end - passage.start) / passage.value.beats);
        let brightness = first + (last - first) * share as f32;
        self.voices.retain_mut(|voice| {
            let out = &mut out[std::mem::take(&mut voice.wait)..];
            match (&mut voice.kind, &instrument.timbre) {
                (Kind::Synth(note), Timbre::Synth(synth)) => {
                    note.play(out, synth, beats.start < voice.end, brightness)
                }
                (Kind::Drum(hit), _) => hit.play(out),
                (Kind::Synth(_), Timbre::Drum(_)) => false,
            }
        });

        let duck = if let Timbre::Synth(synth) = &instrument.timbre { synth.duck } else { 0.0 };
        let wanted = volume * (1.0 - duck * pressure(passage, beats.end));
        let mut gain = self.gain.replace(wanted).unwrap_or(wanted);
        let (change, pan) = (
            (wanted - gain) / out.len() as f32,
            Frame::from_mono(1.0).panned(Panning(instrument.pan)),
        );
        for frame in out {
            gain += change;
            frame.left *= gain * pan.left;
            frame.right *= gain * pan.right;
        }
    }
}
