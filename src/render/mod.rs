//! Draws a [`Scene`] through macroquad's material API, within WebGL1's limits.

mod canvas;
mod distortion;
mod flash_limiter;
mod font;
mod mesh;
mod mountains;
mod post;
mod quads;
mod quality;
pub mod shader;
mod solids;
mod stats;
mod targets;
mod textures;
mod vertex_packing;
mod world;

use std::sync::Arc;

use glam::{UVec2, Vec3};
use macroquad::texture::Texture2D;

pub use canvas::{Align, Canvas, TextStyle};
pub use font::TYPEFACE;
pub use quality::{Quality, QualityGovernor};
pub use stats::take_triangle_count;
pub use targets::Output;

use crate::content::reader::DiagnosticReport;
use crate::content::{AssetLibrary, Look, ParameterValue};
use crate::view::scene::Scene;
use flash_limiter::FlashLimiter;
use font::Font;
use shader::{MaterialCache, Pass, ShaderInputs};
use targets::RenderTargets;
use textures::Textures;

/// What one draw call can hold. macroquad sets aside this much for each draw between two changes of
/// camera, and its indices have 16 bits.
pub const MAX_DRAW_VERTICES: usize = 60_000;
pub const MAX_DRAW_INDICES: usize = 180_000;

pub struct Renderer {
    library: Arc<AssetLibrary>,
    materials: MaterialCache,
    textures: Textures,
    meshes: mesh::MeshCache,
    font: Font,
    targets: Option<RenderTargets>,
    flashes: FlashLimiter,
    /// The last frame, small and undimmed, and whether the flash limit has yet to see it.
    samples: (Output, bool),
}

/// How to draw a frame.
#[derive(Clone, Copy)]
pub struct DrawOptions<'a> {
    pub output: &'a Output,
    pub quality: Quality,
    /// The share of the output's width, from the right, that is drawn. The rest keeps what it has.
    pub width_fraction: f32,
}

impl<'a> DrawOptions<'a> {
    pub fn full(output: &'a Output, quality: Quality) -> Self {
        Self { output, quality, width_fraction: 1.0 }
    }
}

/// What the passes of one frame share.
struct FrameContext<'a> {
    scene: &'a Scene,
    /// The scene's, with the globals that only the renderer knows.
    look: Look,
    materials: &'a MaterialCache,
    targets: &'a RenderTargets,
    inputs: ShaderInputs<'a>,
}

impl FrameContext<'_> {
    fn use_material(&self, pass: Pass) {
        self.materials.bind(pass, &self.look, &self.inputs);
    }

    /// Draws `source` over the whole of the current target. `opacity` is for the passes that blend.
    fn fullscreen_pass(&mut self, pass: Pass, source: &Texture2D, opacity: f32) {
        self.look.set("global_texel", ParameterValue::Vec2(source.size().recip()));
        self.use_material(pass);
        quads::draw_fullscreen(Some(source), opacity);
    }
}

impl Renderer {
    /// Needs an open window.
    pub fn new(library: Arc<AssetLibrary>) -> Result<Self, DiagnosticReport> {
        Ok(Self {
            materials: MaterialCache::new(&library)?,
            textures: Textures::new(),
            meshes: mesh::MeshCache::default(),
            font: Font::new(),
            targets: None,
            flashes: FlashLimiter::new(),
            samples: (Output::offscreen(flash_limiter::SAMPLES), false),
            library,
        })
    }

    /// Takes up changed files. A material whose shader is broken stays as it was.
    pub fn reload(&mut self, library: Arc<AssetLibrary>) -> Result<(), DiagnosticReport> {
        self.meshes = mesh::MeshCache::default();
        self.library = library;
        self.materials.reload(&self.library)
    }

    pub fn draw(&mut self, scene: &Scene, frame: DrawOptions<'_>) {
        let size = frame.output.size();
        // The old targets go before the new ones are made, so that resizing never holds both.
        self.targets.take_if(|targets| !targets.matches(size, frame.quality));
        let targets = &*self.targets.get_or_insert_with(|| RenderTargets::new(size, frame.quality));
        self.textures.set_palettes(&scene.palettes);
        let items = self.meshes.instances(scene, &self.library);
        let mut painter = FrameContext {
            scene,
            look: with_frame_globals(scene, frame.quality.scene_size(size)),
            materials: &self.materials,
            targets,
            inputs: ShaderInputs::new(&self.textures, targets, &scene.presets),
        };
        world::draw(&mut painter, items);
        post::draw(&mut painter, frame, &self.samples.0, self.flashes.gain());
        self.samples.1 = true;
    }

    /// The last frame has been on screen for `seconds`. The flash limit needs this between any two
    /// frames that are seen in a row. By then the frame is finished, so reading it back waits for nothing.
    pub fn advance_time(&mut self, seconds: f64) {
        if std::mem::take(&mut self.samples.1) {
            self.flashes.see(&self.samples.0.read_pixels(), seconds);
        }
    }

    /// Draws the interface, always at the output's full size.
    pub fn draw_overlay(&mut self, output: &Output, draw: impl FnOnce(&mut Canvas<'_>)) {
        let mut canvas = Canvas::new(&mut self.font, output.size());
        output.bind(canvas.matrix());
        self.materials.bind(Pass::Interface, &Look::default(), &ShaderInputs::default());
        draw(&mut canvas);
        canvas.finish();
        targets::flush();
    }

    /// Shows a picture that was drawn earlier, in one textured pass.
    pub fn blit(&mut self, picture: &Output, output: &Output) {
        if let Output::Offscreen(target) = picture {
            output.bind(glam::Mat4::IDENTITY);
            self.materials.bind(Pass::Copy, &Look::default(), &ShaderInputs::default());
            quads::draw_fullscreen(Some(&target.texture), 0.0);
            targets::flush();
        }
    }
}

fn with_frame_globals(scene: &Scene, size: UVec2) -> Look {
    let mut look = scene.look.clone();
    let [forward, right, up] = scene.camera.view_rays();
    let light = look.vec3("global_light").try_normalize().unwrap_or(Vec3::Y);
    let triples = [
        ("global_eye", scene.camera.eye),
        ("global_forward", forward),
        ("global_right", right),
        ("global_up", up),
        ("global_light", light),
    ];
    for (key, triple) in triples {
        look.set(key, ParameterValue::Vec3(triple));
    }
    look.set("global_size", ParameterValue::Vec2(size.as_vec2()));
    // In 64 bits, which is what keeps the grid exact a million units out.
    look.set_number(
        "global_offset",
        scene.distance.rem_euclid(f64::from(look.number("grid_spacing"))) as f32,
    );
    look
}
