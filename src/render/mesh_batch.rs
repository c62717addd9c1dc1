//! Collects triangles and quads into meshes that fit macroquad's draw call buffers.

use glam::Vec4;
use macroquad::models::{Mesh, Vertex};
use macroquad::texture::Texture2D;

use super::stats;

/// A batch starts a new chunk once the current one has this many vertices.
const FULL_CHUNK_VERTICES: usize = 4096;
/// The polygon that fills a chunk can take it past that number by up to a quad's four vertices.
pub const MAX_CHUNK_VERTICES: usize = FULL_CHUNK_VERTICES + 4;
/// A chunk has the most indices when it is all quads, which have six for every four vertices.
pub const MAX_CHUNK_INDICES: usize = MAX_CHUNK_VERTICES * 3 / 2;

/// macroquad joins chunks into draw calls, and sets aside a full-sized buffer for every call of a
/// frame. More chunks to a call would save calls in a heavy scene, but cost memory in any scene.
const CHUNKS_PER_DRAW: usize = 4;
/// The size of vertex buffer that macroquad is configured with. It never uses the last element.
pub const MAX_DRAW_VERTICES: usize = CHUNKS_PER_DRAW * MAX_CHUNK_VERTICES + 1;
/// The size of index buffer that macroquad is configured with. It never uses the last element.
pub const MAX_DRAW_INDICES: usize = CHUNKS_PER_DRAW * MAX_CHUNK_INDICES + 1;

/// Any number of polygons that share a texture. They are stored as a list of small meshes, called
/// chunks, because macroquad cuts short a mesh that is too large for one draw call.
pub struct MeshBatch {
    full_chunks: Vec<Mesh>,
    current_chunk: Mesh,
}

impl MeshBatch {
    pub fn new(texture: Option<&Texture2D>) -> Self {
        Self { full_chunks: Vec::new(), current_chunk: empty_mesh(texture) }
    }

    /// Adds a triangle or a convex quad, as a fan of triangles from its first vertex.
    pub fn add_polygon(&mut self, vertices: impl IntoIterator<Item = Vertex>) {
        let chunk = &mut self.current_chunk;
        let first = chunk.vertices.len() as u16;
        chunk.vertices.extend(vertices);
        for last in first + 2..chunk.vertices.len() as u16 {
            chunk.indices.extend([first, last - 1, last]);
        }
        if chunk.vertices.len() >= FULL_CHUNK_VERTICES {
            let next_chunk = empty_mesh(chunk.texture.as_ref());
            self.full_chunks.push(std::mem::replace(chunk, next_chunk));
        }
    }

    /// Returns the chunks that are not empty, in the order in which they were filled.
    pub fn into_chunks(self) -> impl Iterator<Item = Mesh> {
        let chunks = self.full_chunks.into_iter().chain([self.current_chunk]);
        chunks.filter(|chunk| !chunk.vertices.is_empty())
    }

    /// Queues everything with macroquad, to be drawn with the current material.
    pub fn draw(self) {
        for chunk in self.into_chunks() {
            stats::draw_counted(&chunk);
        }
    }
}

pub fn empty_mesh(texture: Option<&Texture2D>) -> Mesh {
    Mesh { vertices: Vec::new(), indices: Vec::new(), texture: texture.cloned() }
}

/// Converts a colour whose channels run from 0 to 1 to the bytes that a vertex holds.
pub fn color_bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(fraction_to_byte)
}

/// Scales a value from 0 to 1 to the nearest byte. A value outside that range is clamped.
pub fn fraction_to_byte(fraction: f32) -> u8 {
    (fraction * 255.0 + 0.5) as u8
}
