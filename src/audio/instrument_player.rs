//! Plays one instrument of a score.
//!
//! Notes are synthesised as they are heard. A score therefore takes no time to load and almost no
//! memory, and stays in its key at any tempo.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use kira::{Decibels, Frame, Panning};

use super::beat_synced::{BeatPlayer, BufferSpan};
use super::drums::DrumVoice;
use super::synth::SynthVoice;
use crate::content::music::{MusicScore, ScheduledSection, ScoreNote, Timbre, Timed};

/// How many notes an instrument can play at once. One more replaces the oldest.
const MAX_VOICES: usize = 16;
/// A synth that ducks under the kick drum is back at full volume this long after the kick.
const DUCK_RECOVERY_BEATS: f64 = 0.7;
/// A note can glide from the previous one only if the gap between them is shorter than this.
const MAX_LEGATO_GAP_BEATS: f64 = 0.01;

enum VoiceKind {
    Drum(DrumVoice),
    Synth(SynthVoice),
}

/// One note that is being played.
struct Voice {
    kind: VoiceKind,
    /// How many frames into its first buffer the note starts. It is 0 for later buffers.
    start_offset: usize,
    /// The beat of the song at which the note is released.
    end_beat: f64,
}

pub struct InstrumentPlayer {
    score: Arc<MusicScore>,
    instrument_index: usize,
    /// The beat of the song at which its boss sections begin, if the level has a boss.
    boss_beat: Option<f64>,
    /// The length of the player's chain, which the mixer keeps up to date.
    chain: Arc<AtomicU32>,
    voices: Vec<Voice>,
    /// The latest note to have started, from which the next one may glide.
    previous_note: Option<Timed<ScoreNote>>,
    /// This count seeds each voice's noise and phases, so that repeated notes differ a little.
    notes_started: u64,
    /// The gain at the end of the previous buffer, or `None` before the first buffer.
    previous_gain: Option<f32>,
}

impl InstrumentPlayer {
    pub fn new(
        score: Arc<MusicScore>,
        instrument_index: usize,
        boss_beat: Option<f64>,
        chain: Arc<AtomicU32>,
    ) -> Self {
        Self {
            score,
            instrument_index,
            boss_beat,
            chain,
            voices: Vec::with_capacity(MAX_VOICES),
            previous_note: None,
            notes_started: 0,
            previous_gain: None,
        }
    }

    /// Starts a voice for each note that begins within `beats`, a buffer of `frame_count` frames.
    fn start_notes(&mut self, score: &MusicScore, beats: &Range<f64>, frame_count: usize, dt: f32) {
        let timbre = &score.instruments[self.instrument_index].timbre;
        // Playback can start in the middle of a song, so a synth's first buffer also picks up the
        // notes that began earlier and are still held.
        let is_first_buffer = self.previous_gain.is_none();
        let includes_held_notes = is_first_buffer && matches!(timbre, Timbre::Synth(_));

        // One buffer can span the end of one section and the start of the next.
        let mut from_beat = beats.start.max(0.0);
        while from_beat < beats.end {
            let section = score.section_at(from_beat, self.boss_beat);
            let notes = &section.value.notes[self.instrument_index];
            let first_index = if includes_held_notes {
                0
            } else {
                notes.partition_point(|note| section.start + note.start < from_beat)
            };
            for note in &notes[first_index..] {
                let start = section.start + note.start;
                let end = section.end.min(section.start + note.end);
                if start >= beats.end.min(section.end) {
                    break;
                }
                if end > from_beat {
                    let buffer_fraction = (start - beats.start) / (beats.end - beats.start);
                    let offset = ((buffer_fraction * frame_count as f64) as usize).min(frame_count);
                    self.start_voice(timbre, Timed { start, end, value: note.value }, offset, dt);
                }
            }
            from_beat = section.end;
        }
    }

