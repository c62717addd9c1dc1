//! Turns glows, sprites and bursts into quads.

use glam::{Vec2, Vec3, Vec4, vec2, vec4};
use macroquad::models::{Mesh, Vertex};
use macroquad::texture::Texture2D;

use super::stats;
use super::textures::{SPRITE_CELLS, SPRITE_RADIUS, SPRITE_SIDE};
use crate::content::format::MAX_PALETTES;
use crate::view::scene::{Camera, Glow, GlowShape, ParticleBurst, Sprite};

pub const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
/// A batch starts a new chunk once it has this many vertices.
const CHUNK_VERTICES: usize = 4096;
/// A chunk can overrun by one quad, and each vertex brings at most one and a half indices.
pub const MAX_CHUNK_VERTICES: usize = CHUNK_VERTICES + 4;
pub const MAX_CHUNK_INDICES: usize = MAX_CHUNK_VERTICES * 3 / 2;

/// macroquad joins chunks into draw calls, and sets aside a full-sized buffer for every call of a
/// frame. More chunks to a call would save calls in a heavy scene, and cost memory in any scene.
const CHUNKS_PER_DRAW: usize = 4;
/// The capacities that macroquad is configured with. It always leaves the last place empty.
pub const MAX_DRAW_VERTICES: usize = CHUNKS_PER_DRAW * MAX_CHUNK_VERTICES + 1;
pub const MAX_DRAW_INDICES: usize = CHUNKS_PER_DRAW * MAX_CHUNK_INDICES + 1;

/// Collects quads and triangles, in chunks that are small enough for one draw call.
pub struct MeshBatch {
    full_chunks: Vec<Mesh>,
    chunk: Mesh,
}

impl MeshBatch {
    pub fn new(texture: Option<&Texture2D>) -> Self {
        Self { full_chunks: Vec::new(), chunk: empty_mesh(texture) }
    }

    /// Adds a triangle or a convex quad.
    pub fn add_polygon(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let chunk = &mut self.chunk;
        let first = chunk.vertices.len() as u16;
        chunk.vertices.extend(corners);
        for last in first + 2..chunk.vertices.len() as u16 {
            chunk.indices.extend([first, last - 1, last]);
        }
        if chunk.vertices.len() >= CHUNK_VERTICES {
            let next_chunk = empty_mesh(chunk.texture.as_ref());
            self.full_chunks.push(std::mem::replace(chunk, next_chunk));
        }
    }

    pub fn into_chunks(self) -> impl Iterator<Item = Mesh> {
        self.full_chunks.into_iter().chain([self.chunk]).filter(|chunk| !chunk.vertices.is_empty())
    }

    /// Queues everything with macroquad, to be drawn with the material in use.
    pub fn draw(self) {
        self.into_chunks().for_each(|chunk| stats::draw_counted(&chunk));
    }
}

fn empty_mesh(texture: Option<&Texture2D>) -> Mesh {
    Mesh { vertices: Vec::new(), indices: Vec::new(), texture: texture.cloned() }
}

pub fn color_bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
}

/// One triangle that covers the whole frame, in clip space.
pub fn fullscreen_triangle(texture: Option<&Texture2D>) -> Mesh {
    let corners = [vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0)];
    Mesh {
        vertices: corners.map(clip_vertex).into(),
        indices: vec![0, 1, 2],
        texture: texture.cloned(),
    }
}

pub fn draw_fullscreen(texture: Option<&Texture2D>) {
    stats::draw_counted(&fullscreen_triangle(texture));
}

/// A vertex that holds nothing but a position in clip space.
pub fn clip_vertex(position: Vec2) -> Vertex {
    Vertex { position: position.extend(0.0), uv: Vec2::ZERO, color: [0; 4], normal: Vec4::ZERO }
}

pub fn draw_glows<'a>(glows: impl IntoIterator<Item = &'a Glow>) {
    let mut quads = MeshBatch::new(None);
    for glow in glows {
        // The radius of the peak, its width, and the strength and haste of the scrolling texture.
        let normal = match glow.shape {
            GlowShape::Disc | GlowShape::Line => vec4(0.0, 1.0, 0.0, 0.0),
            GlowShape::Ring { band_width: band } => vec4(1.0 - band, band, 0.0, 0.0),
            GlowShape::Flame => vec4(0.0, 1.0, 0.6, 14.0),
        };
        let color = color_bytes(glow.color.extend(glow.strength));
        quads.add_polygon(CORNERS.map(|corner| Vertex {
            position: glow.center + glow.axes[0] * corner.x + glow.axes[1] * corner.y,
            uv: if glow.shape == GlowShape::Line { vec2(0.0, corner.y) } else { corner },
            color,
            normal,
        }));
    }
    quads.draw();
}

/// `thickness` is the outline's, in texels, and `rows` is the height of the frame.
pub fn draw_sprites(sprites: &[Sprite], camera: &Camera, thickness: f32, rows: f32) {
    let mut far_first: Vec<&Sprite> = sprites.iter().collect();
    far_first.sort_by(|a, b| a.center.z.total_cmp(&b.center.z));
    let mut quads = MeshBatch::new(None);
    for sprite in far_first {
        let texels_in_a_pixel =
            camera.pixel_size_at(sprite.center) * 720.0 / rows * SPRITE_RADIUS / sprite.radius;
        // No more of the cell than the shape and its outline can fill.
        let texels = (SPRITE_RADIUS * 1.08 + thickness * sprite.outline_scale + texels_in_a_pixel)
            .min(SPRITE_SIDE as f32 / 2.0);
        let reach = Vec2::from_angle(sprite.angle) * sprite.radius * texels / SPRITE_RADIUS;
        let middle = vec2(sprite.icon as u8 as f32 + 0.5, 0.5);
        let row = (sprite.palette as f32 + 0.5) / MAX_PALETTES as f32;
        quads.add_polygon(CORNERS.map(|corner| Vertex {
            position: sprite.center + camera.rotation * reach.rotate(corner).extend(0.0),
            uv: (middle + corner * texels / SPRITE_SIDE as f32) / vec2(SPRITE_CELLS as f32, 1.0),
            color: color_bytes(Vec3::ONE.extend(sprite.opacity)),
            normal: vec4(row, sprite.outline_scale, texels_in_a_pixel, 0.0),
        }));
    }
    quads.draw();
}

pub fn draw_bursts(bursts: &[ParticleBurst]) {
    let mut quads = MeshBatch::new(None);
    for burst in bursts {
        let color = color_bytes(burst.color.extend(1.0));
        for particle in 0..burst.count {
            // Small seeds keep enough bits after the point for the shader's sequence.
            let normal = vec4(
                (burst.seed % 2048 + particle) as f32,
                burst.age,
                burst.spread_scale,
                burst.lifetime_scale,
            );
            quads.add_polygon(CORNERS.map(|uv| Vertex {
                position: burst.origin,
                uv,
                color,
                normal,
            }));
        }
    }
    quads.draw();
}
