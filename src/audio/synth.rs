//! Synthesises one note of a synth: up to three detuned oscillators through a low-pass filter,
//! with a sine an octave below them, all shaped by an ADSR envelope.

use std::f32::consts::TAU;

use fundsp::prelude32::{AudioNode, FixedSvf, LowpassMode, Sine, lowpass_hz};
use kira::Frame;

use super::oscillator::{Oscillator, with_sample_rate};
use crate::content::music::ScoreNote;
use crate::content::music::format::Synth;

/// The envelope, the pitch and the filter are updated once for each block of this many frames.
const BLOCK_FRAMES: usize = 32;
/// The amplitude of a note at full velocity and a volume of 0 dB.
const NOTE_GAIN: f32 = 0.13;
/// A note ends when its envelope falls below this.
const SILENCE_THRESHOLD: f32 = 0.002;
/// A decay, release or glide lasts this many time constants, in which it falls to a twentieth.
const TIME_CONSTANTS_PER_DECAY: f32 = 3.0;

/// The A above middle C, as a frequency and as a MIDI note number.
const A4_HERTZ: f32 = 440.0;
const A4_PITCH: f32 = 69.0;
const CENTS_PER_SEMITONE: f32 = 100.0;
const CENTS_PER_OCTAVE: f32 = 1200.0;
/// A note's frequency stays below this fraction of the sample rate, which limits aliasing.
const MAX_FREQUENCY_RATIO: f32 = 0.2;
const VIBRATO_HERTZ: f32 = 5.5;
/// Vibrato fades in over this time, as a singer's does.
const VIBRATO_ONSET_SECONDS: f32 = 0.45;

/// The left and right oscillators are detuned by these multiples of the synth's `detune`. They are
/// unequal so that the two channels do not beat against the centre oscillator in step.
const DETUNE_FACTORS: [f32; 2] = [-1.0, 0.83];
/// The gain of a detuned oscillator, relative to the centre one.
const SIDE_GAIN: f32 = 0.85;
/// With detuning, each channel sums two oscillators, so it is turned down to make up for that.
const DETUNED_GAIN: f32 = 0.75;

const MIN_CUTOFF_HERTZ: f32 = 20.0;
/// The cutoff stays below this fraction of the sample rate, to keep the filter stable.
const MAX_CUTOFF_RATIO: f32 = 0.42;
/// The filter's Q with no resonance, and how much full resonance adds to it.
const BASE_Q: f32 = 0.7;
const RESONANCE_Q: f32 = 5.0;

/// How hard a synth with full `drive` is pushed into the soft clipper.
const MAX_DRIVE: f32 = 6.0;
/// The soft clipper raises samples below this amplitude, and lowers those above it.
const DRIVE_UNITY_AMPLITUDE: f32 = 0.7;

/// One note of a synth that is being played.
pub struct SynthVoice {
    center_oscillator: Oscillator,
    /// The left and right oscillators, which are used only if the synth is detuned.
    side_oscillators: [Oscillator; 2],
    sub_oscillator: Sine<f32>,
    /// The left and right filters. A synth that is not detuned is mono, and uses only the left.
    filters: [FixedSvf<f32, LowpassMode<f32>>; 2],
    note: ScoreNote,
    /// How far above its own pitch the note starts, when it glides from the previous note.
    glide_semitones: f32,
    /// The length of one frame, in seconds.
    dt: f32,
    /// The seconds since the note started.
    age: f32,
    /// This is 1 while the note is held, and decays towards 0 once it is released.
    release_gain: f32,
    /// The amplitude at the end of the previous block.
    amplitude: f32,
}

impl SynthVoice {
    /// Starts a note. `glide_from` is the previous note's pitch, if that note led straight into
    /// this one. `seed` varies the oscillators' phases and noise from note to note.
    pub fn new(
        synth: &Synth,
        note: ScoreNote,
        glide_from: Option<i32>,
        seed: u64,
        dt: f32,
    ) -> Self {
        let sample_rate = f64::from(dt.recip());
        let [center_oscillator, side_oscillators @ ..] = [0, 1, 2].map(|index| {
            Oscillator::new(synth.wave, start_phase(index, seed), seed * 3 + index, sample_rate)
        });
        let new_filter = || with_sample_rate(lowpass_hz(synth.cutoff, 1.0).0, sample_rate);
        let glide_semitones = match glide_from {
            Some(pitch) if synth.glide > 0.0 => (pitch - note.pitch) as f32,
            _ => 0.0,
        };
        Self {
            center_oscillator,
            side_oscillators,
            sub_oscillator: with_sample_rate(Sine::with_phase(0.0), sample_rate),
            filters: [new_filter(), new_filter()],
            note,
            glide_semitones,
            dt,
            age: 0.0,
            release_gain: 1.0,
            amplitude: 0.0,
        }
    }

