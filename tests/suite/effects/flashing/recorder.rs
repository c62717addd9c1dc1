//! Renders sequences of frames with `phasewing shot`, with or without the flash limiter.

use image::{Rgb, RgbImage};

use crate::support::{Sandbox, VirtualDisplay};

/// The rate at which `phasewing shot --frames` samples a run.
pub const FRAMES_PER_SECOND: usize = 60;

/// The shader through which the limiter changes each pixel.
const LIMITER_SHADER: &str = "shaders/flash-limiter/apply.frag";

const MARKER_COLOR: Rgb<u8> = Rgb([0, 255, 0]);

/// Whether the game's flash limiter is left alone, or its shader is replaced through `--assets`.
#[derive(Clone, Copy)]
pub enum Limiter {
    /// As players have it.
    On,
    /// It leaves every pixel unchanged.
    Off,
    /// It paints the whole frame in [`MARKER_COLOR`] for as long as it is acting on any part.
    Marked,
}

impl Limiter {
    /// The text that replaces [`LIMITER_SHADER`], if any does.
    fn replacement_shader(self) -> Option<&'static str> {
        match self {
            Self::On => None,
            Self::Off => Some("void main() { gl_FragColor = vec4(0.0); }"),
            Self::Marked => Some("void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }"),
        }
    }
}

/// A working folder and a display on which to render frames.
pub struct FrameRecorder {
    pub sandbox: Sandbox,
    display: VirtualDisplay,
}

impl FrameRecorder {
    pub fn new() -> Self {
        Self { sandbox: Sandbox::new(), display: VirtualDisplay::start() }
    }

    /// Renders `count` frames. `arguments` go to `phasewing shot`, and must give at least a level
    /// or a replay, and `--beat`.
    pub fn record(&self, arguments: &str, count: usize, limiter: Limiter) -> Vec<RgbImage> {
        self.render(arguments, count, limiter).collect()
    }

    /// Renders frames as [`Self::record`] does, and returns the numbers of those in which the
    /// limiter acts.
    pub fn limited_frames(&self, arguments: &str, count: usize) -> Vec<usize> {
        self.render(&format!("{arguments} --no-hud"), count, Limiter::Marked)
            .enumerate()
            .filter(|(_, frame)| frame.pixels().all(|pixel| *pixel == MARKER_COLOR))
            .map(|(number, _)| number)
            .collect()
    }

    /// The frames are loaded one at a time, because a whole run would take gigabytes of memory.
    fn render(
        &self,
        arguments: &str,
        count: usize,
        limiter: Limiter,
    ) -> impl Iterator<Item = RgbImage> {
        let mut command = format!("shot {arguments} --frames {count} --size 320x180 --out frames");
        if let Some(shader) = limiter.replacement_shader() {
            self.sandbox.write(&format!("overlay/{LIMITER_SHADER}"), shader);
            command += " --assets overlay";
        }
        self.display.run(&self.sandbox, &command).assert_status(0);

        (0..count)
            .map(|number| self.sandbox.path(&format!("frames/{number:05}.png")))
            .map(|path| image::open(path).unwrap().into_rgb8())
    }
}
