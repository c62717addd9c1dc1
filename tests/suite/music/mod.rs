//! Tests of the soundtrack, both as the `music` command renders it and as the running game plays
//! it. This file holds their helpers for measuring sound.

mod mix;
mod own_files;
mod songs;
mod sound_device;

use crate::support::Sandbox;

const SAMPLE_RATE: f64 = 44_100.0;
/// The amplitude of a 16-bit sample at 0 dBFS.
const FULL_SCALE: f64 = 32_768.0;

/// Runs the `music` command, and returns the interleaved stereo samples that it writes.
#[track_caller]
fn render_stereo(sandbox: &Sandbox, arguments: &str) -> Vec<i16> {
    sandbox.run(&format!("music {arguments} --out mix.wav")).assert_status(0);
    let wav = hound::WavReader::open(sandbox.path("mix.wav")).unwrap();
    assert_eq!(wav.spec().channels, 2);
    assert_eq!(f64::from(wav.spec().sample_rate), SAMPLE_RATE);
    wav.into_samples().map(Result::unwrap).collect()
}

#[track_caller]
fn render_mono(sandbox: &Sandbox, arguments: &str) -> Vec<f64> {
    to_mono(&render_stereo(sandbox, arguments))
}

/// Averages the two channels of interleaved stereo, into samples from -1 to 1.
fn to_mono(stereo: &[i16]) -> Vec<f64> {
    stereo
        .chunks_exact(2)
        .map(|frame| (f64::from(frame[0]) + f64::from(frame[1])) / 2.0 / FULL_SCALE)
        .collect()
}

/// Returns the mean level in dBFS, which is 0 at full scale and negative below it.
fn rms_decibels(samples: &[f64]) -> f64 {
    let power = samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64;
    10.0 * power.log10()
}

fn seconds_to_frames(seconds: f64) -> usize {
    (seconds * SAMPLE_RATE).round() as usize
}

/// Returns the time of the first sample that is clearly not silence.
fn onset_seconds(samples: &[f64]) -> f64 {
    const ONSET_AMPLITUDE: f64 = 0.08;
    let frame = samples.iter().position(|sample| sample.abs() > ONSET_AMPLITUDE).expect("a sound");
    frame as f64 / SAMPLE_RATE
}
