//! Draws straight to the GPU with miniquad, the library beneath macroquad.
//!
//! This is for what comes after a scene's one flush: the upscale, the flash limiter and the user
//! interface. None of those is an effect that a level can set, and drawing them here also leaves
//! macroquad's few material slots to the effects.

use glam::Mat4;
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, RenderingBackend, TextureId,
};
use macroquad::models::{Mesh, Vertex};
use macroquad::texture::Texture2D;

use super::gpu::{Surface, with_backend};
use super::mesh_batch::{MAX_CHUNK_INDICES, MAX_CHUNK_VERTICES};
use super::shader::{DirectPass, DirectPipelines};
use super::{quads, stats};
use crate::content::AssetLibrary;
use crate::content::reader::DiagnosticReport;

/// A vertex buffer and an index buffer with room for one chunk of a mesh batch. They are never
/// freed, because the renderer lasts as long as the window.
#[derive(Clone, Copy)]
struct MeshBuffers {
    vertices: BufferId,
    indices: BufferId,
    index_count: usize,
}

impl MeshBuffers {
    fn new(backend: &mut dyn RenderingBackend, usage: BufferUsage) -> Self {
        let vertices = BufferSource::empty::<Vertex>(MAX_CHUNK_VERTICES);
        let indices = BufferSource::empty::<u16>(MAX_CHUNK_INDICES);
        Self {
            vertices: backend.new_buffer(BufferType::VertexBuffer, usage, vertices),
            indices: backend.new_buffer(BufferType::IndexBuffer, usage, indices),
            index_count: 0,
        }
    }

    fn upload(&mut self, backend: &mut dyn RenderingBackend, mesh: &Mesh) {
        backend.buffer_update(self.vertices, BufferSource::slice(&mesh.vertices));
        backend.buffer_update(self.indices, BufferSource::slice(&mesh.indices));
        self.index_count = mesh.indices.len();
    }
}

pub struct DirectRenderer {
    pipelines: DirectPipelines,
    fullscreen_triangle: MeshBuffers,
    /// Each mesh of the user interface takes the next of these, so none is written twice in a
    /// frame.
    interface_buffers: Vec<MeshBuffers>,
    interface_buffers_used: usize,
}

impl DirectRenderer {
    pub fn new(library: &AssetLibrary) -> Result<Self, DiagnosticReport> {
        let pipelines = DirectPipelines::new(library)?;
        let fullscreen_triangle = with_backend(|backend| {
            let mut buffers = MeshBuffers::new(backend, BufferUsage::Dynamic);
            buffers.upload(backend, &quads::fullscreen_triangle(None));
            buffers
        });
        Ok(Self {
            pipelines,
            fullscreen_triangle,
            interface_buffers: Vec::new(),
            interface_buffers_used: 0,
        })
    }

    pub fn reload(&mut self, library: &AssetLibrary) -> Result<(), DiagnosticReport> {
        self.pipelines.reload(library)
    }

    /// Makes the last frame's interface buffers available again.
    pub fn begin_frame(&mut self) {
        self.interface_buffers_used = 0;
    }

    /// Stretches `source` over `destination`.
    pub fn blit(&self, source: &Texture2D, destination: Surface) {
        self.fullscreen_pass(DirectPass::Blit, &[source], &[], destination);
    }

    /// Covers `destination`. `textures` and `uniforms` are in the order of the pass's descriptor.
    pub fn fullscreen_pass(
        &self,
        pass: DirectPass,
        textures: &[&Texture2D],
        uniforms: &[f32],
        destination: Surface,
    ) {
        self.draw(pass, self.fullscreen_triangle, textures, uniforms, destination);
    }

    /// Draws one chunk of a canvas's text and shapes.
    pub fn draw_interface(
        &mut self,
        mesh: &Mesh,
        texture: &Texture2D,
        projection: Mat4,
        destination: Surface,
    ) {
        let buffers = with_backend(|backend| {
            if self.interface_buffers_used == self.interface_buffers.len() {
                self.interface_buffers.push(MeshBuffers::new(backend, BufferUsage::Stream));
            }
            let buffers = &mut self.interface_buffers[self.interface_buffers_used];
            buffers.upload(backend, mesh);
            *buffers
        });
        self.interface_buffers_used += 1;
        let uniforms = projection.to_cols_array();
        self.draw(DirectPass::Interface, buffers, &[texture], &uniforms, destination);
    }

    fn draw(
        &self,
        pass: DirectPass,
        mesh: MeshBuffers,
        textures: &[&Texture2D],
        uniforms: &[f32],
        destination: Surface,
    ) {
        // miniquad reads as many floats as the pass declares, without a reliable check of its own.
        assert_eq!(uniforms.len(), pass.descriptor().uniform_float_count());
        let textures: Vec<TextureId> =
            textures.iter().map(|texture| texture.raw_miniquad_id()).collect();

        with_backend(|backend| {
            destination.begin_pass(backend);
            backend.apply_pipeline(self.pipelines.get(pass));
            backend.apply_bindings_from_slice(&[mesh.vertices], mesh.indices, &textures);
            backend.apply_uniforms_from_bytes(uniforms.as_ptr().cast(), size_of_val(uniforms));
            backend.draw(0, mesh.index_count as i32, 1);
            backend.end_render_pass();
        });
        stats::count_direct_call(mesh.index_count);
    }
}
