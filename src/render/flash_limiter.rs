//! Holds the flash limit of WCAG 2.3.1 whatever a level asks for, entirely on the GPU.
//!
//! The standard calls a large enough change of brightness, or of saturated red, a *transition*.
//! Two opposing transitions are a flash. No more than a quarter of any *field*, which is a third of
//! the screen's width by a third of its height, may flash more than three times in a second.
//!
//! The limiter follows a grid of *cells* through time, in a chain of tiny passes whose state stays
//! in textures. Each pass has a file in `shaders/flash-limiter/`, which gives the details.
//!
//! | Pass | Works out |
//! |---|---|
//! | `transitions` | Which cells have just risen or fallen, however gradually |
//! | `transition-tiles` | How much of each *tile*, a small square of cells, has done so |
//! | `concurrency` | Where cells change together, and are not just crossed by a moving line |
//! | `history` | When each cell last made such transitions, and whether they came too quickly |
//! | `flashing-tiles` | How much of each tile flashes too quickly |
//! | `flashing-fields` | How much of each field does |
//! | `alarm` | Whether any field is near the limit, in a single texel |
//! | `smoothing` | A slowly changing colour for each flashing cell |
//! | `apply` | The picture, with those colours laid over the cells that flash |
//!
//! The CPU never learns the result. While the alarm is off, the last two passes discard their
//! triangle in the vertex shader, so they cost nothing and the picture is untouched.

use glam::{UVec2, Vec4, uvec2};
use macroquad::texture::{FilterMode, Texture2D};

use super::direct::DirectRenderer;
use super::gpu::{self, Surface};
use super::render_target::{RenderTarget, new_color_target};
use super::shader::DirectPass;

/// The number of cells across and down the frame.
pub const CELLS: UVec2 = uvec2(108, 54);
/// The number of tiles across and down the frame.
pub const TILES: UVec2 = uvec2(36, 18);
/// Each cell is the mean of a square of samples with this many to a side.
pub const SAMPLES_PER_CELL: u32 = 2;

/// Shaders store times as small whole numbers. Short times count in these ticks.
pub const FINE_TICKS_PER_SECOND: f64 = 240.0;
/// Times of up to a few seconds count in these.
pub const COARSE_TICKS_PER_SECOND: f64 = 30.0;

/// Adding this again and again, and dropping the whole part, spreads values evenly from 0 to 1.
const GOLDEN_RATIO_FRACTION: f32 = 0.618_034;

/// Two targets that take turns, so that a pass can read what it wrote in the last frame.
struct PingPong {
    current: RenderTarget,
    previous: RenderTarget,
}

impl PingPong {
    fn new(size: UVec2, filter: FilterMode) -> Self {
        let [current, previous] = [(); 2].map(|()| new_color_target(size, filter));
        gpu::clear(&current, Vec4::ZERO);
        gpu::clear(&previous, Vec4::ZERO);
        Self { current, previous }
    }

    fn swap(&mut self) {
        std::mem::swap(&mut self.current, &mut self.previous);
    }
}

pub struct FlashLimiter {
    /// Small copies of this frame and the last, as they are without the limiter.
    samples: PingPong,
    transitions: PingPong,
    transition_tiles: RenderTarget,
    concurrency: RenderTarget,
    history: PingPong,
    flashing_tiles: RenderTarget,
    flashing_fields: RenderTarget,
    alarm: PingPong,
    smoothing: PingPong,
    /// Seconds since the limiter was made.
    now: f64,
    /// The time of the last frame that was analysed, if any was.
    analyzed_at: Option<f64>,
    /// Decides how this frame rounds colours to bytes. See `smoothing.frag`.
    dither: f32,
}

