//! The waveforms that a synth can play, built from fundsp's band-limited oscillators.

use fundsp::prelude32::{An, AudioNode, Noise, PolyPulse, PolySaw, Sine, noise};

use crate::content::music::format::Wave;

/// A pulse's width is the fraction of each cycle for which the wave is high.
const SQUARE_WIDTH: f32 = 0.5;
/// The `pulse` wave uses pulse-width modulation (PWM): its width swings around a centre.
const PWM_CENTER: f32 = 0.27;
const PWM_DEPTH: f32 = 0.1;
const PWM_RADIANS_PER_SECOND: f32 = 5.0;
/// A pulse is louder than a saw of the same height, so it is turned down.
const PULSE_GAIN: f32 = 0.7;

/// The bell's modulator is two octaves above the note.
const BELL_MODULATOR_RATIO: f32 = 4.0;
/// The depth of the bell's modulation, in multiples of the note's frequency. It is the sum of a
/// constant part and a part that decays after the strike, at a rate that is given per second.
const BELL_SUSTAINED_DEPTH: f32 = 0.8;
const BELL_STRIKE_DEPTH: f32 = 5.0;
const BELL_STRIKE_DECAY_RATE: f32 = 7.0;

pub enum Oscillator {
    Saw(PolySaw<f32>),
    Square(PolyPulse<f32>),
    Pulse(PolyPulse<f32>),
    /// Frequency modulation that fades after the strike, like the tine of an electric piano.
    Bell {
        carrier: Sine<f32>,
        modulator: Sine<f32>,
    },
    Noise(An<Noise>),
}

impl Oscillator {
    /// `phase` is where the wave starts in its cycle, from 0 to 1. Only noise uses `seed`.
    pub fn new(wave: Wave, phase: f32, seed: u64, sample_rate: f64) -> Self {
        match wave {
            Wave::Saw => Self::Saw(with_sample_rate(PolySaw::with_phase(phase), sample_rate)),
            Wave::Square => {
                Self::Square(with_sample_rate(PolyPulse::with_phase(phase), sample_rate))
            }
            Wave::Pulse => Self::Pulse(with_sample_rate(PolyPulse::with_phase(phase), sample_rate)),
            Wave::Bell => Self::Bell {
                carrier: with_sample_rate(Sine::with_phase(phase), sample_rate),
                modulator: with_sample_rate(Sine::with_phase(0.0), sample_rate),
            },
            Wave::Noise => Self::Noise(noise().seed(seed)),
        }
    }

    /// Overwrites `out` with the next samples. `age` is the seconds since the note started.
    pub fn fill(&mut self, out: &mut [f32], hertz: f32, age: f32) {
        match self {
            Self::Saw(saw) => out.fill_with(|| saw.tick(&[hertz].into())[0]),
            Self::Square(pulse) => fill_with_pulse(out, pulse, hertz, SQUARE_WIDTH),
            Self::Pulse(pulse) => {
                let width = PWM_CENTER + PWM_DEPTH * (age * PWM_RADIANS_PER_SECOND).sin();
                fill_with_pulse(out, pulse, hertz, width);
            }
            Self::Bell { carrier, modulator } => {
                let strike_depth = BELL_STRIKE_DEPTH * (-BELL_STRIKE_DECAY_RATE * age).exp();
                let depth_hertz = hertz * (BELL_SUSTAINED_DEPTH + strike_depth);
                out.fill_with(|| {
                    let modulation = modulator.tick(&[hertz * BELL_MODULATOR_RATIO].into())[0];
                    carrier.tick(&[hertz + depth_hertz * modulation].into())[0]
                });
            }
            Self::Noise(noise) => out.fill_with(|| noise.get_mono()),
        }
    }
}

fn fill_with_pulse(out: &mut [f32], pulse: &mut PolyPulse<f32>, hertz: f32, width: f32) {
    let input = [hertz, width].into();
    // Unless the wave is square, its mean is not zero, and that offset has to be removed.
    let dc_offset = 2.0 * width - 1.0;
    out.fill_with(|| (pulse.tick(&input)[0] - dc_offset) * PULSE_GAIN);
}

/// Returns a fundsp node with its sample rate set, in hertz.
pub fn with_sample_rate<N: AudioNode>(mut node: N, sample_rate: f64) -> N {
    node.set_sample_rate(sample_rate);
    node
}
