//! Cuts what is drawn on a [`Canvas`] to a band across it, for lists that scroll.

use std::ops::Range;

use glam::Vec4;
use macroquad::models::Vertex;

use super::Canvas;

impl Canvas<'_> {
    /// Runs `draw`, and keeps only what it draws between two heights on the canvas.
    pub fn with_clip(&mut self, heights: Range<f32>, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip.replace(heights.start * self.zoom..heights.end * self.zoom);
        draw(self);
        self.clip = outer;
    }

    /// Returns the triangles of `quad` that are inside the clip, or `None` if all of it is.
    pub(super) fn clipped(&self, quad: &[Vertex; 4]) -> Option<Vec<[Vertex; 3]>> {
        let band = self.clip.as_ref()?;
        if quad.iter().all(|vertex| band.contains(&vertex.position.y)) {
            return None;
        }
        let polygon = cut(&cut(quad, |y| y - band.start), |y| band.end - y);
        let edges = polygon.windows(2).skip(1);
        Some(edges.map(|edge| [polygon[0], edge[0], edge[1]]).collect())
    }
}

/// Returns the part of a convex polygon in which `depth_at` its height is positive.
fn cut(polygon: &[Vertex], depth_at: impl Fn(f32) -> f32) -> Vec<Vertex> {
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let [from_depth, to_depth] = [from, to].map(|vertex| depth_at(vertex.position.y));
        if from_depth >= 0.0 {
            kept.push(*from);
        }
        if (from_depth >= 0.0) != (to_depth >= 0.0) {
            kept.push(between(from, to, from_depth / (from_depth - to_depth)));
        }
    }
    kept
}

fn between(from: &Vertex, to: &Vertex, fraction: f32) -> Vertex {
    let color_of = |vertex: &Vertex| Vec4::from(vertex.color.map(f32::from));
    Vertex {
        position: from.position.lerp(to.position, fraction),
        uv: from.uv.lerp(to.uv, fraction),
        color: color_of(from).lerp(color_of(to), fraction).to_array().map(|it| it as u8),
        ..*from
    }
}
