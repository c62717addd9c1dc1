//! Defines the sound effects, and renders them when the mixer starts.
//!
//! Each is the sum of a few [`SoundLayer`]s. They are rendered in the key of A, and transposed to
//! the music's key when they are played.

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

use super::SAMPLE_RATE;
use super::sound_layer::{Envelope, SoundLayer, Tone};

/// Declares [`Sound`] and [`LAYERS`] from one table, so that their orders always agree.
macro_rules! sound_table {
    ($($(#[$doc:meta])* $name:ident {$(
        $tone:ident $envelope:ident $glide:expr, $seconds:expr, $noise:expr,
        [$start_cutoff:expr, $end_cutoff:expr], $gain:expr, $notes:expr;
    )+})*) => {
        /// A sound effect.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Sound { $($(#[$doc])* $name,)* }

        /// The layers of each sound effect, indexed by [`Sound`].
        const LAYERS: &[&[SoundLayer]] = &[$(&[$(
            SoundLayer {
                tone: Tone::$tone,
                envelope: Envelope::$envelope,
                notes: &$notes,
                glide: $glide,
                seconds: $seconds,
                noise_mix: $noise,
                cutoff: [$start_cutoff as f32, $end_cutoff as f32],
                gain: $gain,
            },
        )+],)*];
    };
}