impl FlashLimiter {
    pub fn new() -> Self {
        // Brightness and red are followed separately, in the lower and upper halves of a texture.
        let cells_of_both_signals = CELLS * uvec2(1, 2);
        let tiles_of_both_signals = TILES * uvec2(1, 2);
        let tile_target = || new_color_target(tiles_of_both_signals, FilterMode::Nearest);
        Self {
            samples: PingPong::new(CELLS * SAMPLES_PER_CELL, FilterMode::Nearest),
            transitions: PingPong::new(cells_of_both_signals, FilterMode::Nearest),
            transition_tiles: tile_target(),
            concurrency: tile_target(),
            history: PingPong::new(cells_of_both_signals, FilterMode::Nearest),
            flashing_tiles: tile_target(),
            flashing_fields: tile_target(),
            alarm: PingPong::new(UVec2::ONE, FilterMode::Nearest),
            smoothing: PingPong::new(CELLS, FilterMode::Linear),
            now: 0.0,
            analyzed_at: None,
            dither: 0.0,
        }
    }

    pub fn advance(&mut self, seconds: f64) {
        self.now += seconds;
    }

    /// The target that the frame must be drawn into before [`Self::analyze_frame`].
    pub fn next_sample_target(&self) -> &RenderTarget {
        &self.samples.previous
    }

    /// Updates the state of every cell from the frame in [`Self::next_sample_target`].
    pub fn analyze_frame(&mut self, direct: &DirectRenderer) {
        // The gallery draws two scenes side by side in one frame. They are not a flash.
        if self.analyzed_at == Some(self.now) {
            return;
        }
        let uniforms = self.advance_clock();
        for pair in [
            &mut self.samples,
            &mut self.transitions,
            &mut self.history,
            &mut self.alarm,
            &mut self.smoothing,
        ] {
            pair.swap();
        }

        let run = |pass: DirectPass, inputs: &[&RenderTarget], output: &RenderTarget| {
            let textures: Vec<&Texture2D> = inputs.iter().map(|input| &input.texture).collect();
            direct.fullscreen_pass(pass, &textures, &uniforms, output.into());
        };
        let Self { samples, transitions, history, alarm, smoothing, .. } = &*self;
        run(
            DirectPass::FlashTransitions,
            &[&samples.current, &transitions.previous],
            &transitions.current,
        );
        run(DirectPass::FlashTransitionTiles, &[&transitions.current], &self.transition_tiles);
        run(DirectPass::FlashConcurrency, &[&self.transition_tiles], &self.concurrency);
        run(
            DirectPass::FlashHistory,
            &[&transitions.current, &self.concurrency, &history.previous],
            &history.current,
        );
        run(DirectPass::FlashingTiles, &[&history.current], &self.flashing_tiles);
        run(DirectPass::FlashingFields, &[&self.flashing_tiles], &self.flashing_fields);
        run(DirectPass::FlashAlarm, &[&self.flashing_fields, &alarm.previous], &alarm.current);
        run(
            DirectPass::FlashSmoothing,
            &[
                &alarm.current,
                &history.current,
                &samples.current,
                &samples.previous,
                &smoothing.previous,
            ],
            &smoothing.current,
        );
    }

    /// Notes that the present frame is analysed, and returns the uniforms of `clock.glsl`.
    fn advance_clock(&mut self) -> [f32; 4] {
        let before = self.analyzed_at.replace(self.now).unwrap_or(self.now);
        // Counting the tick boundaries that were crossed loses no time to rounding at any frame
        // rate.
        let ticks =
            |per_second: f64| (self.now * per_second).floor() - (before * per_second).floor();
        self.dither = (self.dither + GOLDEN_RATIO_FRACTION).fract();
        [
            (self.now - before) as f32,
            ticks(FINE_TICKS_PER_SECOND) as f32,
            ticks(COARSE_TICKS_PER_SECOND) as f32,
            self.dither,
        ]
    }

    /// Lays the smoothed colours over the parts of `destination` that flash, if any do.
    pub fn apply(&self, direct: &DirectRenderer, destination: Surface) {
        let textures = [&self.alarm.current.texture, &self.smoothing.current.texture];
        direct.fullscreen_pass(DirectPass::ApplyFlashLimit, &textures, &[], destination);
    }
}
