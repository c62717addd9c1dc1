//! Defines the sound effects, and renders them when the mixer starts.
//!
//! Each is a mix of two saw waves and noise, through a low-pass filter. They are rendered in the
//! key of A, and transposed to the music's key when they are played.

use fundsp::prelude32::{AudioUnit, lowpass, noise, poly_saw};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

use super::SAMPLE_RATE;

/// The frequency of the A below middle C, from which a patch's notes are counted.
const BASE_HERTZ: f32 = 220.0;
/// The two saws are tuned slightly below and above the note, which thickens the sound.
const DETUNE_RATIOS: [f32; 2] = [0.996, 1.004];
const FILTER_Q: f32 = 1.4;
/// A sound fades in over this many samples, so that it does not start with a click.
const ATTACK_SAMPLES: f32 = 100.0;
/// The exponent of the curve on which a sound fades out. A value of 1 would be a straight line.
const DECAY_EXPONENT: f32 = 1.5;

/// The settings that make one sound effect.
struct SoundPatch {
    /// Pitches in semitones above [`BASE_HERTZ`]. They play in turn, each for the same time.
    notes: &'static [f32],
    /// How many semitones each note slides by while it plays.
    glide: f32,
    /// The length of the whole sound.
    seconds: f32,
    /// The balance of the mix, from 0 for only the saws to 1 for only noise.
    noise_mix: f32,
    /// The filter's cutoff at the start and at the end, in hertz.
    cutoff: [f32; 2],
    gain: f32,
}

/// Declares [`Sound`] and [`PATCHES`] from one table, so that their orders always agree.
macro_rules! sound_table {
    ($(
        $name:ident: $notes:expr, $glide:expr, $seconds:expr, $noise:expr, $cutoff:expr, $gain:expr;
    )*) => {
        /// A sound effect.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sound { $($name,)* }

        /// The patch for each sound effect, indexed by [`Sound`].
        const PATCHES: &[SoundPatch] = &[$(
            SoundPatch {
                notes: &$notes,
                glide: $glide,
                seconds: $seconds,
                noise_mix: $noise,
                cutoff: $cutoff,
                gain: $gain,
            },
        )*];
    };
}

// Every tuneful sound must fit whatever music is playing. So one that is pitched to the chord uses
// only octaves of a single note, and one that is pitched to the key uses only the tonic and fifth.
sound_table! {
    //           notes                               glide  seconds noise cutoff             gain
    Fire:        [24.0],                             -19.0, 0.09,   0.1,  [6000.0, 900.0],   0.07;
    Swap:        [7.0],                              12.0,  0.16,   0.25, [900.0, 7000.0],   0.3;
    Roll:        [-12.0],                            7.0,   0.35,   0.9,  [500.0, 4000.0],   0.35;
    Volley:      [0.0, 7.0, 12.0, 19.0],             5.0,   0.45,   0.4,  [1500.0, 6000.0],  0.3;
    PassThrough: [12.0],                             0.0,   0.3,    0.05, [5000.0, 1200.0],  0.18;
    EnemyHit:    [12.0],                             -3.0,  0.05,   0.5,  [5000.0, 2000.0],  0.14;
    ShotBlocked: [36.0],                             0.0,   0.05,   0.15, [9000.0, 5000.0],  0.07;
    Deflect:     [24.0],                             14.0,  0.14,   0.2,  [4000.0, 10000.0], 0.22;
    Kill:        [0.0],                              0.0,   0.45,   0.45, [7000.0, 200.0],   0.38;
    ShipHit:     [-11.0],                            -14.0, 0.6,    0.6,  [3500.0, 100.0],   0.9;
    Pickup:      [12.0, 24.0],                       0.0,   0.2,    0.0,  [4000.0, 6000.0],  0.2;
    Repair:      [-12.0, 0.0, 12.0, 24.0],           0.0,   0.5,    0.0,  [1500.0, 7000.0],  0.3;
    Bonus:       [24.0, 12.0, 24.0],                 0.0,   0.24,   0.0,  [6000.0, 3000.0],  0.13;
    AimWarning:  [19.0],                             5.0,   0.4,    0.0,  [2200.0, 4500.0],  0.34;
    EnemyFire:   [5.0],                              -12.0, 0.18,   0.25, [3000.0, 500.0],   0.24;
    BossAlarm:   [7.0, 12.0, 7.0, 12.0],             0.5,   1.2,    0.05, [2000.0, 3000.0],  0.45;
    Checkpoint:  [7.0, 12.0, 19.0],                  0.0,   0.5,    0.0,  [2000.0, 6000.0],  0.26;
    Fanfare:     [0.0, 7.0, 12.0, 7.0, 19.0, 24.0],  0.0,   0.9,    0.0,  [2000.0, 7000.0],  0.35;
    Defeat:      [7.0, 0.0, -5.0, -12.0],            -2.0,  1.5,    0.35, [3000.0, 150.0],   0.6;
    Menu:        [19.0],                             0.0,   0.06,   0.0,  [3500.0, 1500.0],  0.18;
}

/// Renders every sound effect. The result is indexed by [`Sound`].
pub fn render_all() -> Vec<StaticSoundData> {
    let to_sound_data = |samples: Vec<f32>| StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: samples.into_iter().map(Frame::from_mono).collect(),
        settings: Default::default(),
        slice: None,
    };
    PATCHES.iter().map(render).map(to_sound_data).collect()
}

/// Returns a patch's mono samples.
fn render(patch: &SoundPatch) -> Vec<f32> {
    // In fundsp, `+` sums two nodes' outputs. The result has one frequency input for each saw.
    let mut saws = poly_saw() + poly_saw();
    let mut noise_source = noise();
    let mut filter = lowpass();
    for unit in [&mut saws as &mut dyn AudioUnit, &mut filter] {
        unit.set_sample_rate(f64::from(SAMPLE_RATE));
    }

    let sample_count = (patch.seconds * SAMPLE_RATE as f32) as usize;
    let [start_cutoff, end_cutoff] = patch.cutoff;
    let render_sample = |index: usize| {
        let progress = index as f32 / sample_count as f32;
        let note_position = progress * patch.notes.len() as f32;
        let semitones = patch.notes[note_position as usize] + patch.glide * note_position.fract();
        let hertz = BASE_HERTZ * (semitones / 12.0).exp2();

        let tone = saws.tick(&DETUNE_RATIOS.map(|ratio| hertz * ratio).into())[0] * 0.5;
        let mixed = tone * (1.0 - patch.noise_mix) + noise_source.get_mono() * patch.noise_mix;
        let cutoff = start_cutoff * (end_cutoff / start_cutoff).powf(progress);
        let filtered = filter.tick(&[mixed, cutoff, FILTER_Q].into())[0];

        let attack = (index as f32 / ATTACK_SAMPLES).min(1.0);
        let decay = (1.0 - progress).powf(DECAY_EXPONENT);
        filtered * attack * decay * patch.gain
    };
    (0..sample_count).map(render_sample).collect()
}

#[cfg(test)]
mod tests {
    use super::{PATCHES, render};

    #[test]
    fn every_sound_is_audible_and_unclipped_and_starts_and_ends_in_silence() {
        for (index, samples) in PATCHES.iter().map(render).enumerate() {
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.03..1.0).contains(&peak), "sound {index} peaks at {peak}");
            let level_at_ends = samples[0].abs() + samples[samples.len() - 1].abs();
            assert!(level_at_ends < 0.001, "sound {index} clicks");
        }
    }
}