// Every tuneful sound must fit whatever music is playing. So one that is pitched to the chord uses
// only octaves of a single note, and one that is pitched to the key uses only the tonic and fifth.
sound_table! {
    //  tone   shape glide  secs  noise cutoff         gain  notes
    Fire {
        Saws   Fade  -19.0, 0.09, 0.1,  [6000, 900],   0.07, [24];
    }
    /// Each level of the gun adds a lower voice to its shot.
    FireTwin {
        Saws   Fade  -19.0, 0.09, 0.1,  [6000, 900],   0.07, [24];
        Square Fade  -19.0, 0.09, 0.0,  [3000, 700],   0.06, [12];
    }
    FireSpread {
        Saws   Fade  -19.0, 0.1,  0.3,  [8000, 1200],  0.08, [24];
        Square Fade  -19.0, 0.1,  0.0,  [3000, 700],   0.06, [12];
        Saws   Fade  -19.0, 0.1,  0.0,  [3000, 600],   0.07, [7];
    }
    FirePiercing {
        Saws   Fade  -19.0, 0.12, 0.3,  [9000, 1500],  0.08, [31];
        Square Fade  -19.0, 0.1,  0.0,  [3000, 700],   0.06, [12];
        Saws   Fade  -19.0, 0.1,  0.0,  [3000, 600],   0.07, [7];
        Sine   Fade  -14.0, 0.1,  0.0,  [900, 900],    0.09, [-5];
    }
    Swap {
        Saws   Fade  12.0,  0.16, 0.25, [900, 7000],   0.3,  [7];
    }
    /// A kick, a power chord and a crash together.
    PerfectSwap {
        Sine   Fade  -19.0, 0.3,  0.0,  [900, 900],    0.5,  [-10];
        Saws   Fade  0.0,   0.5,  0.0,  [7000, 700],   0.3,  [0];
        Saws   Fade  0.0,   0.5,  0.0,  [7000, 700],   0.24, [7];
        Bell   Fade  0.0,   0.55, 0.6,  [12000, 5000], 0.17, [36];
    }
    Roll {
        Saws   Fade  7.0,   0.35, 0.9,  [500, 4000],   0.35, [-12];
    }
    Volley {
        Saws   Fade  5.0,   0.45, 0.4,  [1500, 6000],  0.3,  [0, 7, 12, 19];
    }
    /// One note of the run that a volley's missiles play.
    VolleyLanding {
        Bell   Fade  0.0,   0.2,  0.0,  [9000, 4000],  0.3,  [24];
        Square Fade  0.0,   0.12, 0.15, [7000, 1500],  0.26, [12];
    }
    PassThrough {
        Saws   Fade  0.0,   0.3,  0.05, [5000, 1200],  0.18, [12];
    }
    EnemyHit {
        Saws   Fade  -3.0,  0.05, 0.5,  [5000, 2000],  0.14, [12];
    }
    ShotBlocked {
        Saws   Fade  0.0,   0.05, 0.15, [9000, 5000],  0.07, [36];
    }
    Deflect {
        Saws   Fade  14.0,  0.14, 0.2,  [4000, 10000], 0.22, [24];
    }
    Kill {
        Saws   Fade  0.0,   0.45, 0.45, [7000, 200],   0.38, [0];
    }
    ShipHit {
        Saws   Fade  -14.0, 0.6,  0.6,  [3500, 100],   0.9,  [-11];
    }
    Pickup {
        Saws   Fade  0.0,   0.2,  0.0,  [4000, 6000],  0.2,  [12, 24];
    }
    Repair {
        Saws   Fade  0.0,   0.5,  0.0,  [1500, 7000],  0.3,  [-12, 0, 12, 24];
    }
    GunUp {
        Square Pluck 0.0,   0.42, 0.0,  [2500, 8000],  0.34, [0, 7, 12, 19, 24, 31];
        Saws   Swell 12.0,  0.42, 0.2,  [500, 3500],   0.16, [-12];
    }
    /// It outlasts the hit that causes it, so that it can be heard.
    GunDown {
        Square Pluck -1.0,  0.8,  0.0,  [6000, 1500],  0.3,  [31, 24, 19, 12, 7];
    }
    Bonus {
        Saws   Fade  0.0,   0.24, 0.0,  [6000, 3000],  0.13, [24, 12, 24];
    }
    /// Three bells for the three kills, over a chord that rings on.
    Link {
        Bell   Pluck 0.0,   0.24, 0.0,  [9000, 9000],  0.26, [19, 24, 31];
        Bell   Fade  0.0,   0.75, 0.0,  [6000, 3000],  0.12, [24];
        Bell   Fade  0.0,   0.75, 0.0,  [6000, 3000],  0.1,  [19];
    }
    /// Two dull notes that sag out of tune.
    LinkBroken {
        Square Pluck -2.0,  0.3,  0.12, [2200, 700],   0.42, [7, 0];
    }
    /// A counter that rattles upwards.
    TimeBonus {
        Bell   Pluck 0.0,   0.7,  0.0,  [9000, 11000], 0.2,  [24, 31, 24, 31, 36, 31, 36, 43];
    }
    /// A chime, over the slide of a heavy door.
    Flag {
        Bell   Pluck 0.0,   0.7,  0.0,  [5000, 5000],  0.3,  [7, 12];
        Saws   Swell 0.0,   0.55, 0.6,  [250, 1500],   0.3,  [-24];
    }
    AimWarning {
        Saws   Fade  5.0,   0.4,  0.0,  [2200, 4500],  0.34, [19];
    }
    EnemyFire {
        Saws   Fade  -12.0, 0.18, 0.25, [3000, 500],   0.24, [5];
    }
    /// An engine that comes up from behind.
    Approach {
        Saws   Swell 5.0,   0.6,  0.55, [500, 3800],   0.5,  [-17];
    }
    Ram {
        Square Fade  -24.0, 0.55, 0.25, [5500, 700],   0.42, [19];
        Saws   Fade  0.0,   0.5,  0.3,  [1500, 400],   0.32, [-17];
    }
    BeamGuide {
        Sine   Pluck 0.0,   0.54, 0.0,  [8000, 8000],  0.2,  [31, 31, 31, 31, 31, 31];
        Sine   Swell 12.0,  0.54, 0.0,  [8000, 8000],  0.2,  [12];
    }
    BeamLit {
        Saws   Fade  0.0,   0.9,  0.1,  [9000, 1400],  0.42, [-12];
        Square Fade  0.0,   0.9,  0.0,  [5000, 1400],  0.2,  [-5];
        Sine   Fade  0.0,   0.9,  0.0,  [9000, 9000],  0.05, [36];
    }
    /// A thump, and the clang of the lattice.
    WallThrown {
        Sine   Fade  -12.0, 0.25, 0.0,  [900, 900],    0.4,  [-12];
        Bell   Fade  0.0,   0.55, 0.15, [4500, 900],   0.3,  [-5];
    }
    BossAlarm {
        Saws   Fade  0.5,   1.2,  0.05, [2000, 3000],  0.45, [7, 12, 7, 12];
    }
    BossSiren {
        Saws   Fade  7.0,   0.9,  0.0,  [2200, 3500],  0.42, [0];
        Square Fade  7.0,   0.9,  0.0,  [1200, 1800],  0.24, [-12];
    }
    /// The rush of a boss's shards, until its body is whole.
    BossGather {
        Saws   Swell 19.0,  2.15, 0.8,  [200, 5000],   0.45, [-24];
    }
    /// A boss's body closes, or takes its last hit.
    BossImpact {
        Sine   Fade  -17.0, 0.7,  0.0,  [900, 900],    0.5,  [-12];
        Saws   Fade  0.0,   1.1,  0.45, [6000, 150],   0.5,  [-12];
    }
    /// The pressure that builds until a boss bursts.
    BossRumble {
        Saws   Swell 24.0,  2.82, 0.7,  [180, 4500],   0.55, [-24];
    }
    BossBurst {
        Sine   Fade  -19.0, 1.2,  0.0,  [900, 900],    0.42, [-12];
        Saws   Fade  0.0,   1.7,  0.65, [9000, 120],   0.53, [-24];
        Bell   Fade  0.0,   1.7,  0.3,  [9000, 2500],  0.08, [19];
    }
    Checkpoint {
        Saws   Fade  0.0,   0.5,  0.0,  [2000, 6000],  0.26, [7, 12, 19];
    }
    Fanfare {
        Saws   Fade  0.0,   0.9,  0.0,  [2000, 7000],  0.35, [0, 7, 12, 7, 19, 24];
    }
    Defeat {
        Saws   Fade  -2.0,  1.5,  0.35, [3000, 150],   0.6,  [7, 0, -5, -12];
    }
    Menu {
        Saws   Fade  0.0,   0.06, 0.0,  [3500, 1500],  0.18, [19];
    }
}

