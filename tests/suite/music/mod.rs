//! The soundtrack: as `music` renders it, and as the game plays it to a sound server.

mod mix;
mod own_files;
mod speakers;

use crate::support::Sandbox;

const RATE: f64 = 44_100.0;

/// What `music` writes, left and right in turn.
#[track_caller]
fn render(desk: &Sandbox, arguments: &str) -> Vec<i16> {
    desk.run(&format!("music {arguments} --out mix.wav")).assert_status(0);
    let file = hound::WavReader::open(desk.path("mix.wav")).unwrap();
    assert_eq!((file.spec().channels, f64::from(file.spec().sample_rate)), (2, RATE));
    file.into_samples().map(Result::unwrap).collect()
}

fn mono(samples: &[i16]) -> Vec<f64> {
    samples
        .chunks_exact(2)
        .map(|frame| (f64::from(frame[0]) + f64::from(frame[1])) / 65_536.0)
        .collect()
}

/// In decibels below full scale.
fn level(samples: &[f64]) -> f64 {
    10.0 * (samples.iter().map(|sample| sample * sample).sum::<f64>() / samples.len() as f64)
        .log10()
}

fn frames(seconds: f64) -> usize {
    (seconds * RATE).round() as usize
}

/// Seconds until the first sound.
fn onset(samples: &[f64]) -> f64 {
    samples.iter().position(|sample| sample.abs() > 0.08).expect("a sound") as f64 / RATE
}
