//! Measures a song as it is decoded. Everything that the game knows of a recording comes from these
//! measurements, which take about half a megabyte for each minute.

use std::ops::Range;

use super::spectrum::Spectrum;
use crate::content::music::StereoFrame;

/// The song is measured in mono at this rate, whatever its own.
const SAMPLE_RATE: f64 = 22_050.0;

/// The outline of the wave has one point for this many samples, which is 1.45 ms.
const OUTLINE_HOP: usize = 32;
pub const OUTLINE_RATE: f64 = SAMPLE_RATE / OUTLINE_HOP as f64;

/// The spectrum is taken over 46 ms, every 11.6 ms.
const FRAME_WINDOW: usize = 1024;
const FRAME_HOP: usize = 256;
pub const FRAME_RATE: f64 = SAMPLE_RATE / FRAME_HOP as f64;

/// Telling low notes apart takes a longer window, which is taken less often.
const CHROMA_WINDOW: usize = 4096;
const CHROMA_HOP: usize = 2048;
pub const CHROMA_RATE: f64 = SAMPLE_RATE / CHROMA_HOP as f64;
const CHROMA_HERTZ: Range<f32> = 80.0..2000.0;

/// The flux is summed over bands that each reach this many times higher than they start.
const BAND_RATIO: f32 = 1.12;
const FLUX_HERTZ: Range<f32> = 30.0..10_000.0;
/// The flux hardly sees a band that is quieter than this, where 1 is full scale.
const FLUX_FLOOR: f32 = 0.002;
/// A band's rise is measured over this many frames, as a note takes that long to enter the window.
const FLUX_LAG: usize = 2;
const KICK_MAX_HERTZ: f32 = 140.0;
const BASS_MAX_HERTZ: f32 = 250.0;
const MID_MAX_HERTZ: f32 = 2500.0;

/// The strength of each of the twelve pitch classes, from C.
pub type Chroma = [f32; 12];

/// The measurements of one moment of a song. Levels are amplitudes, where 1 is full scale.
#[derive(Clone, Copy, Debug, Default)]
pub struct FeatureFrame {
    /// The spectral flux: how much the bands have just risen, on a logarithmic scale. It peaks
    /// whenever any note starts, however quiet.
    pub flux: f32,
    /// The same on a square-root scale and without the treble, so that loud, low notes count most.
    pub accent: f32,
    /// How much the lowest bands have just risen.
    pub kick: f32,
    pub bass: f32,
    pub mid: f32,
    pub treble: f32,
}

