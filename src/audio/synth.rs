//! One note of a synth: up to three detuned oscillators and a sine below them, through a low-pass filter.

use std::f32::consts::TAU;

use fundsp::prelude32::{
    An, AudioNode, FixedSvf, LowpassMode, Noise, PolyPulse, PolySaw, Sine, lowpass_hz, noise,
};
use kira::Frame;

use crate::content::music::ScoreNote;
use crate::content::music::format::{Synth, Wave};

/// Envelopes, pitch and filter move once in this many frames.
const BLOCK: usize = 32;
/// The level of a note at a volume of 0 dB.
const LEVEL: f32 = 0.13;
const SILENT: f32 = 0.002;
/// A decay or a release is the time in which it falls to a twentieth, which is this many time constants.
const TIME_CONSTANTS: f32 = 3.0;
const VIBRATO_HERTZ: f32 = 5.5;
/// Vibrato comes in over this long, as a singer's does.
const VIBRATO_ONSET_SECONDS: f32 = 0.45;

enum Oscillator {
    Saw(PolySaw<f32>),
    /// With whether its width wanders.
    Pulse(PolyPulse<f32>, bool),
    /// A sine that is bent by one two octaves up, less and less, like a struck tine.
    Bell {
        carrier: Sine<f32>,
        modulator: Sine<f32>,
    },
    Noise(An<Noise>),
}

impl Oscillator {
    fn new(wave: Wave, phase: f32, seed: u64, rate: f64) -> Self {
        match wave {
            Wave::Saw => Self::Saw(at_rate(PolySaw::with_phase(phase), rate)),
            Wave::Square | Wave::Pulse => {
                Self::Pulse(at_rate(PolyPulse::with_phase(phase), rate), wave == Wave::Pulse)
            }
            Wave::Bell => Self::Bell {
                carrier: at_rate(Sine::with_phase(phase), rate),
                modulator: at_rate(Sine::with_phase(0.0), rate),
            },
            Wave::Noise => Self::Noise(noise().seed(seed)),
        }
    }

    /// `age` is the note's, in seconds.
    fn fill(&mut self, out: &mut [f32], hertz: f32, age: f32) {
        match self {
            Self::Saw(saw) => out.fill_with(|| saw.tick(&[hertz].into())[0]),
            Self::Pulse(pulse, wanders) => {
                let width = if *wanders { 0.27 + 0.1 * (age * 5.0).sin() } else { 0.5 };
                let (input, mean) = ([hertz, width].into(), 2.0 * width - 1.0);
                out.fill_with(|| (pulse.tick(&input)[0] - mean) * 0.7);
            }
            Self::Bell { carrier, modulator } => {
                let depth = hertz * (0.8 + 5.0 * (-7.0 * age).exp());
                out.fill_with(|| {
                    carrier.tick(&[hertz + depth * modulator.tick(&[hertz * 4.0].into())[0]].into())
                        [0]
                });
            }
            Self::Noise(noise) => out.fill_with(|| noise.get_mono()),
        }
    }
}

pub fn at_rate<N: AudioNode>(mut node: N, rate: f64) -> N {
    node.set_sample_rate(rate);
    node
}

pub struct SynthVoice {
    /// Middle, left and right. With no detuning, only the first is used.
    oscillators: [Oscillator; 3],
    sub: Sine<f32>,
    filters: [FixedSvf<f32, LowpassMode<f32>>; 2],
    note: ScoreNote,
    /// Semitones from its pitch at which it starts.
    bend: f32,
    dt: f32,
    age: f32,
    /// What is left of it since it was let go, from 1 to 0.
    tail: f32,
    level: f32,
}

impl SynthVoice {
    pub fn new(
        synth: &Synth,
        note: ScoreNote,
        glides_from: Option<i32>,
        seed: u64,
        dt: f32,
    ) -> Self {
        let rate = f64::from(dt.recip());
        // The middle one always starts alike, for an even attack. The others are scattered by the golden ratio.
        let oscillators = [0, 1, 2].map(|index| {
            let phase = if index == 0 {
                0.5
            } else {
                ((seed % 1024 * 2 + index) as f32 * 0.618_034).fract()
            };
            Oscillator::new(synth.wave, phase, seed * 3 + index, rate)
        });
        let bend = glides_from
            .filter(|_| synth.glide > 0.0)
            .map_or(0.0, |from| (from - note.pitch) as f32);
        let filters = [(); 2].map(|()| at_rate(lowpass_hz(synth.cutoff, 1.0).0, rate));
        Self {
            oscillators,
            sub: at_rate(Sine::with_phase(0.0), rate),
            filters,
            note,
            bend,
            dt,
            age: 0.0,
            tail: 1.0,
            level: 0.0,
        }
    }

