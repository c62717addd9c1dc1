//! Draws single frames of a run, which are the same whatever was drawn before them.

use std::io::Cursor;
use std::sync::Arc;

use glam::UVec2;
use image::{ImageFormat, RgbImage};

use crate::content::reader::DiagnosticReport;
use crate::content::{AssetLibrary, TICKS_PER_SECOND};
use crate::controls::Prompts;
use crate::render::{DrawOptions, Output, Quality, Renderer};
use crate::replay::Replay;
use crate::screens::{ReplayViewer, hud};

/// Stored pictures depend on these two, so no option changes them.
pub const FRAME_SIZE: UVec2 = UVec2::new(640, 360);
const QUALITY: Quality = Quality::High;
/// A frame shows its tick exactly, with no interpolation from the tick before it.
const TICK_FRACTION: f64 = 1.0;

/// A picture as the bytes of a PNG file.
pub struct Frame(pub Vec<u8>);

impl From<&RgbImage> for Frame {
    fn from(picture: &RgbImage) -> Self {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, ImageFormat::Png).expect("writing to memory cannot fail");
        Self(bytes.into_inner())
    }
}

pub struct StillCamera {
    renderer: Renderer,
    output: Output,
}

impl StillCamera {
    /// A window must be open.
    pub fn new(library: &Arc<AssetLibrary>) -> Result<Self, DiagnosticReport> {
        let renderer = Renderer::new(library.clone(), QUALITY)?;
        Ok(Self { renderer, output: Output::offscreen(FRAME_SIZE) })
    }

    /// The error is that of any shader of the level's which the driver refuses.
    pub fn take(
        &mut self,
        replay: &Arc<Replay>,
        tick: u32,
        has_hud: bool,
    ) -> Result<RgbImage, DiagnosticReport> {
        let Self { renderer, output } = self;
        let (_, view) = ReplayViewer::playback_at(replay, tick);
        let scene = view.scene(TICK_FRACTION, output.aspect());
        renderer.begin_frame(1.0 / TICKS_PER_SECOND);
        // The flash limiter would blend in the frame that was drawn last, of some other run.
        renderer.draw(&scene, DrawOptions::still(output, QUALITY));
        if has_hud {
            let setup = replay.setup();
            renderer.draw_overlay(output, |canvas| {
                hud::draw(canvas, &view, &scene, TICK_FRACTION, &setup, &Prompts::default());
            });
        }
        renderer.surface_shader_errors(&scene).map_or_else(|| Ok(output.read_pixels()), Err)
    }
}
