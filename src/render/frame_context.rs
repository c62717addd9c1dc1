//! Bundles the scene and the GPU resources that every pass needs while a frame is being drawn.

use macroquad::texture::Texture2D;

use super::shader::{DrawUniforms, FrameUniforms, MaterialCache, MaterialInputs, Pass};
use super::targets::RenderTargets;
use super::textures::Textures;
use super::{Quality, quads};
use crate::view::scene::Scene;

/// Everything that a pass reads. It lives for the drawing of one scene.
pub struct FrameContext<'a> {
    pub scene: &'a Scene,
    pub quality: Quality,
    pub uniforms: FrameUniforms,
    pub materials: &'a MaterialCache,
    pub textures: &'a Textures,
    pub targets: &'a RenderTargets,
}

impl FrameContext<'_> {
    /// Makes the material of `pass` the current one, which later draw calls use.
    pub fn use_material(&self, pass: Pass) {
        self.use_material_with(pass, DrawUniforms::default());
    }

    /// Makes the material of `pass` the current one, with its per-draw uniforms set as given.
    pub fn use_material_with(&self, pass: Pass, draw_uniforms: DrawUniforms) {
        let inputs = MaterialInputs {
            look: &self.scene.look,
            frame: &self.uniforms,
            draw: draw_uniforms,
            textures: self.textures,
            targets: self.targets,
        };
        self.materials.bind(pass, &inputs);
    }

    /// Stretches `source` over the bound surface. A copy is a blur with one read, so it borrows the
    /// bloom's material and saves a slot.
    pub fn copy(&self, source: &Texture2D) {
        self.fullscreen_pass(
            Pass::Bloom,
            source,
            DrawUniforms { is_copy: true, ..Default::default() },
        );
    }

    /// Draws `source` over the whole of the bound surface, through the material of `pass`.
    pub fn fullscreen_pass(&self, pass: Pass, source: &Texture2D, draw_uniforms: DrawUniforms) {
        let texel_size = source.size().recip();
        self.use_material_with(pass, DrawUniforms { texel_size, ..draw_uniforms });
        quads::draw_fullscreen(Some(source));
    }
}
