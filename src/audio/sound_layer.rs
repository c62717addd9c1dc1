//! Synthesises one layer of a sound effect: a tone and noise, through a low-pass filter.

use std::f32::consts::TAU;

use fundsp::prelude32::{lowpass, noise, poly_saw};

use super::SAMPLE_RATE;
use super::oscillator::Oscillator;
use crate::content::music::format::Wave;

/// The frequency of the A below middle C, from which a layer's notes are counted.
const BASE_HERTZ: f32 = 220.0;
/// The two saws are tuned slightly below and above the note, which thickens the sound.
const DETUNE_RATIOS: [f32; 2] = [0.996, 1.004];
const FILTER_Q: f32 = 1.4;
/// A sound fades in over this many samples, so that it does not start with a click.
const ATTACK_SAMPLES: f32 = 100.0;
/// The exponents of the curves on which a sound fades out and swells. 1 would be a straight line.
const DECAY_EXPONENT: f32 = 1.5;
const SWELL_EXPONENT: f32 = 1.5;
/// A swell is at its loudest this far through the sound.
const SWELL_PEAK: f32 = 0.88;
/// The last of a run of plucked notes is this much quieter than the first.
const PLUCK_FADE: f32 = 0.35;

#[derive(Clone, Copy)]
pub enum Tone {
    /// Two detuned saws, which are thick and bright.
    Saws,
    /// A square wave, which is hollow.
    Square,
    Bell,
    /// A sine wave, for the weight under an impact or for a pure whine.
    Sine,
}

#[derive(Clone, Copy)]
pub enum Envelope {
    /// It starts at full strength and fades.
    Fade,
    /// It grows from nothing, and stops soon after its peak.
    Swell,
    /// Each note is struck afresh and fades.
    Pluck,
}

pub struct SoundLayer {
    pub tone: Tone,
    pub envelope: Envelope,
    /// Pitches in semitones above [`BASE_HERTZ`]. They play in turn, each for the same time.
    pub notes: &'static [i32],
    /// How many semitones each note slides by while it plays.
    pub glide: f32,
    /// The length of the whole layer.
    pub seconds: f32,
    /// The balance of the mix, from 0 for only the tone to 1 for only noise.
    pub noise_mix: f32,
    /// The filter's cutoff at the start and at the end, in hertz.
    pub cutoff: [f32; 2],
    pub gain: f32,
}

impl SoundLayer {
    /// Returns the layer's mono samples.
    pub fn render(&self) -> Vec<f32> {
        let mut tone = self.tone.generator();
        let mut noise_source = noise();
        let mut filter = lowpass();
        filter.set_sample_rate(f64::from(SAMPLE_RATE));

        let sample_count = (self.seconds * SAMPLE_RATE as f32) as usize;
        let note_seconds = self.seconds / self.notes.len() as f32;
        let [start_cutoff, end_cutoff] = self.cutoff;
        let render_sample = |index: usize| {
            let progress = index as f32 / sample_count as f32;
            let note_position = progress * self.notes.len() as f32;
            let note_progress = note_position.fract();
            let semitones = self.notes[note_position as usize] as f32 + self.glide * note_progress;
            let hertz = BASE_HERTZ * (semitones / 12.0).exp2();
            let note_age = note_progress * note_seconds;

            let mixed = tone(hertz, note_age) * (1.0 - self.noise_mix)
                + noise_source.get_mono() * self.noise_mix;
            let cutoff = start_cutoff * (end_cutoff / start_cutoff).powf(progress);
            let filtered = filter.tick(&[mixed, cutoff, FILTER_Q].into())[0];

            let attack = |samples: f32| (samples / ATTACK_SAMPLES).min(1.0);
            let decay = |progress: f32| (1.0 - progress).powf(DECAY_EXPONENT);
            let amplitude = match self.envelope {
                Envelope::Fade => attack(index as f32) * decay(progress),
                Envelope::Swell => {
                    let release = (1.0 - progress) / (1.0 - SWELL_PEAK);
                    (progress / SWELL_PEAK).powf(SWELL_EXPONENT).min(release)
                }
                Envelope::Pluck => {
                    let strike = attack(note_age * SAMPLE_RATE as f32) * decay(note_progress);
                    strike * (1.0 - PLUCK_FADE * progress)
                }
            };
            filtered * amplitude * self.gain
        };
        (0..sample_count).map(render_sample).collect()
    }
}

impl Tone {
    /// Returns a function that gives the next sample, from the frequency and the note's age.
    fn generator(self) -> Box<dyn FnMut(f32, f32) -> f32> {
        let sample_rate = f64::from(SAMPLE_RATE);
        let from_wave = |wave: Wave| {
            let mut oscillator = Oscillator::new(wave, 0.0, 0, sample_rate);
            Box::new(move |hertz, age| {
                let mut sample = [0.0];
                oscillator.fill(&mut sample, hertz, age);
                sample[0]
            })
        };
        match self {
            Self::Saws => {
                // In fundsp, `+` sums two nodes' outputs, and the sum has the inputs of both.
                let mut saws = poly_saw() + poly_saw();
                saws.set_sample_rate(sample_rate);
                Box::new(move |hertz, _| {
                    saws.tick(&DETUNE_RATIOS.map(|ratio| hertz * ratio).into())[0] * 0.5
                })
            }
            Self::Square => from_wave(Wave::Square),
            Self::Bell => from_wave(Wave::Bell),
            Self::Sine => {
                let mut phase = 0.0_f32;
                Box::new(move |hertz, _| {
                    phase = (phase + hertz / SAMPLE_RATE as f32).fract();
                    (TAU * phase).sin()
                })
            }
        }
    }
}
