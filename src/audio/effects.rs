//! Two audio effects that the mixer needs and kira does not provide.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

/// The largest amplitude that the limiter lets through, which is -1.5 dBFS.
const CEILING: f32 = 0.84;
/// The time constant with which the limiter's gain recovers after a peak.
const RELEASE_SECONDS: f32 = 0.12;
/// An offset that is far too small to hear, but far larger than any denormal number.
const DENORMAL_OFFSET: f32 = 1e-12;

/// A limiter with an instant attack, so that no sample exceeds the ceiling. kira's compressor
/// would let the start of a loud sound through.
#[derive(Default)]
pub struct Limiter {
    /// The recent peak amplitude. It decays towards the ceiling, where the gain is 1.
    peak: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info<'_>) {
        let decay = 1.0 - dt as f32 / RELEASE_SECONDS;
        for frame in frames {
            self.peak =
                (self.peak * decay).max(frame.left.abs()).max(frame.right.abs()).max(CEILING);
            *frame *= CEILING / self.peak;
        }
    }
}

/// Adds a tiny constant to the signal. It goes before a reverb or a delay, whose tail would
/// otherwise decay into denormal numbers, which processors handle very slowly.
pub struct DenormalGuard;

impl Effect for DenormalGuard {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info<'_>) {
        for frame in frames {
            *frame += Frame::from_mono(DENORMAL_OFFSET);
        }
    }
}
