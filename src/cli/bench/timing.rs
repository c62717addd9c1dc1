//! Times a series of frames in the window, for the benchmarks that draw.

use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use macroquad::window::next_frame;

use crate::cli::output::progress_bar;

/// This many frames are drawn before timing starts, because drivers finish compiling a shader only
/// when it is first used.
pub const WARM_UP_FRAMES: u32 = 8;

/// One duration for each timed frame.
#[derive(Default)]
pub struct Samples(Vec<Duration>);

impl Samples {
    pub fn push(&mut self, duration: Duration) {
        self.0.push(duration);
    }

    pub fn total(&self) -> Duration {
        self.0.iter().sum()
    }

    /// Returns every second sample, starting with the one at the index `first`.
    pub fn every_other(&self, first: usize) -> Self {
        Self(self.0.iter().copied().skip(first).step_by(2).collect())
    }

    pub fn median_ms(&self) -> f64 {
        self.quantile_ms(0.5)
    }

    /// Returns the sample that is `fraction` of the way from the shortest (0) to the longest (1).
    pub fn quantile_ms(&self, fraction: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort();
        let index = ((sorted.len() - 1) as f64 * fraction).round() as usize;
        sorted[index].as_secs_f64() * 1000.0
    }
}

/// The times of a series of frames, by three different clocks.
#[derive(Default)]
pub struct FrameTimes {
    pub wall_clock: Samples,
    /// The CPU time of all the process's threads, including those of the graphics driver.
    pub process_cpu: Samples,
    pub main_thread_cpu: Samples,
}

/// Draws [`WARM_UP_FRAMES`] frames and then times `frame_count` more. A frame's time includes
/// presenting it and waiting for the GPU to finish.
///
/// `draw` is given the frame's index, which counts the warm-up frames too. `activity` is the label
/// of the progress bar.
pub async fn time_frames(
    activity: &'static str,
    frame_count: u32,
    mut draw: impl FnMut(u32),
) -> FrameTimes {
    let mut times = FrameTimes::default();
    let total_frames = WARM_UP_FRAMES + frame_count;
    for frame_index in progress_bar(activity, total_frames.into()).wrap_iter(0..total_frames) {
        let wall_clock_start = Instant::now();
        let process_start = ProcessTime::now();
        let thread_start = ThreadTime::now();

        draw(frame_index);
        next_frame().await;
        wait_for_gpu();

        if frame_index >= WARM_UP_FRAMES {
            times.wall_clock.push(wall_clock_start.elapsed());
            times.process_cpu.push(process_start.elapsed());
            times.main_thread_cpu.push(thread_start.elapsed());
        }
    }
    times
}

/// Blocks until the GPU has finished. Otherwise only the time to submit a frame would be measured.
fn wait_for_gpu() {
    // SAFETY: The benchmark runs on the window's thread, where the OpenGL context is current.
    unsafe { macroquad::miniquad::gl::glFinish() };
}