/// Renders every sound effect. The result is indexed by [`Sound`].
pub fn render_all() -> Vec<StaticSoundData> {
    let to_sound_data = |samples: Vec<f32>| StaticSoundData {
        sample_rate: SAMPLE_RATE,
        frames: samples.into_iter().map(Frame::from_mono).collect(),
        settings: Default::default(),
        slice: None,
    };
    LAYERS.iter().copied().map(render).map(to_sound_data).collect()
}

/// Returns the sum of `layers`, as mono samples.
fn render(layers: &[SoundLayer]) -> Vec<f32> {
    let mut sum = Vec::new();
    for samples in layers.iter().map(SoundLayer::render) {
        sum.resize(samples.len().max(sum.len()), 0.0);
        sum.iter_mut().zip(samples).for_each(|(total, sample)| *total += sample);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::{LAYERS, Sound, render};

    #[test]
    fn every_sound_is_audible_and_unclipped_and_starts_and_ends_in_silence() {
        for (index, samples) in LAYERS.iter().copied().map(render).enumerate() {
            let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
            assert!((0.03..1.0).contains(&peak), "sound {index} peaks at {peak}");
            let level_at_ends = samples[0].abs() + samples[samples.len() - 1].abs();
            assert!(level_at_ends < 0.001, "sound {index} clicks");
        }
    }

    #[test]
    fn each_level_of_the_gun_sounds_fuller_than_the_last() {
        let shots = [Sound::Fire, Sound::FireTwin, Sound::FireSpread, Sound::FirePiercing];
        let energies: [f32; 4] = shots
            .map(|shot| render(LAYERS[shot as usize]).iter().map(|sample| sample * sample).sum());
        assert!(energies.windows(2).all(|pair| pair[1] > 1.2 * pair[0]), "{energies:?}");
    }
}
