//! The simple geometry that several passes share: a square, and a triangle that covers the frame.

use glam::{Vec2, Vec4, vec2};
use macroquad::models::{Mesh, Vertex};
use macroquad::texture::Texture2D;

use super::stats;

/// The corners of the square from -1 to 1, anticlockwise from the bottom left.
pub const QUAD_CORNERS: [Vec2; 4] =
    [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];

/// Returns one triangle in clip space that is large enough to cover the whole frame. Unlike a quad,
/// it has no diagonal along which pixels would be shaded twice.
pub fn fullscreen_triangle(texture: Option<&Texture2D>) -> Mesh {
    let corners = [vec2(-1.0, -1.0), vec2(3.0, -1.0), vec2(-1.0, 3.0)];
    Mesh {
        vertices: corners.map(clip_space_vertex).into(),
        indices: vec![0, 1, 2],
        texture: texture.cloned(),
    }
}

/// Covers the bound surface with the current material, which gets `texture` as its `Texture`.
pub fn draw_fullscreen(texture: Option<&Texture2D>) {
    stats::draw_counted(&fullscreen_triangle(texture));
}

/// Returns a vertex that holds nothing but a position in clip space.
pub fn clip_space_vertex(position: Vec2) -> Vertex {
    Vertex { position: position.extend(0.0), uv: Vec2::ZERO, color: [0; 4], normal: Vec4::ZERO }
}
