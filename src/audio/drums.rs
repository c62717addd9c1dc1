//! Synthesises one drum hit from three layers: a sine that falls in pitch (the body), a burst of
//! filtered noise, and a longer tail of noise that imitates a gated reverb.

use fundsp::prelude32::{
    An, AudioNode, FixedSvf, HighpassMode, LowpassMode, Noise, Sine, highpass_hz, lowpass_hz, noise,
};
use kira::Frame;

use super::oscillator::with_sample_rate;
use crate::content::music::format::{Drum, DrumSound};

/// A hit ends when its layers add up to less than this amplitude.
const SILENCE_THRESHOLD: f32 = 0.001;
/// The time constant with which the reverb dies away once its gate has closed.
const GATE_RELEASE_SECONDS: f32 = 0.008;
/// A clap is several bursts of noise, this far apart.
const BURST_INTERVAL_SECONDS: f32 = 0.011;
/// The noise filters' cutoffs stay below this fraction of the sample rate, to keep them stable.
const MAX_CUTOFF_RATIO: f32 = 0.45;
const FILTER_Q: f32 = 0.7;
/// Each channel's burst mixes its own noise with the other channel's, which narrows it in stereo.
const BURST_OWN_GAIN: f32 = 0.9;
const BURST_CROSSFEED_GAIN: f32 = 0.45;

/// The settings that make one kind of drum. Every `decay` is a time constant, in seconds.
struct DrumPatch {
    /// The body's pitch falls from `start_hertz` towards `end_hertz`.
    start_hertz: f32,
    end_hertz: f32,
    pitch_decay: f32,
    body_level: f32,
    body_decay: f32,
    burst_level: f32,
    burst_decay: f32,
    burst_count: u32,
    /// The lowest and highest frequencies of the noise, in hertz.
    noise_band: [f32; 2],
    reverb_level: f32,
    /// How long the reverb lasts before its gate closes.
    gate_seconds: f32,
}

impl DrumPatch {
    /// A patch with every layer turned off. Its other values only avoid dividing by zero.
    const SILENT: Self = Self {
        start_hertz: 1.0,
        end_hertz: 1.0,
        pitch_decay: 1.0,
        body_level: 0.0,
        body_decay: 1.0,
        burst_level: 0.0,
        burst_decay: 1.0,
        burst_count: 1,
        noise_band: [1.0; 2],
        reverb_level: 0.0,
        gate_seconds: 0.0,
    };

    fn for_sound(sound: DrumSound) -> Self {
        match sound {
            DrumSound::Kick => Self {
                start_hertz: 210.0,
                end_hertz: 49.0,
                pitch_decay: 0.02,
                body_level: 0.36,
                body_decay: 0.09,
                burst_level: 0.2,
                burst_decay: 0.005,
                noise_band: [1200.0, 7000.0],
                ..Self::SILENT
            },
            DrumSound::Snare => Self {
                start_hertz: 300.0,
                end_hertz: 180.0,
                pitch_decay: 0.012,
                body_level: 0.17,
                body_decay: 0.055,
                burst_level: 0.26,
                burst_decay: 0.05,
                noise_band: [260.0, 7500.0],
                reverb_level: 0.18,
                gate_seconds: 0.24,
                ..Self::SILENT
            },
            DrumSound::Clap => Self {
                burst_level: 0.42,
                burst_decay: 0.008,
                burst_count: 3,
                noise_band: [900.0, 4200.0],
                reverb_level: 0.13,
                gate_seconds: 0.13,
                ..Self::SILENT
            },
            DrumSound::Tom => Self {
                start_hertz: 210.0,
                end_hertz: 105.0,
                pitch_decay: 0.07,
                body_level: 0.24,
                body_decay: 0.12,
                burst_level: 0.22,
                burst_decay: 0.02,
                noise_band: [200.0, 3000.0],
                reverb_level: 0.08,
                gate_seconds: 0.2,
                ..Self::SILENT
            },
            DrumSound::Hat => Self {
                burst_level: 0.2,
                burst_decay: 0.018,
                noise_band: [7500.0, 15000.0],
                ..Self::SILENT
            },
            DrumSound::Crash => Self {
                burst_level: 0.13,
                burst_decay: 0.5,
                noise_band: [3800.0, 13000.0],
                ..Self::SILENT
            },
        }
    }
}

/// An envelope that falls exponentially, and snaps to zero once it is far too quiet to hear.
struct DecayEnvelope {
    level: f32,
    ratio_per_frame: f32,
}

impl DecayEnvelope {
    fn new(level: f32, time_constant: f32, dt: f32) -> Self {
        Self { level, ratio_per_frame: (-dt / time_constant).exp() }
    }

    /// Advances by one frame, and returns the new level.
    fn advance(&mut self) -> f32 {
        let is_audible = self.level > SILENCE_THRESHOLD / 10.0;
        self.level = if is_audible { self.level * self.ratio_per_frame } else { 0.0 };
        self.level
    }
}

/// White noise through a high-pass and a low-pass filter.
struct BandNoise {
    source: An<Noise>,
    highpass: FixedSvf<f32, HighpassMode<f32>>,
    lowpass: FixedSvf<f32, LowpassMode<f32>>,
}

