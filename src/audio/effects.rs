//! The two effects that kira lacks.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// -1.5 dBFS.
const CEILING: f32 = 0.84;
const RECOVERY_SECONDS: f32 = 0.12;

/// Lets no sample past the ceiling. kira's compressor lets the start of a loud sound through.
#[derive(Default)]
pub struct Limiter {
    peak: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info<'_>) {
        let kept = 1.0 - dt as f32 / RECOVERY_SECONDS;
        for frame in frames {
            self.peak =
                (self.peak * kept).max(frame.left.abs()).max(frame.right.abs()).max(CEILING);
            *frame *= CEILING / self.peak;
        }
    }
}

/// Goes before a reverb, whose tail would otherwise die away into subnormal numbers, which are very slow.
pub struct DenormalGuard;

impl Effect for DenormalGuard {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info<'_>) {
        frames.iter_mut().for_each(|frame| *frame += Frame::from_mono(1e-12));
    }
}
