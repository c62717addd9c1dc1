//! Runs the game on a virtual display to render pictures for the tests to measure.

use super::picture::Picture;
use crate::support::{CommandOutput, GameWindow, Sandbox, VirtualDisplay, repository_root};

/// These settings make the ground black, so that any other pixel belongs to an object.
pub const BLACK_GROUND: &str = "grid.grid_color=0,0,0 grid.background_color=0,0,0";

/// A sandbox and a display in which to render pictures.
///
/// Pictures are rendered with `--assets mod`. So a file in the sandbox's `mod` folder replaces the
/// built-in asset or shader of the same path.
pub struct Capture {
    pub sandbox: Sandbox,
    pub display: VirtualDisplay,
    /// The command-line options that [`Self::render`] adds to each command.
    render_options: String,
}

impl Capture {
    /// Uses a size at which medium quality neither scales nor anti-aliases the scene, so that each
    /// pixel is exactly what a shader wrote.
    pub fn new() -> Self {
        Self::with_options("--size 480x270 --quality medium")
    }

    pub fn with_options(options: &str) -> Self {
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.path("mod")).unwrap();
        let render_options = format!("{options} --assets mod");
        Self { sandbox, display: VirtualDisplay::start(), render_options }
    }

    /// Replaces a built-in file with a copy in which `from` is changed to `to`. The copy is always
    /// made from the original, so this undoes any earlier patch of the same file.
    pub fn patch_asset(&self, file: &str, from: &str, to: &str) {
        let original = std::fs::read_to_string(repository_root().join(file)).unwrap();
        assert!(original.contains(from), "{file} has no `{from}`");
        self.sandbox.write(&format!("mod/{file}"), original.replace(from, to));
    }

    /// Like [`Self::exhibit_at`], at time 0.
    pub fn exhibit(&self, effect: &str, settings: &str) -> Picture {
        self.exhibit_at(0.0, effect, settings)
    }

    /// Renders the gallery's scene for `effect`. The panels are left out, and so are the sky and
    /// the full-screen effects unless they are what is on show.
    ///
    /// `settings` is a space-separated list of `NAME=VALUE` for the effect's own parameters, and
    /// `EFFECT.NAME=VALUE` for those of other effects.
    pub fn exhibit_at(&self, seconds: f32, effect: &str, settings: &str) -> Picture {
        let set_options: String =
            settings.split_whitespace().map(|setting| format!(" --set '{setting}'")).collect();
        self.render(&format!("gallery {effect} --bare --time {seconds}{set_options}"))
    }

    /// Runs a command that renders one picture, such as `gallery` or `shot`.
    pub fn render(&self, arguments: &str) -> Picture {
        let arguments = format!("{arguments} {}", self.render_options);
        Picture(self.display.render_image(&self.sandbox, &arguments))
    }

    /// Runs the game and waits for it to exit. Unlike [`Self::render`], this adds no options.
    pub fn run(&self, arguments: &str) -> CommandOutput {
        self.display.run(&self.sandbox, arguments)
    }

    /// Starts the game in a window. Unlike [`Self::render`], this adds no options.
    pub fn open_window(&self, arguments: &str) -> GameWindow<'_> {
        self.display.open_window(&self.sandbox, arguments)
    }
}
