//! Bundles the scene and the GPU resources that every pass needs while a frame is being drawn.

use std::sync::Arc;

use macroquad::texture::Texture2D;

use super::shader::{
    DrawUniforms, FrameUniforms, MaterialCache, MaterialInputs, Pass, SurfaceMaterials,
};
use super::targets::RenderTargets;
use super::textures::Textures;
use super::{Quality, quads};
use crate::content::surface_shader::SurfaceShader;
use crate::view::scene::Scene;

/// Everything that a pass reads. It lives for the drawing of one scene.
pub struct FrameContext<'a> {
    pub scene: &'a Scene,
    pub quality: Quality,
    pub uniforms: FrameUniforms,
    pub materials: &'a MaterialCache,
    pub surface_materials: &'a SurfaceMaterials,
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
        self.materials.bind(pass, &self.inputs(draw_uniforms));
    }

    /// Returns the level's own shader for a preset, unless it has none or that did not compile.
    pub fn surface_shader(&self, preset_index: usize) -> Option<&Arc<SurfaceShader>> {
        let shader = self.scene.surface_shaders.get(&preset_index);
        shader.filter(|shader| self.surface_materials.has_material(shader))
    }

    pub fn use_surface_shader(&self, shader: &Arc<SurfaceShader>) {
        self.surface_materials.bind(shader, &self.inputs(DrawUniforms::default()));
    }

    fn inputs(&self, draw: DrawUniforms) -> MaterialInputs<'_> {
        let Self { scene, uniforms, textures, targets, .. } = self;
        MaterialInputs { look: &scene.look, frame: uniforms, draw, textures, targets }
    }

    /// Makes the current material one that copies the scene at half its size. That is a blur whose
    /// reads all lie in one block of 2 by 2 texels, so it borrows the bloom's material.
    pub fn use_halving_material(&self) {
        let texel_size = self.targets.scene.texture.size().recip() / 2.0;
        self.use_material_with(Pass::Bloom, DrawUniforms { texel_size, ..Default::default() });
    }

    /// Draws `source` over the whole of the bound surface, through the material of `pass`.
    pub fn fullscreen_pass(&self, pass: Pass, source: &Texture2D, draw_uniforms: DrawUniforms) {
        let texel_size = source.size().recip();
        self.use_material_with(pass, DrawUniforms { texel_size, ..draw_uniforms });
        quads::draw_fullscreen(Some(source));
    }
}