    /// Adds itself to `out`, and says whether there is more. `brightness` moves the filter, in octaves.
    pub fn play(
        &mut self,
        out: &mut [Frame],
        synth: &Synth,
        is_held: bool,
        brightness: f32,
    ) -> bool {
        for block in out.chunks_mut(BLOCK) {
            let seconds = block.len() as f32 * self.dt;
            self.age += seconds;
            if !is_held {
                self.tail *= fall(seconds, synth.release);
            }
            let rise = (self.age / synth.attack).min(1.0);
            let struck = fall((self.age - synth.attack).max(0.0), synth.decay);
            let envelope = rise * self.tail * (synth.sustain + (1.0 - synth.sustain) * struck);
            let has_ended = envelope < SILENT && (rise == 1.0 || !is_held);
            let cutoff = synth.cutoff * (brightness + synth.sweep * rise * struck).exp2();
            self.sound(
                block,
                synth,
                cutoff,
                if has_ended { 0.0 } else { envelope * self.note.velocity * LEVEL },
            );
            if has_ended {
                return false;
            }
        }
        true
    }

    fn hertz(&self, synth: &Synth) -> f32 {
        let onset = (self.age / VIBRATO_ONSET_SECONDS).min(1.0);
        let vibrato =
            synth.vibrato / 100.0 * onset * onset * (self.age * VIBRATO_HERTZ * TAU).sin();
        let bend = if self.bend == 0.0 { 0.0 } else { self.bend * fall(self.age, synth.glide) };
        (440.0 * ((self.note.pitch as f32 - 69.0 + vibrato + bend) / 12.0).exp2())
            .min(0.2 / self.dt)
    }

    /// Its level moves evenly to `level` over the block.
    fn sound(&mut self, out: &mut [Frame], synth: &Synth, cutoff: f32, level: f32) {
        let (hertz, length, is_wide) = (self.hertz(synth), out.len(), synth.detune > 0.0);
        let (mut middle, mut sides) = ([0.0; BLOCK], [[0.0; BLOCK]; 2]);
        self.oscillators[0].fill(&mut middle[..length], hertz, self.age);
        let (cutoff, quality) =
            (cutoff.clamp(20.0, 0.42 / self.dt), 0.7 + 5.0 * synth.resonance * synth.resonance);
        // Uneven, so that the two sides do not beat in step.
        for (side, spread) in [-1.0, 0.83].into_iter().enumerate().take(if is_wide { 2 } else { 1 })
        {
            let (samples, filter) = (&mut sides[side][..length], &mut self.filters[side]);
            if is_wide {
                self.oscillators[side + 1].fill(
                    samples,
                    hertz * (spread * synth.detune / 1200.0).exp2(),
                    self.age,
                );
            }
            filter.set_cutoff_q(cutoff, quality);
            let share = if is_wide { 0.75 } else { 1.0 };
            for index in 0..length {
                samples[index] =
                    filter.tick(&[(samples[index] * 0.85 + middle[index]) * share].into())[0];
            }
            if synth.drive > 0.0 {
                let push = 6.0 * synth.drive;
                samples
                    .iter_mut()
                    .for_each(|it| *it *= (1.0 + 0.7 * push) / (1.0 + push * it.abs()));
            }
        }

        let (change, [left, right]) =
            ((level - self.level) / length as f32, [&sides[0], &sides[usize::from(is_wide)]]);
        for (index, frame) in out.iter_mut().enumerate() {
            let sub = if synth.sub > 0.0 {
                self.sub.tick(&[hertz / 2.0].into())[0] * synth.sub
            } else {
                0.0
            };
            self.level += change;
            frame.left += (left[index] + sub) * self.level;
            frame.right += (right[index] + sub) * self.level;
        }
    }
}

/// What is left after `elapsed` of something that dies away in `seconds`.
fn fall(elapsed: f32, seconds: f32) -> f32 {
    (-TIME_CONSTANTS * elapsed / seconds).exp()
}
