//! Draws quads, polygons and lines on a [`Canvas`].

use glam::{Vec2, Vec4, vec2};

use super::{Canvas, FieldEdge};
use crate::render::font::{EDGE_VALUE, Font};

/// Shapes sample a part of the font atlas where the field is 1, which this edge makes opaque.
const SOLID_EDGE: FieldEdge = FieldEdge { threshold: EDGE_VALUE, softness: 0.1 };
/// A mitre's length is divided by a number that nears 0 at a very sharp corner. That number is kept
/// above this, so that the corner does not grow a long spike.
const MIN_MITER_DIVISOR: f32 = 0.3;

impl Canvas<'_> {
    /// Draws a quad from four corners, each with its own colour. Its edges are not anti-aliased.
    pub fn quad(&mut self, corners: [(Vec2, Vec4); 4]) {
        let vertices = corners
            .map(|(position, color)| self.vertex(position, Font::SOLID_UV, color, SOLID_EDGE));
        self.add_quad(vertices);
    }

    /// Draws an axis-aligned rectangle that fades from one colour at its top to another below.
    pub fn gradient_rect(
        &mut self,
        top_left: Vec2,
        bottom_right: Vec2,
        [top_color, bottom_color]: [Vec4; 2],
    ) {
        self.quad([
            (top_left, top_color),
            (vec2(bottom_right.x, top_left.y), top_color),
            (bottom_right, bottom_color),
            (vec2(top_left.x, bottom_right.y), bottom_color),
        ]);
    }

    /// Fills a convex polygon, whose corners may run either way round. It is anti-aliased by a
    /// fringe along its edges, which is one pixel wide and fades to transparent.
    pub fn polygon(&mut self, corners: &[Vec2], color: Vec4) {
        let count = corners.len();
        let center = corners.iter().sum::<Vec2>() / count as f32;
        // Each fringe is a pair of points, half a pixel inside a corner and half a pixel outside.
        let fringes: Vec<[Vec2; 2]> = (0..count)
            .map(|index| {
                let offset = miter(corners, index, center) * self.pixel_size / 2.0;
                [corners[index] - offset, corners[index] + offset]
            })
            .collect();

        // The interior is a fan of quads. If a triangle is left over, its last corner is repeated.
        for second in (1..count.saturating_sub(1)).step_by(2) {
            let indices = [0, second, second + 1, (second + 2).min(count - 1)];
            self.quad(indices.map(|index| (fringes[index][0], color)));
        }

        let transparent = color.with_w(0.0);
        for index in 0..count {
            let [inner, outer] = fringes[index];
            let [next_inner, next_outer] = fringes[(index + 1) % count];
            self.quad([
                (inner, color),
                (outer, transparent),
                (next_outer, transparent),
                (next_inner, color),
            ]);
        }
    }

    /// Draws an anti-aliased line, which is never thinner than one pixel of the output.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Vec4) {
        let to_edge = (to - from).perp().normalize_or_zero() * width.max(self.pixel_size) / 2.0;
        self.polygon(&[from - to_edge, to - to_edge, to + to_edge, from + to_edge], color);
    }

    /// Draws a line from each corner to the next, and from the last one back to the first.
    pub fn outline(&mut self, corners: &[Vec2], width: f32, color: Vec4) {
        for (index, corner) in corners.iter().enumerate() {
            self.line(*corner, corners[(index + 1) % corners.len()], width, color);
        }
    }
}

/// Returns how far a corner of a convex polygon moves when both its edges move out by one unit.
fn miter(corners: &[Vec2], index: usize, center: Vec2) -> Vec2 {
    let count = corners.len();
    let outward_normal = |start: Vec2, end: Vec2| {
        let normal = (end - start).perp().normalize_or_zero();
        normal * normal.dot(start - center).signum()
    };
    let incoming = outward_normal(corners[(index + count - 1) % count], corners[index]);
    let outgoing = outward_normal(corners[index], corners[(index + 1) % count]);
    (incoming + outgoing) / (1.0 + incoming.dot(outgoing)).max(MIN_MITER_DIVISOR)
}
