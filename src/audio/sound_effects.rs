//! The sound effects, each a filtered saw wave and some noise. Those with a pitch are made in A.

use fundsp::prelude32::{AudioUnit, lowpass, noise, poly_saw};
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

use super::SAMPLE_RATE;

struct Recipe {
    /// In semitones from the A below middle C, played one after another.
    notes: &'static [f32],
    /// Semitones that each note glides by.
    glide: f32,
    seconds: f32,
    noise: f32,
    /// The filter's cutoff at the start and at the end, in hertz.
    filter: [f32; 2],
    gain: f32,
}

macro_rules! sounds {
    ($($name:ident: $notes:expr, $glide:expr, $seconds:expr, $noise:expr, $filter:expr, $gain:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sound { $($name,)* }

        /// In the order of [`Sound`].
        const RECIPES: &[Recipe] = &[$(
            Recipe { notes: &$notes, glide: $glide, seconds: $seconds, noise: $noise, filter: $filter, gain: $gain },
        )*];
    };
}

// A sound that follows the chord has only octaves of one note, and one that follows the key only
// its tonic and fifth, so each fits whatever is playing.
sounds! {
    // notes, glide, seconds, noise, filter, gain
    Fire: [24.0], -19.0, 0.09, 0.1, [6000.0, 900.0], 0.07;
    Swap: [7.0], 12.0, 0.16, 0.25, [900.0, 7000.0], 0.3;
    Roll: [-12.0], 7.0, 0.35, 0.9, [500.0, 4000.0], 0.35;
    Volley: [0.0, 7.0, 12.0, 19.0], 5.0, 0.45, 0.4, [1500.0, 6000.0], 0.3;
    Phase: [12.0], 0.0, 0.3, 0.05, [5000.0, 1200.0], 0.18;
    Damage: [12.0], -3.0, 0.05, 0.5, [5000.0, 2000.0], 0.14;
    Clink: [36.0], 0.0, 0.05, 0.15, [9000.0, 5000.0], 0.07;
    Deflect: [24.0], 14.0, 0.14, 0.2, [4000.0, 10000.0], 0.22;
    Kill: [0.0], 0.0, 0.45, 0.45, [7000.0, 200.0], 0.38;
    Hit: [-11.0], -14.0, 0.6, 0.6, [3500.0, 100.0], 0.9;
    Pickup: [12.0, 24.0], 0.0, 0.2, 0.0, [4000.0, 6000.0], 0.2;
    Repair: [-12.0, 0.0, 12.0, 24.0], 0.0, 0.5, 0.0, [1500.0, 7000.0], 0.3;
    Bonus: [24.0, 12.0, 24.0], 0.0, 0.24, 0.0, [6000.0, 3000.0], 0.13;
    Warning: [19.0], 5.0, 0.4, 0.0, [2200.0, 4500.0], 0.34;
    EnemyFire: [5.0], -12.0, 0.18, 0.25, [3000.0, 500.0], 0.24;
    Alarm: [7.0, 12.0, 7.0, 12.0], 0.5, 1.2, 0.05, [2000.0, 3000.0], 0.45;
    Checkpoint: [7.0, 12.0, 19.0], 0.0, 0.5, 0.0, [2000.0, 6000.0], 0.26;
    Fanfare: [0.0, 7.0, 12.0, 7.0, 19.0, 24.0], 0.0, 0.9, 0.0, [2000.0, 7000.0], 0.35;
    Defeat: [7.0, 0.0, -5.0, -12.0], -2.0, 1.5, 0.35, [3000.0, 150.0], 0.6;
    Menu: [19.0], 0.0, 0.06, 0.0, [3500.0, 1500.0], 0.18;
}

/// Each [`Sound`], in order.
pub fn all() -> Vec<StaticSoundData> {
    let data = |samples: Vec<f32>| {
        let frames = samples.into_iter().map(Frame::from_mono).collect();
        StaticSoundData {
            sample_rate: SAMPLE_RATE,
            frames,
            settings: Default::default(),
            slice: None,
        }
    };
    RECIPES.iter().map(render).map(data).collect()
}

fn render(recipe: &Recipe) -> Vec<f32> {
    // Two saws a little apart, and noise; then the inputs for the filter's cutoff and resonance.
    let mut tone = poly_saw() + poly_saw();
    let (mut hiss, mut filter) = (noise(), lowpass());
    for unit in [&mut tone as &mut dyn AudioUnit, &mut filter] {
        unit.set_sample_rate(f64::from(SAMPLE_RATE));
    }
    let length = (recipe.seconds * SAMPLE_RATE as f32) as usize;
    let sample = |index: usize| {
        let share = index as f32 / length as f32;
        let step = share * recipe.notes.len() as f32;
        let pitch =
            220.0 * ((recipe.notes[step as usize] + recipe.glide * step.fract()) / 12.0).exp2();
        let source =
            tone.tick(&[pitch * 0.996, pitch * 1.004].into())[0] * 0.5 * (1.0 - recipe.noise)
                + hiss.get_mono() * recipe.noise;
        let cutoff = recipe.filter[0] * (recipe.filter[1] / recipe.filter[0]).powf(share);
        let attack = (index as f32 / 100.0).min(1.0);
        filter.tick(&[source, cutoff, 1.4].into())[0]
            * attack
            * (1.0 - share).powf(1.5)
            * recipe.gain
    };
    (0..length).map(sample).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_sound_is_audible_unclipped_and_starts_and_ends_at_rest() {
        for (index, samples) in super::RECIPES.iter().map(super::render).enumerate() {
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.03..1.0).contains(&peak), "sound {index} peaks at {peak}");
            assert!(
                samples[0].abs() + samples[samples.len() - 1].abs() < 0.001,
                "sound {index} clicks"
            );
        }
    }
}
