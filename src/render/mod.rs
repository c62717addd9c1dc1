//! Draws a [`Scene`], within the limits of WebGL 1.
//!
//! A frame has two stages.
//!
//! 1. The scene and its effects are queued with macroquad's materials, and sent to the GPU in a
//!    single flush. Each flush refills macroquad's vertex buffers from the first one on, so a
//!    second flush would overwrite buffers that the GPU is still reading, and stall the driver.
//! 2. What has to come after that flush is drawn by [`direct`], which has buffers of its own: the
//!    upscale to the output, the flash limiter and the user interface.
//!
//! Neither stage reads anything back, so the CPU never waits for the GPU.

mod billboards;
mod canvas;
mod direct;
mod distortion;
mod flash_limiter;
mod font;
mod frame_context;
mod governor;
mod gpu;
mod mesh;
mod mesh_batch;
mod mountains;
mod output;
mod post;
mod quads;
mod quality;
mod render_target;
mod ribbon;
pub mod shader;
mod shadow_map;
mod solids;
mod stats;
mod targets;
mod textures;
mod vertex_packing;
mod warm_up;
mod world;

use std::sync::Arc;

pub use canvas::{Align, Canvas, TextStyle};
pub use font::{FALLBACK_TYPEFACE, SystemFonts, TYPEFACE};
pub use governor::QualityGovernor;
pub use mesh::model_thumbnail;
pub use mesh_batch::{MAX_DRAW_INDICES, MAX_DRAW_VERTICES};
pub use output::Output;
pub use quality::{Quality, RenderSettings};
pub use stats::take_draw_counts;

use crate::content::reader::DiagnosticReport;
use crate::content::{AssetLibrary, Level};
use crate::view::scene::Scene;
use direct::DirectRenderer;
use flash_limiter::FlashLimiter;
use font::Font;
use frame_context::FrameContext;
use mesh::MeshCache;
use shader::{FrameUniforms, MaterialCache, SurfaceMaterials};
use targets::RenderTargets;
use textures::Textures;

/// Where and how to draw a scene.
#[derive(Clone, Copy)]
pub struct DrawOptions<'a> {
    pub output: &'a Output,
    pub settings: RenderSettings,
    /// The fraction of the output's width that is drawn, from its right edge. The rest keeps what
    /// it has, which is how the gallery shows two scenes side by side.
    pub width_fraction: f32,
    /// Whether the flash limiter may change the picture. This is false only for a picture that
    /// stays on screen, in which the limiter's smoothing would never fade away.
    pub limits_flashes: bool,
}

impl<'a> DrawOptions<'a> {
    /// Draws one frame of a moving picture over the whole of `output`.
    pub fn full(output: &'a Output, settings: impl Into<RenderSettings>) -> Self {
        Self { output, settings: settings.into(), width_fraction: 1.0, limits_flashes: true }
    }

    /// Draws a picture that will stay on screen over the whole of `output`.
    pub fn still(output: &'a Output, settings: impl Into<RenderSettings>) -> Self {
        Self { limits_flashes: false, ..Self::full(output, settings) }
    }
}

/// Owns everything that the game keeps on the GPU.
pub struct Renderer {
    library: Arc<AssetLibrary>,
    materials: MaterialCache,
    surface_materials: SurfaceMaterials,
    direct: DirectRenderer,
    textures: Textures,
    meshes: MeshCache,
    font: Font,
    /// These are made for the first scene, and again whenever its size or quality changes.
    targets: Option<RenderTargets>,
    flash_limiter: FlashLimiter,
    keeps_all_qualities: bool,
}

impl Renderer {
    /// Compiles the shaders that `quality` needs. A window must be open.
    pub fn new(library: Arc<AssetLibrary>, quality: Quality) -> Result<Self, DiagnosticReport> {
        Ok(Self {
            materials: MaterialCache::new(&library, quality)?,
            surface_materials: SurfaceMaterials::default(),
            direct: DirectRenderer::new(&library)?,
            textures: Textures::new(),
            meshes: MeshCache::default(),
            font: Font::new(),
            targets: None,
            flash_limiter: FlashLimiter::new(),
            keeps_all_qualities: false,
            library,
        })
    }

    /// Switches to changed asset files. A shader that no longer compiles keeps its last good code.
    pub fn reload(&mut self, library: Arc<AssetLibrary>) -> Result<(), DiagnosticReport> {
        // These are made again when they are next drawn. Until then, reloading needs their slots.
        self.surface_materials = SurfaceMaterials::default();
        self.library = library;
        DiagnosticReport::merge_results([
            self.materials.reload(&self.library),
            self.direct.reload(&self.library),
        ])
    }