impl BandNoise {
    fn new([low_hertz, high_hertz]: [f32; 2], seed: u64, sample_rate: f64) -> Self {
        Self {
            source: noise().seed(seed),
            highpass: with_sample_rate(highpass_hz(low_hertz, FILTER_Q).0, sample_rate),
            lowpass: with_sample_rate(lowpass_hz(high_hertz, FILTER_Q).0, sample_rate),
        }
    }

    fn next_sample(&mut self) -> f32 {
        let highpassed = self.highpass.tick(&[self.source.get_mono()].into());
        self.lowpass.tick(&highpassed)[0]
    }
}

/// One drum hit that is being played.
pub struct DrumVoice {
    oscillator: Sine<f32>,
    end_hertz: f32,
    /// How far the body's pitch still is above `end_hertz`, in hertz.
    pitch_envelope: DecayEnvelope,
    body_envelope: DecayEnvelope,
    burst_envelope: DecayEnvelope,
    reverb_envelope: DecayEnvelope,
    /// Separate noise for the left and right channels, which makes the hit sound wide.
    noise: [BandNoise; 2],
    /// The frame of the hit at which the reverb's gate closes.
    gate_frame: u32,
    /// The level at which each repeated burst of a clap starts.
    burst_level: f32,
    bursts_left: u32,
    frames_played: u32,
    /// The length of one frame, in seconds.
    dt: f32,
}

impl DrumVoice {
    /// Starts a hit. `velocity` runs from 0 to 1, and `seed` makes each hit's noise different.
    pub fn new(drum: &Drum, velocity: f32, seed: u64, dt: f32) -> Self {
        let patch = DrumPatch::for_sound(drum.sound);
        let sample_rate = f64::from(dt.recip());
        let pitch_ratio = (drum.tune / 12.0).exp2();
        let pitch_drop = (patch.start_hertz - patch.end_hertz) * pitch_ratio;
        let band = patch.noise_band.map(|hertz| (hertz * pitch_ratio).min(MAX_CUTOFF_RATIO / dt));
        // The reverb decays slowly enough to still be loud when its gate cuts it off.
        let reverb_decay = 2.0 * patch.gate_seconds;
        let envelope =
            |level: f32, decay: f32| DecayEnvelope::new(level * velocity, decay * drum.ring, dt);

        Self {
            oscillator: with_sample_rate(Sine::with_phase(0.0), sample_rate),
            end_hertz: patch.end_hertz * pitch_ratio,
            pitch_envelope: DecayEnvelope::new(pitch_drop, patch.pitch_decay, dt),
            body_envelope: envelope(patch.body_level, patch.body_decay),
            burst_envelope: envelope(patch.burst_level, patch.burst_decay),
            reverb_envelope: envelope(patch.reverb_level, reverb_decay),
            noise: [0, 1].map(|channel| BandNoise::new(band, seed * 2 + channel, sample_rate)),
            gate_frame: (patch.gate_seconds * drum.ring / dt) as u32,
            burst_level: patch.burst_level * velocity,
            bursts_left: patch.burst_count - 1,
            frames_played: 0,
            dt,
        }
    }

    /// Adds the next frames of the hit to `out`. Returns false once the hit has died away.
    pub fn render(&mut self, out: &mut [Frame]) -> bool {
        let burst_interval = (BURST_INTERVAL_SECONDS / self.dt) as u32;
        for frame in out {
            self.frames_played += 1;
            if self.frames_played == self.gate_frame {
                self.reverb_envelope =
                    DecayEnvelope::new(self.reverb_envelope.level, GATE_RELEASE_SECONDS, self.dt);
            }
            if self.bursts_left > 0 && self.frames_played.is_multiple_of(burst_interval) {
                self.burst_envelope.level = self.burst_level;
                self.bursts_left -= 1;
            }
            self.add_body(frame);
            self.add_noise(frame);
        }
        self.body_envelope.level + self.burst_envelope.level + self.reverb_envelope.level
            > SILENCE_THRESHOLD
    }

    fn add_body(&mut self, frame: &mut Frame) {
        if self.body_envelope.level > 0.0 {
            let hertz = self.end_hertz + self.pitch_envelope.advance();
            let sine = self.oscillator.tick(&[hertz].into())[0];
            *frame += Frame::from_mono(saturate(sine) * self.body_envelope.advance());
        }
    }

    fn add_noise(&mut self, frame: &mut Frame) {
        let burst = self.burst_envelope.advance();
        let reverb = self.reverb_envelope.advance();
        if burst + reverb > 0.0 {
            let [left, right] = self.noise.each_mut().map(BandNoise::next_sample);
            let mix = |own: f32, other: f32| {
                (own * BURST_OWN_GAIN + other * BURST_CROSSFEED_GAIN) * burst + own * reverb
            };
            frame.left += mix(left, right);
            frame.right += mix(right, left);
        }
    }
}

/// Flattens a wave's peaks a little with a cubic curve that leaves 1 and -1 where they are. This
/// adds overtones, which small speakers can play even when they cannot play the fundamental.
fn saturate(sample: f32) -> f32 {
    sample * (1.25 - 0.25 * sample * sample)
}