    /// Adds the next frames of the note to `out`. Returns false once the note has died away.
    /// `filter_shift` is added to the synth's cutoff, in octaves.
    pub fn render(
        &mut self,
        out: &mut [Frame],
        synth: &Synth,
        is_held: bool,
        filter_shift: f32,
    ) -> bool {
        for block in out.chunks_mut(BLOCK_FRAMES) {
            let block_seconds = block.len() as f32 * self.dt;
            self.age += block_seconds;
            if !is_held {
                self.release_gain *= exponential_decay(block_seconds, synth.release);
            }

            let attack = (self.age / synth.attack).min(1.0);
            let decay = exponential_decay((self.age - synth.attack).max(0.0), synth.decay);
            let envelope =
                attack * self.release_gain * (synth.sustain + (1.0 - synth.sustain) * decay);
            // A held note is also quiet early in its attack, but then it has not ended.
            let has_ended = envelope < SILENCE_THRESHOLD && (attack == 1.0 || !is_held);

            let cutoff = synth.cutoff * (filter_shift + synth.sweep * attack * decay).exp2();
            let amplitude = if has_ended { 0.0 } else { envelope * self.note.velocity * NOTE_GAIN };
            self.render_block(block, synth, cutoff, amplitude);
            if has_ended {
                return false;
            }
        }
        true
    }

    /// Returns the note's frequency at this moment, with vibrato and glide.
    fn current_hertz(&self, synth: &Synth) -> f32 {
        let onset = (self.age / VIBRATO_ONSET_SECONDS).min(1.0);
        let vibrato_depth = synth.vibrato / CENTS_PER_SEMITONE * onset * onset;
        let vibrato = vibrato_depth * (self.age * VIBRATO_HERTZ * TAU).sin();
        let glide = if self.glide_semitones == 0.0 {
            0.0
        } else {
            self.glide_semitones * exponential_decay(self.age, synth.glide)
        };
        let semitones_above_a4 = self.note.pitch as f32 - A4_PITCH + vibrato + glide;
        (A4_HERTZ * (semitones_above_a4 / 12.0).exp2()).min(MAX_FREQUENCY_RATIO / self.dt)
    }

    /// Adds one block to `out`, while the amplitude ramps linearly to `end_amplitude`.
    fn render_block(&mut self, out: &mut [Frame], synth: &Synth, cutoff: f32, end_amplitude: f32) {
        let hertz = self.current_hertz(synth);
        let [left, right] = self.filtered_oscillators(out.len(), synth, hertz, cutoff);

        let amplitude_step = (end_amplitude - self.amplitude) / out.len() as f32;
        for (index, frame) in out.iter_mut().enumerate() {
            let sub = if synth.sub > 0.0 {
                self.sub_oscillator.tick(&[hertz / 2.0].into())[0] * synth.sub
            } else {
                0.0
            };
            self.amplitude += amplitude_step;
            frame.left += (left[index] + sub) * self.amplitude;
            frame.right += (right[index] + sub) * self.amplitude;
        }
    }

    /// Runs the main oscillators through the filter and the drive. Returns the left and right
    /// channels, of which only the first `length` samples are filled.
    fn filtered_oscillators(
        &mut self,
        length: usize,
        synth: &Synth,
        hertz: f32,
        cutoff: f32,
    ) -> [[f32; BLOCK_FRAMES]; 2] {
        let cutoff = cutoff.clamp(MIN_CUTOFF_HERTZ, MAX_CUTOFF_RATIO / self.dt);
        let q = BASE_Q + RESONANCE_Q * synth.resonance * synth.resonance;
        let is_detuned = synth.detune > 0.0;
        let gain = if is_detuned { DETUNED_GAIN } else { 1.0 };
        let mut center = [0.0; BLOCK_FRAMES];
        self.center_oscillator.fill(&mut center[..length], hertz, self.age);

        let mut render_channel = |channel: usize| {
            let mut block = [0.0; BLOCK_FRAMES];
            let samples = &mut block[..length];
            if is_detuned {
                let octaves = DETUNE_FACTORS[channel] * synth.detune / CENTS_PER_OCTAVE;
                self.side_oscillators[channel].fill(samples, hertz * octaves.exp2(), self.age);
            }

            let filter = &mut self.filters[channel];
            filter.set_cutoff_q(cutoff, q);
            for (sample, center_sample) in samples.iter_mut().zip(&center) {
                let mixed = (*sample * SIDE_GAIN + center_sample) * gain;
                *sample = filter.tick(&[mixed].into())[0];
            }
            if synth.drive > 0.0 {
                soft_clip(samples, MAX_DRIVE * synth.drive);
            }
            block
        };
        let left = render_channel(0);
        let right = if is_detuned { render_channel(1) } else { left };
        [left, right]
    }
}

/// Returns where in its cycle an oscillator starts, from 0 to 1. The centre one, whose `index` is
/// 0, always starts at the same place, so that every note has the same attack. The side ones step
/// by the golden ratio from note to note, which spreads their phases evenly.
fn start_phase(index: u64, seed: u64) -> f32 {
    const CENTER_PHASE: f32 = 0.5;
    const GOLDEN_RATIO_FRACTION: f32 = 0.618_034;
    // Wrapping the seed keeps the product small enough for an `f32` to hold its fraction.
    const SEED_PERIOD: u64 = 1024;

    if index == 0 {
        return CENTER_PHASE;
    }
    let step = seed % SEED_PERIOD * 2 + index;
    (step as f32 * GOLDEN_RATIO_FRACTION).fract()
}

fn soft_clip(samples: &mut [f32], drive: f32) {
    for sample in samples {
        *sample *= (1.0 + DRIVE_UNITY_AMPLITUDE * drive) / (1.0 + drive * sample.abs());
    }
}

/// Returns the fraction that is left after `elapsed` seconds of a decay that lasts `duration`.
fn exponential_decay(elapsed: f32, duration: f32) -> f32 {
    (-TIME_CONSTANTS_PER_DECAY * elapsed / duration).exp()
}
