//! Turns noisy frame times into one measurement about every half second.

/// A new timer ignores this many frames, which pay for making render targets and compiling shaders.
const WARM_UP_FRAMES: u32 = 2;
/// A measurement covers at least this many frames and at least this long.
const MIN_FRAMES: usize = 6;
const MIN_SECONDS: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Measurement {
    /// The mean time of a frame. A median would hide a dropped refresh in every third frame.
    pub frame_seconds: f64,
    /// The time that the measured frames took in all.
    pub duration: f64,
}

#[derive(Default)]
pub struct FrameTimer {
    frames_ignored: u32,
    frame_seconds: Vec<f64>,
}

impl FrameTimer {
    /// Adds a frame, and returns a measurement if there are now enough for one.
    pub fn record(&mut self, seconds: f64) -> Option<Measurement> {
        if self.frames_ignored < WARM_UP_FRAMES {
            self.frames_ignored += 1;
            return None;
        }
        self.frame_seconds.push(seconds);
        let total: f64 = self.frame_seconds.iter().sum();
        if self.frame_seconds.len() < MIN_FRAMES || total < MIN_SECONDS {
            return None;
        }

        // The slowest frame is left out, so that a single stall decides nothing.
        let duration = total - self.frame_seconds.iter().copied().fold(0.0, f64::max);
        let frame_seconds = duration / (self.frame_seconds.len() - 1) as f64;
        self.frame_seconds.clear();
        Some(Measurement { frame_seconds, duration })
    }
}
