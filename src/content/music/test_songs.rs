//! Synthesises small songs whose beats, bars, key and sections are known, for the tests.

use std::f32::consts::TAU;
use std::io::Cursor;
use std::sync::Arc;

use super::{Recording, SongInMemory, SongSource};
use crate::content::TempoMap;

pub const SAMPLE_RATE: u32 = 11_025;
/// The chords of the bars in turn, as MIDI notes: D minor, B flat, D minor and A.
const CHORDS: [[i32; 3]; 4] = [[62, 65, 69], [58, 62, 65], [62, 65, 69], [57, 61, 64]];

/// A song with chords throughout, whose loud bars also have drums and a bass.
pub struct TestSong {
    pub tempo: TempoMap,
    pub lead_in_seconds: f64,
    pub beats_per_bar: usize,
    /// A letter for each four bars: `L` for loud and `q` for quiet.
    pub form: &'static str,
}

impl TestSong {
    pub fn new(bpm: f64, form: &'static str) -> Self {
        Self { tempo: TempoMap::steady(bpm), lead_in_seconds: 1.3, beats_per_bar: 4, form }
    }

    pub fn beat_count(&self) -> usize {
        4 * self.beats_per_bar * self.form.len()
    }

    pub fn seconds_at(&self, beat: f64) -> f64 {
        self.lead_in_seconds + self.tempo.seconds_at(beat)
    }

    pub fn samples(&self) -> Vec<f32> {
        let frame_at =
            |beat: f64| (self.seconds_at(beat) * f64::from(SAMPLE_RATE)).round() as usize;
        let mut samples = vec![0.0; frame_at(self.beat_count() as f64)];
        let mut add_note = |beats: [f64; 2], hertz: f32, amplitude: f32, decay: f32| {
            for (frame, sample) in
                samples[frame_at(beats[0])..frame_at(beats[1])].iter_mut().enumerate()
            {
                let age = frame as f32 / SAMPLE_RATE as f32;
                *sample += amplitude * (-decay * age).exp() * (TAU * hertz * age).sin();
            }
        };
        let hertz_of = |note: i32| 440.0 * ((note - 69) as f32 / 12.0).exp2();

        for index in 0..self.beat_count() {
            let (beat, bar) = (index as f64, index / self.beats_per_bar);
            let chord = CHORDS[bar % CHORDS.len()];
            for note in chord {
                add_note([beat, beat + 1.0], hertz_of(note), 0.03, 5.0);
            }
            if self.form.as_bytes()[bar / 4] == b'L' {
                add_note([beat, beat + 0.5], 60.0, 0.5, 18.0);
                add_note([beat, beat + 1.0], hertz_of(chord[0] - 12), 0.12, 4.0);
                add_note([beat + 0.5, beat + 0.75], 4700.0, 0.1, 50.0);
            }
        }
        samples
    }

    pub fn source(&self) -> Arc<dyn SongSource> {
        wav_source(&self.samples())
    }

    pub fn recording(&self) -> Recording {
        Recording::read(self.source()).unwrap()
    }
}

pub fn wav_source(samples: &[f32]) -> Arc<dyn SongSource> {
    Arc::new(SongInMemory::new(wav_bytes(samples, 1, SAMPLE_RATE)))
}

/// Returns a WAV file of floats. `samples` are interleaved.
pub fn wav_bytes(samples: &[f32], channels: u16, sample_rate: u32) -> Vec<u8> {
    let sample_format = hound::SampleFormat::Float;
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample: 32, sample_format };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    samples.iter().for_each(|sample| writer.write_sample(*sample).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// Returns hiss, which has no beat.
pub fn noise(seconds: u32) -> Vec<f32> {
    use rand::{RngExt, SeedableRng};
    let mut rng = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(1);
    (0..seconds * SAMPLE_RATE).map(|_| rng.random_range(-0.3..0.3)).collect()
}
