//! One hit of a drum: a sine that falls in pitch, a burst of noise, and a room that a gate cuts off.

use fundsp::prelude32::{
    An, AudioNode, FixedSvf, HighpassMode, LowpassMode, Noise, Sine, highpass_hz, lowpass_hz, noise,
};
use kira::Frame;

use super::synth::at_rate;
use crate::content::music::format::{Drum, DrumSound};

const SILENT: f32 = 0.001;
const GATE_CLOSING_SECONDS: f32 = 0.008;
/// A clap is several hands, this far apart.
const HANDS_APART_SECONDS: f32 = 0.011;

/// Each pair with a level has the time constant in which it falls, in seconds.
struct Recipe {
    /// The pitch at the start and at rest, in hertz, and the time constant of the fall.
    pitch: [f32; 3],
    body: [f32; 2],
    noise: [f32; 2],
    /// The noise's band, in hertz.
    band: [f32; 2],
    /// The room's level, and the seconds until its gate closes.
    room: [f32; 2],
    hands: u32,
}

fn recipe(sound: DrumSound) -> Recipe {
    let none = Recipe {
        pitch: [1.0; 3],
        body: [0.0, 1.0],
        noise: [0.0, 1.0],
        band: [1.0; 2],
        room: [0.0; 2],
        hands: 1,
    };
    match sound {
        DrumSound::Kick => Recipe {
            pitch: [210.0, 49.0, 0.02],
            body: [0.36, 0.09],
            noise: [0.2, 0.005],
            band: [1200.0, 7000.0],
            ..none
        },
        DrumSound::Snare => Recipe {
            pitch: [300.0, 180.0, 0.012],
            body: [0.17, 0.055],
            noise: [0.26, 0.05],
            band: [260.0, 7500.0],
            room: [0.18, 0.24],
            ..none
        },
        DrumSound::Clap => Recipe {
            noise: [0.42, 0.008],
            band: [900.0, 4200.0],
            room: [0.13, 0.13],
            hands: 3,
            ..none
        },
        DrumSound::Tom => Recipe {
            pitch: [210.0, 105.0, 0.07],
            body: [0.24, 0.12],
            noise: [0.22, 0.02],
            band: [200.0, 3000.0],
            room: [0.08, 0.2],
            ..none
        },
        DrumSound::Hat => Recipe { noise: [0.2, 0.018], band: [7500.0, 15000.0], ..none },
        DrumSound::Crash => Recipe { noise: [0.13, 0.5], band: [3800.0, 13000.0], ..none },
    }
}

/// A level that falls by the same ratio in each frame.
struct Fading {
    level: f32,
    ratio: f32,
}

impl Fading {
    fn new(level: f32, time_constant: f32, dt: f32) -> Self {
        Self { level, ratio: (-dt / time_constant).exp() }
    }

    fn next(&mut self) -> f32 {
        self.level = if self.level > SILENT / 10.0 { self.level * self.ratio } else { 0.0 };
        self.level
    }
}

struct Hiss {
    noise: An<Noise>,
    high: FixedSvf<f32, HighpassMode<f32>>,
    low: FixedSvf<f32, LowpassMode<f32>>,
}

impl Hiss {
    fn next(&mut self) -> f32 {
        self.low.tick(&self.high.tick(&[self.noise.get_mono()].into()))[0]
    }
}

pub struct DrumVoice {
    sine: Sine<f32>,
    rest_pitch: f32,
    bend: Fading,
    body: Fading,
    noise: Fading,
    room: Fading,
    /// Left and right.
    hiss: [Hiss; 2],
    /// Frames until the gate closes.
    gate: u32,
    /// The level of each hand, and how many are still to come.
    hands: (f32, u32),
    frame: u32,
    dt: f32,
}

impl DrumVoice {
    pub fn new(drum: &Drum, strength: f32, seed: u64, dt: f32) -> Self {
        let (Recipe { pitch, body, noise: burst, band, room, hands }, rate) =
            (recipe(drum.sound), f64::from(dt.recip()));
        let tune = (drum.tune / 12.0).exp2();
        let [lowest, highest] = band.map(|hertz| (hertz * tune).min(0.45 / dt));
        let fading =
            |[level, seconds]: [f32; 2]| Fading::new(level * strength, seconds * drum.ring, dt);
        Self {
            sine: at_rate(Sine::with_phase(0.0), rate),
            rest_pitch: pitch[1] * tune,
            bend: Fading::new((pitch[0] - pitch[1]) * tune, pitch[2], dt),
            body: fading(body),
            noise: fading(burst),
            room: fading([room[0], 2.0 * room[1]]),
            hiss: [0, 1].map(|side| Hiss {
                noise: noise().seed(seed * 2 + side),
                high: at_rate(highpass_hz(lowest, 0.7).0, rate),
                low: at_rate(lowpass_hz(highest, 0.7).0, rate),
            }),
            gate: (room[1] * drum.ring / dt) as u32,
            hands: (burst[0] * strength, hands - 1),
            frame: 0,
            dt,
        }
    }

    /// Adds itself to `out`, and says whether there is more.
    pub fn play(&mut self, out: &mut [Frame]) -> bool {
        let hands_apart = (HANDS_APART_SECONDS / self.dt) as u32;
        for frame in out {
            self.frame += 1;
            if self.frame == self.gate {
                self.room = Fading::new(self.room.level, GATE_CLOSING_SECONDS, self.dt);
            }
            if self.hands.1 > 0 && self.frame.is_multiple_of(hands_apart) {
                (self.noise.level, self.hands.1) = (self.hands.0, self.hands.1 - 1);
            }
            if self.body.level > 0.0 {
                let wave = self.sine.tick(&[self.rest_pitch + self.bend.next()].into())[0];
                // Squaring it off a little adds overtones that small speakers can play.
                *frame += Frame::from_mono(wave * (1.25 - 0.25 * wave * wave) * self.body.next());
            }
            let (burst, room) = (self.noise.next(), self.room.next());
            if burst + room > 0.0 {
                let (left, right) = (self.hiss[0].next(), self.hiss[1].next());
                frame.left += (left * 0.9 + right * 0.45) * burst + left * room;
                frame.right += (right * 0.9 + left * 0.45) * burst + right * room;
            }
        }
        self.body.level + self.noise.level + self.room.level > SILENT
    }
}
