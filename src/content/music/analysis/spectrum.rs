//! The power spectrum of a short stretch of sound.

use std::f32::consts::PI;

use symphonia::core::dsp::complex::Complex;
use symphonia::core::dsp::fft::Fft;

pub struct Spectrum {
    fft: Fft,
    /// A Hann window, scaled so that a sine wave of amplitude 1 gives a power of 1.
    window: Vec<f32>,
    hertz_per_bin: f32,
    bins: Vec<Complex<f32>>,
    powers: Vec<f32>,
}

impl Spectrum {
    /// `size` is how many samples each spectrum is taken over, and must be a power of two.
    pub fn new(size: usize, sample_rate: f32) -> Self {
        let hann = |index: usize| {
            let sine = libm::sinf(PI * index as f32 / size as f32);
            4.0 * sine * sine / size as f32
        };
        Self {
            fft: Fft::new(size),
            window: (0..size).map(hann).collect(),
            hertz_per_bin: sample_rate / size as f32,
            bins: vec![Complex::default(); size],
            powers: vec![0.0; size / 2],
        }
    }

    pub fn bin_at(&self, hertz: f32) -> usize {
        (hertz / self.hertz_per_bin).round() as usize
    }

    pub fn hertz_of(&self, bin: usize) -> f32 {
        bin as f32 * self.hertz_per_bin
    }

    /// Returns the power in each bin, up to half of the sample rate.
    pub fn powers(&mut self, samples: &[f32]) -> &[f32] {
        for (bin, (sample, gain)) in self.bins.iter_mut().zip(samples.iter().zip(&self.window)) {
            *bin = Complex { re: sample * gain, im: 0.0 };
        }
        self.fft.fft_inplace(&mut self.bins);
        for (power, bin) in self.powers.iter_mut().zip(&self.bins) {
            *power = bin.re * bin.re + bin.im * bin.im;
        }
        &self.powers
    }
}