    fn start_voice(&mut self, timbre: &Timbre, note: Timed<ScoreNote>, offset: usize, dt: f32) {
        let glide_from = self
            .previous_note
            .filter(|previous| (note.start - previous.end).abs() < MAX_LEGATO_GAP_BEATS)
            .map(|previous| previous.value.pitch);
        self.previous_note = Some(note);
        self.notes_started += 1;

        let seed = self.notes_started;
        let kind = match timbre {
            Timbre::Drum(drum) => {
                VoiceKind::Drum(DrumVoice::new(drum, note.value.velocity, seed, dt))
            }
            Timbre::Synth(synth) => {
                VoiceKind::Synth(SynthVoice::new(synth, note.value, glide_from, seed, dt))
            }
        };
        if self.voices.len() == MAX_VOICES {
            self.voices.remove(0);
        }
        self.voices.push(Voice { kind, start_offset: offset, end_beat: note.end });
    }

    /// Adds every voice to `out`, which starts at `beat`, and drops the voices that have ended.
    fn render_voices(&mut self, out: &mut [Frame], timbre: &Timbre, beat: f64, filter_shift: f32) {
        self.voices.retain_mut(|voice| {
            let start_offset = std::mem::take(&mut voice.start_offset);
            let out = &mut out[start_offset..];
            match (&mut voice.kind, timbre) {
                (VoiceKind::Synth(note), Timbre::Synth(synth)) => {
                    let is_held = beat < voice.end_beat;
                    note.render(out, synth, is_held, filter_shift)
                }
                (VoiceKind::Drum(hit), _) => hit.render(out),
                // This cannot happen, because an instrument never changes its timbre.
                (VoiceKind::Synth(_), Timbre::Drum(_)) => false,
            }
        });
    }

    /// Pans `out`, and ramps its gain to `target_gain` over the buffer, which avoids a click.
    fn apply_gain_and_pan(&mut self, out: &mut [Frame], target_gain: f32, pan: f32) {
        let mut gain = self.previous_gain.unwrap_or(target_gain);
        self.previous_gain = Some(target_gain);
        let gain_step = (target_gain - gain) / out.len() as f32;
        let channel_gains = Frame::from_mono(1.0).panned(Panning(pan));
        for frame in out {
            gain += gain_step;
            frame.left *= gain * channel_gains.left;
            frame.right *= gain * channel_gains.right;
        }
    }
}

impl BeatPlayer for InstrumentPlayer {
    fn render(&mut self, out: &mut [Frame], span: BufferSpan, dt: f32) {
        let beats = span.song_beats;
        let score = self.score.clone();
        let instrument = &score.instruments[self.instrument_index];
        if self.chain.load(Ordering::Relaxed) >= instrument.min_chain {
            self.start_notes(&score, &beats, out.len(), dt);
        }
        let volume = Decibels(instrument.volume).as_amplitude();
        if self.voices.is_empty() {
            self.previous_gain = Some(volume);
            return;
        }

        let section = score.section_at(beats.end.max(0.0), self.boss_beat);
        let filter_shift = filter_shift_at(section, beats.end);
        self.render_voices(out, &instrument.timbre, beats.start, filter_shift);

        let duck_depth = match &instrument.timbre {
            Timbre::Synth(synth) => synth.duck,
            Timbre::Drum(_) => 0.0,
        };
        let gain = volume * (1.0 - duck_depth * duck_envelope_at(section, beats.end));
        self.apply_gain_and_pan(out, gain, instrument.pan);
    }
}

/// Returns the octaves by which a section shifts every synth's cutoff at a beat of the song.
fn filter_shift_at(section: ScheduledSection<'_>, beat: f64) -> f32 {
    let [at_start, at_end] = section.value.filter_shift;
    let progress = (beat - section.start) / section.value.beats;
    at_start + (at_end - at_start) * progress as f32
}

/// Returns the sidechain envelope at a beat of the song. It is 1 on a kick, and eases back to 0.
fn duck_envelope_at(section: ScheduledSection<'_>, beat: f64) -> f32 {
    let beat_in_section = beat - section.start;
    let kicks = &section.value.kick_beats;
    let past_kicks = &kicks[..kicks.partition_point(|kick| *kick <= beat_in_section)];
    let Some(latest_kick) = past_kicks.last() else { return 0.0 };

    let t = ((beat_in_section - latest_kick) / DUCK_RECOVERY_BEATS).min(1.0) as f32;
    let smoothstep = t * t * (3.0 - 2.0 * t);
    1.0 - smoothstep
}
