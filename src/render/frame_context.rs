//! What the passes of one scene share.

use macroquad::texture::Texture2D;

use super::shader::{DrawUniforms, FrameUniforms, MaterialCache, MaterialInputs, Pass};
use super::targets::RenderTargets;
use super::textures::Textures;
use super::{Quality, quads};
use crate::view::scene::Scene;

pub struct FrameContext<'a> {
    pub scene: &'a Scene,
    pub quality: Quality,
    pub uniforms: FrameUniforms,
    pub materials: &'a MaterialCache,
    pub textures: &'a Textures,
    pub targets: &'a RenderTargets,
}

impl FrameContext<'_> {
    /// Draws with the material of `pass` from now on.
    pub fn use_material(&self, pass: Pass) {
        self.use_material_with(pass, DrawUniforms::default());
    }

    /// Draws with the material of `pass` from now on, in the way that `draw` selects.
    pub fn use_material_with(&self, pass: Pass, draw: DrawUniforms) {
        let inputs = MaterialInputs {
            look: &self.scene.look,
            frame: &self.uniforms,
            draw,
            textures: self.textures,
            targets: self.targets,
        };
        self.materials.bind(pass, &inputs);
    }

    /// Draws `source` over the whole of the bound surface, through the material of `pass`.
    pub fn fullscreen_pass(&self, pass: Pass, source: &Texture2D, draw: DrawUniforms) {
        self.use_material_with(pass, DrawUniforms { texel_size: source.size().recip(), ..draw });
        quads::draw_fullscreen(Some(source));
    }
}
