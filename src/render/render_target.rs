//! A texture that can be drawn into, with or without a depth buffer.

use std::any::Any;
use std::rc::Rc;

use glam::UVec2;
use macroquad::miniquad::{self, TextureFormat, TextureParams};
use macroquad::texture::{FilterMode, RenderTargetParams, Texture2D, render_target_ex};

use super::gpu::with_backend;
use crate::platform::IS_BROWSER;

#[derive(Clone)]
pub struct RenderTarget {
    pub texture: Texture2D,
    pub pass: miniquad::RenderPass,
    /// Dropping the last copy of this deletes the pass and its textures.
    _owner: Rc<dyn Any>,
}

struct OwnedPass(miniquad::RenderPass);

impl Drop for OwnedPass {
    fn drop(&mut self) {
        with_backend(|backend| {
            // This makes miniquad forget what it has bound. It would otherwise bind the deleted
            // texture again when it next restores its state.
            backend.commit_frame();
            backend.delete_render_pass(self.0);
        });
    }
}

/// Makes a render target with no depth buffer.
pub fn new_color_target(size: UVec2, filter: FilterMode) -> RenderTarget {
    let target = new_macroquad_target(size, false);
    target.texture.set_filter(filter);
    target
}

fn new_macroquad_target(size: UVec2, depth: bool) -> RenderTarget {
    // A sample count of 1 would make macroquad resolve the target after every draw call.
    let params = RenderTargetParams { sample_count: 0, depth };
    let target = render_target_ex(size.x.max(1), size.y.max(1), params);
    let (texture, pass) = (target.texture.clone(), target.render_pass.raw_miniquad_id());
    RenderTarget { texture, pass, _owner: Rc::new(target) }
}

/// Makes a render target with a depth buffer. Its colour is read with linear filtering. It may be
/// deleted as soon as it is dropped, so no draw call into it may be queued then.
pub fn new_depth_target(size: UVec2) -> RenderTarget {
    // macroquad's depth buffer has 16 bits, which cannot tell a far building from its windows.
    // miniquad's deeper one is of floats, which WebGL 1 does not have.
    if IS_BROWSER {
        return new_macroquad_target(size, true);
    }
    let (width, height) = size.max(UVec2::ONE).into();
    let params = TextureParams { width, height, sample_count: 0, ..TextureParams::default() };
    let (color, pass) = with_backend(|backend| {
        let color = backend.new_render_texture(params);
        let depth =
            backend.new_render_texture(TextureParams { format: TextureFormat::Depth32, ..params });
        (color, backend.new_render_pass(color, Some(depth)))
    });
    let texture = Texture2D::from_miniquad_texture(color);
    RenderTarget { texture, pass, _owner: Rc::new(OwnedPass(pass)) }
}