impl FeatureFrame {
    /// Returns the level of the whole sound.
    pub fn level(&self) -> f32 {
        (self.bass * self.bass + self.mid * self.mid + self.treble * self.treble).sqrt()
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct OutlinePoint {
    /// The largest amplitude.
    pub peak: f32,
    /// The mean size of the steps from sample to sample, which jumps at the very start of a hit.
    pub roughness: f32,
}

/// Entry `i` of each list describes the song at `i` divided by that list's rate, in seconds.
#[derive(Debug, Default)]
pub struct SongFeatures {
    /// These are at [`OUTLINE_RATE`].
    pub outline: Vec<OutlinePoint>,
    /// The highest of the outline's peaks. It is never 0, so it can be divided by.
    pub loudest_peak: f32,
    /// These are at [`FRAME_RATE`].
    pub frames: Vec<FeatureFrame>,
    /// These are at [`CHROMA_RATE`].
    pub chroma: Vec<Chroma>,
}

impl SongFeatures {
    /// Returns the seconds from the song's first sound to its last, or `None` if it is silent.
    pub fn audible_seconds(&self) -> Option<Range<f64>> {
        /// Anything 50 dB below the song's peak, or 66 dB below full scale, counts as silence.
        const RELATIVE_FLOOR: f32 = 0.003;
        const ABSOLUTE_FLOOR: f32 = 0.0005;
        let floor = ABSOLUTE_FLOOR.max(RELATIVE_FLOOR * self.loudest_peak);
        let first = self.outline.iter().position(|point| point.peak > floor)?;
        let last = self.outline.iter().rposition(|point| point.peak > floor)?;
        Some(first as f64 / OUTLINE_RATE..(last + 1) as f64 / OUTLINE_RATE)
    }

    pub fn frames_in(&self, seconds: Range<f64>) -> &[FeatureFrame] {
        slice_by_time(&self.frames, FRAME_RATE, seconds)
    }

    pub fn outline_in(&self, seconds: Range<f64>) -> &[OutlinePoint] {
        slice_by_time(&self.outline, OUTLINE_RATE, seconds)
    }

    /// Returns the sum of the chroma between two times.
    pub fn chroma_in(&self, seconds: Range<f64>) -> Chroma {
        let mut sum = Chroma::default();
        for chroma in slice_by_time(&self.chroma, CHROMA_RATE, seconds) {
            sum.iter_mut().zip(chroma).for_each(|(total, strength)| *total += strength);
        }
        sum
    }
}

/// Returns the entries between two times, of a list that has `rate` entries a second.
pub fn slice_by_time<T>(entries: &[T], rate: f64, seconds: Range<f64>) -> &[T] {
    let index = |seconds: f64| ((seconds * rate).round() as usize).min(entries.len());
    let start = index(seconds.start);
    &entries[start..index(seconds.end).max(start)]
}

pub struct FeatureExtractor {
    /// How many samples at [`SAMPLE_RATE`] one frame of the song lasts.
    samples_per_frame: f64,
    /// The sample that is being gathered, and the fraction of it that has been.
    partial_sample: f64,
    partial_fraction: f64,
    /// The samples that are still needed. The next moment to be measured is half a chroma window
    /// in.
    samples: Vec<f32>,
    frame_spectrum: Spectrum,
    chroma_spectrum: Spectrum,
    /// The bins of each band of the flux, and the frequency at which it starts.
    bands: Vec<(Range<usize>, f32)>,
    /// Each band's level in the latest frames, oldest first.
    earlier_levels: [Vec<f32>; FLUX_LAG],
    features: SongFeatures,
}

impl FeatureExtractor {
    pub fn new(sample_rate: u32) -> Self {
        let frame_spectrum = Spectrum::new(FRAME_WINDOW, SAMPLE_RATE as f32);
        let mut bands = Vec::new();
        let mut bin = frame_spectrum.bin_at(FLUX_HERTZ.start);
        while bin < frame_spectrum.bin_at(FLUX_HERTZ.end) {
            let end = (bin as f32 * BAND_RATIO).ceil() as usize;
            bands.push((bin..end.min(FRAME_WINDOW / 2), frame_spectrum.hertz_of(bin)));
            bin = end;
        }
        Self {
            samples_per_frame: SAMPLE_RATE / f64::from(sample_rate),
            partial_sample: 0.0,
            partial_fraction: 0.0,
            samples: vec![0.0; CHROMA_WINDOW / 2],
            frame_spectrum,
            chroma_spectrum: Spectrum::new(CHROMA_WINDOW, SAMPLE_RATE as f32),
            earlier_levels: std::array::from_fn(|_| vec![0.0; bands.len()]),
            bands,
            features: SongFeatures::default(),
        }
    }

    /// Takes the song's next frames.
    pub fn push(&mut self, frames: &[StereoFrame]) {
        // Each new sample is the mean of the stretch of the song that it covers.
        for [left, right] in frames {
            let mono = f64::from(left + right) / 2.0;
            let mut remaining = self.samples_per_frame;
            while self.partial_fraction + remaining >= 1.0 {
                let taken = 1.0 - self.partial_fraction;
                self.samples.push((self.partial_sample + mono * taken) as f32);
                self.partial_sample = 0.0;
                self.partial_fraction = 0.0;
                remaining -= taken;
            }
            self.partial_sample += mono * remaining;
            self.partial_fraction += remaining;
        }
        self.measure_whole_windows();
    }

    pub fn finish(mut self) -> SongFeatures {
        self.samples.resize(self.samples.len() + CHROMA_WINDOW / 2, 0.0);
        self.measure_whole_windows();
        let peaks = self.features.outline.iter().map(|point| point.peak);
        self.features.loudest_peak = peaks.fold(f32::MIN_POSITIVE, f32::max);
        self.features.outline.shrink_to_fit();
        self.features.frames.shrink_to_fit();
        self.features
    }

    fn measure_whole_windows(&mut self) {
        let mut samples = std::mem::take(&mut self.samples);
        let mut start = 0;
        while let Some(window) = samples.get(start..start + CHROMA_WINDOW) {
            let middle = CHROMA_WINDOW / 2;
            if self.features.frames.len().is_multiple_of(CHROMA_HOP / FRAME_HOP) {
                self.measure_chroma(window);
            }
            self.measure_frame(&window[middle - FRAME_WINDOW / 2..][..FRAME_WINDOW]);
            for offset in (middle..middle + FRAME_HOP).step_by(OUTLINE_HOP) {
                self.features.outline.push(outline_of(&window[offset - 1..][..=OUTLINE_HOP]));
            }
            start += FRAME_HOP;
        }
        samples.drain(..start);
        self.samples = samples;
    }

    fn measure_frame(&mut self, window: &[f32]) {
        let powers = self.frame_spectrum.powers(window);
        let mut frame = FeatureFrame::default();
        let earlier_levels = &mut self.earlier_levels[0];
        for ((bins, hertz), earlier) in self.bands.iter().zip(earlier_levels) {
            let power: f32 = powers[bins.clone()].iter().sum();
            let level = power.sqrt();
            if level > *earlier {
                frame.flux += libm::logf((level + FLUX_FLOOR) / (*earlier + FLUX_FLOOR));
                if *hertz < MID_MAX_HERTZ {
                    frame.accent += level.sqrt() - earlier.sqrt();
                }
                if *hertz < KICK_MAX_HERTZ {
                    frame.kick += level - *earlier;
                }
            }
            *earlier = level;
            match *hertz {
                ..BASS_MAX_HERTZ => frame.bass += power,
                BASS_MAX_HERTZ..MID_MAX_HERTZ => frame.mid += power,
                _ => frame.treble += power,
            }
        }
        self.earlier_levels.rotate_left(1);
        let [bass, mid, treble] = [frame.bass, frame.mid, frame.treble].map(f32::sqrt);
        self.features.frames.push(FeatureFrame { bass, mid, treble, ..frame });
    }

    /// Only the peaks of the spectrum count, because drums fill the bins between them.
    fn measure_chroma(&mut self, window: &[f32]) {
        const HERTZ_OF_C: f32 = 16.3516;
        let spectrum = &mut self.chroma_spectrum;
        let bins = spectrum.bin_at(CHROMA_HERTZ.start)..spectrum.bin_at(CHROMA_HERTZ.end);
        let hertz_per_bin = spectrum.hertz_of(1);
        let powers = spectrum.powers(window);
        let mut chroma = Chroma::default();
        for bin in bins {
            let [below, here, above] = [bin - 1, bin, bin + 1].map(|bin| powers[bin].sqrt());
            if here > below && here > above {
                // A parabola through the three bins places the peak between them.
                let shift = 0.5 * (below - above) / (below - 2.0 * here + above);
                let octaves = libm::log2f((bin as f32 + shift) * hertz_per_bin / HERTZ_OF_C);
                chroma[(12.0 * octaves).round() as usize % 12] += here;
            }
        }
        self.features.chroma.push(chroma);
    }
}

/// The first of `samples` belongs to the point before, and is only there to be stepped from.
fn outline_of(samples: &[f32]) -> OutlinePoint {
    let mut point = OutlinePoint::default();
    let mut previous = samples[0];
    for &sample in &samples[1..] {
        point.peak = point.peak.max(sample.abs());
        point.roughness += (sample - previous).abs() / OUTLINE_HOP as f32;
        previous = sample;
    }
    point
}
