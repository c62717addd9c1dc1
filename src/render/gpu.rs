//! The few places where the renderer reaches beneath macroquad's drawing functions.
//!
//! macroquad's own ways of changing target and of clearing one either flush its queue of draw
//! calls or discard it. These do neither, so that a whole scene can be sent in one flush.

use glam::{IVec4, Mat4, Vec4};
use macroquad::camera::{Camera, set_camera, set_default_camera};
use macroquad::material::gl_use_default_material;
use macroquad::miniquad::{self, PassAction, RenderingBackend};
use macroquad::texture::RenderPass;
use macroquad::window::{InternalGlContext, get_internal_gl};

use super::render_target::RenderTarget;

/// A scissor rectangle of this size reaches past the edge of any surface.
const UNBOUNDED: i32 = i16::MAX as i32;

fn with_internal_gl<T>(work: impl FnOnce(InternalGlContext<'_>) -> T) -> T {
    // SAFETY: The renderer only runs on the window's thread, and the context cannot outlive `work`,
    // which makes no call that would borrow it again.
    work(unsafe { get_internal_gl() })
}

/// Runs `work` with miniquad's context. Whatever it draws goes to the GPU at once.
pub fn with_backend<T>(work: impl FnOnce(&mut dyn RenderingBackend) -> T) -> T {
    with_internal_gl(|gl| work(gl.quad_context))
}

/// A rectangle of the window or of a render target that can be drawn into.
#[derive(Clone, Copy, Default)]
pub struct Surface {
    /// The render target, or `None` for the window.
    pub pass: Option<miniquad::RenderPass>,
    /// The left, bottom, width and height in pixels, or `None` for the whole target.
    pub viewport: Option<IVec4>,
    /// Pixels to the left of this column are left untouched.
    pub first_column: Option<i32>,
}

impl From<&RenderTarget> for Surface {
    fn from(target: &RenderTarget) -> Self {
        Self { pass: Some(target.pass), ..Self::default() }
    }
}

impl Surface {
    /// Makes this the target of the draw calls that are queued with macroquad from now on.
    pub fn bind(self) {
        with_internal_gl(|gl| {
            gl.quad_gl.render_pass(self.pass);
            gl.quad_gl.viewport(self.viewport.map(Into::into));
            gl.quad_gl.scissor(self.first_column.map(|left| (left, 0, UNBOUNDED, UNBOUNDED)));
        });
    }

    /// Starts a miniquad render pass that draws here.
    pub fn begin_pass(self, backend: &mut dyn RenderingBackend) {
        backend.begin_pass(self.pass, PassAction::Nothing);
        if let Some(IVec4 { x, y, z: width, w: height }) = self.viewport {
            backend.apply_viewport(x, y, width, height);
        }
        if let Some(left) = self.first_column {
            backend.apply_scissor_rect(left, 0, UNBOUNDED, UNBOUNDED);
        }
    }
}

/// Clears the colour and the depth of `target` at once, and so ahead of every queued draw call.
pub fn clear(target: &RenderTarget, color: Vec4) {
    let pass = target.pass;
    with_backend(|backend| {
        backend.begin_pass(Some(pass), PassAction::clear_color(color.x, color.y, color.z, color.w));
        backend.end_render_pass();
    });
}

/// Starts queueing a scene. Materials get `view_projection` as their `Projection` uniform.
pub fn begin_queue(view_projection: Mat4) {
    set_camera(&MatrixCamera(view_projection));
}

/// Sends the queued draw calls to the GPU, and restores macroquad's default state.
pub fn flush_queue() {
    gl_use_default_material();
    set_default_camera();
    Surface::default().bind();
}

/// A macroquad camera that only supplies a matrix.
struct MatrixCamera(Mat4);

impl Camera for MatrixCamera {
    fn matrix(&self) -> Mat4 {
        self.0
    }

    /// This only affects macroquad's default material. Ours each have their own depth state.
    fn depth_enabled(&self) -> bool {
        false
    }

    fn render_pass(&self) -> Option<RenderPass> {
        None
    }

    fn viewport(&self) -> Option<(i32, i32, i32, i32)> {
        None
    }
}