    /// Says whether the quality may change in flight. If so, every level's materials are compiled
    /// now and kept, so that such a change does not stall a frame.
    pub fn expect_quality_changes(&mut self, may_change: bool) {
        self.keeps_all_qualities = may_change;
        if may_change {
            self.materials.compile_all_qualities(&self.library);
        }
    }

    /// Does ahead of a flight what would otherwise stall one of its frames.
    pub fn prepare_for(&mut self, level: &Level) {
        self.meshes.prepare(level);
    }

    /// Call this before drawing each frame, with the time for which the last one was on screen.
    pub fn begin_frame(&mut self, seconds: f64) {
        self.direct.begin_frame();
        self.font.begin_frame();
        self.flash_limiter.advance(seconds);
    }

    pub fn draw(&mut self, scene: &Scene, options: DrawOptions<'_>) {
        let settings = self.prepare_materials(options);
        let has_new_shaders = self.surface_materials.prepare(scene, &self.library);
        let output_size = options.output.size();
        // The old targets go before the new ones are made, so that resizing never holds both.
        self.targets.take_if(|targets| !targets.matches(output_size, settings));
        let needs_warm_up = has_new_shaders || self.targets.is_none();
        let targets =
            &*self.targets.get_or_insert_with(|| RenderTargets::new(output_size, settings));
        self.textures.set_palettes(&scene.palettes);
        let items = self.meshes.draw_items(scene);
        let destination = options.output.surface(options.width_fraction);

        let context = FrameContext {
            scene,
            quality: settings.quality,
            uniforms: FrameUniforms::new(scene, targets.scene.texture.size()),
            materials: &self.materials,
            surface_materials: &self.surface_materials,
            textures: &self.textures,
            targets,
        };
        gpu::begin_queue(scene.camera.view_projection());
        if needs_warm_up {
            warm_up::draw(&context, targets.composite.as_ref().map_or(destination, Into::into));
        }
        world::draw(&context, items);
        post::draw(&context, destination, self.flash_limiter.next_sample_target());
        gpu::flush_queue();

        if let Some(composite) = &targets.composite {
            self.direct.blit(&composite.texture, destination);
        }
        self.flash_limiter.analyze_frame(&self.direct);
        if options.limits_flashes {
            self.flash_limiter.apply(&self.direct, destination);
        }
    }

    /// Makes the materials for the quality that `options` asks for. Returns the settings to draw
    /// with, which keep the last quality if a shader of the new one does not compile.
    fn prepare_materials(&mut self, options: DrawOptions<'_>) -> RenderSettings {
        let quality = self.materials.select_quality(options.settings.quality, &self.library);
        // The editor draws offscreen and alternates between two qualities, so there both are worth
        // keeping.
        if matches!(options.output, Output::Window) && !self.keeps_all_qualities {
            self.materials.drop_other_qualities();
        }
        RenderSettings { quality, ..options.settings }
    }

    /// Returns the compile errors from a change of quality, once.
    pub fn take_shader_errors(&mut self) -> Option<DiagnosticReport> {
        self.materials.take_errors()
    }

    /// How many more materials macroquad has room for.
    pub fn free_materials(&self) -> usize {
        self.materials.free_slots() - self.surface_materials.material_count()
    }

    /// Returns why the driver has refused any of the own shaders of `scene`, which has been drawn.
    pub fn surface_shader_errors(&self, scene: &Scene) -> Option<DiagnosticReport> {
        self.surface_materials.errors(scene)
    }

    /// Draws user interface over `output`, always at the output's full resolution.
    pub fn draw_overlay(&mut self, output: &Output, draw: impl FnOnce(&mut Canvas<'_>)) {
        let mut canvas = Canvas::new(&mut self.font, output.size());
        draw(&mut canvas);
        let projection = canvas.projection();
        for mesh in canvas.into_meshes() {
            let texture = mesh.texture.as_ref().unwrap_or(&self.font.atlas);
            self.direct.draw_interface(&mesh, texture, projection, output.surface(1.0));
        }
    }

    /// Copies an offscreen picture that was drawn earlier to `output`.
    pub fn blit(&mut self, picture: &Output, output: &Output) {
        if let Output::Offscreen(target) = picture {
            self.direct.blit(&target.texture, output.surface(1.0));
        }
    }
}
