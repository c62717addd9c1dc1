//! Cuts polygons and strips into facets, and works out each vertex's distances to their edges.
//!
//! The shader draws a glowing bevel from those distances, as [`super::submesh`] explains.

use glam::{Vec2, Vec3, Vec4};

use super::submesh::{Facet, FacetVertex, FresnelWeight, Submesh};
use crate::render::vertex_packing::pack_edge_distance;

/// An edge distance that is wider than any bevel, for an edge that should not be drawn.
const BEYOND_BEVEL: f32 = 2.0;
/// A polygon's bevel may cover this fraction of the distance from its centre to the nearest edge.
const POLYGON_MAX_BEVEL_FRACTION: f32 = 0.85;
/// Each of a strip's two bevels may cover this fraction of its width.
const STRIP_MAX_BEVEL_FRACTION: f32 = 0.45;

/// Most facets are lit and fogged only at their vertices, which would show on a long one. So a quad
/// that runs along the track is cut into segments of at most this length, in local units.
const MAX_SEGMENT_LENGTH: f32 = 24.0;
/// A quad is never cut into more segments than this, even if that leaves them too long.
const MAX_SEGMENTS: f32 = 128.0;

/// A line straight across a strip. The strip has one quad between each of these and the next.
#[derive(Clone, Copy)]
pub struct CrossSection {
    pub start: Vec3,
    pub end: Vec3,
    /// The normal of the strip's surface along this line.
    pub normal: Vec3,
}

/// A vertex whose edge distances are still floats, so that it can be interpolated.
#[derive(Clone, Copy)]
struct UnpackedVertex {
    position: Vec3,
    normal: Vec3,
    /// The distances to four edges of the face, as multiples of the widest bevel that fits on it.
    edge_distances: Vec4,
}

impl UnpackedVertex {
    fn new(position: Vec3, normal: Vec3, edge_distances: Vec4) -> Self {
        Self { position, normal, edge_distances }
    }

    fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            position: self.position.lerp(other.position, t),
            normal: self.normal.lerp(other.normal, t),
            edge_distances: self.edge_distances * (1.0 - t) + other.edge_distances * t,
        }
    }

    /// Returns the finished vertex, which is rigid and has no ambient occlusion.
    fn pack(self) -> FacetVertex {
        FacetVertex {
            position: self.position.into(),
            normal: self.normal.into(),
            edge_distances: self.edge_distances.to_array().map(pack_edge_distance),
            sway: 0.0,
            ambient_occlusion: u8::MAX,
        }
    }
}

impl Submesh {
    /// Adds a flat convex face, whose `corners` run anticlockwise about `normal`.
    pub fn add_polygon(
        &mut self,
        corners: &[Vec3],
        normal: Vec3,
        fresnel_weight: FresnelWeight,
        has_bevel: bool,
    ) {
        self.add_polygon_with_edges(corners, normal, fresnel_weight, &|_| has_bevel);
    }

    /// Adds a face as [`Self::add_polygon`] does, with a bevel along only some of its edges.
    /// `has_bevel` is given the index of the corner at which an edge starts.
    pub fn add_polygon_with_edges(
        &mut self,
        corners: &[Vec3],
        normal: Vec3,
        fresnel_weight: FresnelWeight,
        has_bevel: &dyn Fn(usize) -> bool,
    ) {
        let count = corners.len();
        let corner = |index: usize| corners[index % count];
        // Each edge is numbered after the corner at which it starts.
        let distance_to_edge = |edge: usize, point: Vec3| {
            let inward = normal.cross(corner(edge + 1) - corner(edge)).normalize();
            inward.dot(point - corner(edge))
        };
        let center = corners.iter().sum::<Vec3>() / count as f32;
        let nearest_edge_distance =
            (0..count).map(|edge| distance_to_edge(edge, center)).fold(f32::MAX, f32::min);
        let max_bevel = nearest_edge_distance * POLYGON_MAX_BEVEL_FRACTION;

        let mut add_part = |points: &[Vec3], first_edge: usize| {
            let edges = [0, 1, 2, 3].map(|offset| first_edge + offset);
            let vertex_at = |&point: &Vec3| {
                let in_bevels = |edge: usize| {
                    if has_bevel(edge % count) {
                        distance_to_edge(edge, point) / max_bevel
                    } else {
                        BEYOND_BEVEL
                    }
                };
                UnpackedVertex::new(point, normal, edges.map(in_bevels).into())
            };
            let vertices: Vec<UnpackedVertex> = points.iter().map(vertex_at).collect();
            self.add_facets(&vertices, max_bevel, fresnel_weight);
        };
        if count <= 4 {
            add_part(corners, 0);
            return;
        }
        // A vertex has room for only four distances, so a larger polygon is cut into wedges round
        // its centre. Each wedge measures to its own two edges and to the edge on either side.
        for first_corner in (0..count).step_by(2) {
            let last_corner = count.min(first_corner + 2);
            let wedge: Vec<Vec3> =
                (first_corner..=last_corner).map(corner).chain([center]).collect();
            let previous_edge = first_corner + count - 1;
            add_part(&wedge, previous_edge);
        }
    }

    /// Adds a ribbon of quads through `sections`. It has a bevel along each side, but none across.
    pub fn add_strip(&mut self, sections: &[CrossSection], fresnel_weight: FresnelWeight) {
        let width_in_bevels = 1.0 / STRIP_MAX_BEVEL_FRACTION;
        let start_distances = Vec4::new(0.0, width_in_bevels, BEYOND_BEVEL, BEYOND_BEVEL);
        let end_distances = Vec4::new(width_in_bevels, 0.0, BEYOND_BEVEL, BEYOND_BEVEL);

        for (current, next) in sections.iter().zip(sections.iter().skip(1)) {
            let mut vertices = [
                UnpackedVertex::new(current.start, current.normal, start_distances),
                UnpackedVertex::new(next.start, next.normal, start_distances),
                UnpackedVertex::new(next.end, next.normal, end_distances),
                UnpackedVertex::new(current.end, current.normal, end_distances),
            ];
            let is_clockwise = winding_normal(&vertices).dot(current.normal) < 0.0;
            if is_clockwise {
                vertices.reverse();
            }
            let max_bevel = current.start.distance(current.end) * STRIP_MAX_BEVEL_FRACTION;
            self.add_facets(&vertices, max_bevel, fresnel_weight);
        }
    }

    /// Adds one quad of the unit sphere, on which each position is also the normal.
    pub fn add_sphere_quad(&mut self, corners: [Vec3; 4]) {
        let vertices =
            corners.map(|corner| UnpackedVertex::new(corner, corner, Vec4::splat(BEYOND_BEVEL)));
        // The sphere has no edges, so its radius stands in for the widest bevel.
        let max_bevel = 1.0;
        self.add_facets(&vertices, max_bevel, FresnelWeight::Full);
    }

    /// Adds a triangle or a quad, as several facets if it is long, or as none if it has no area.
    fn add_facets(
        &mut self,
        vertices: &[UnpackedVertex],
        max_bevel: f32,
        fresnel_weight: FresnelWeight,
    ) {
        let Some(normal) = winding_normal(vertices).try_normalize() else { return };
        let is_curved = vertices.iter().any(|vertex| vertex.normal != vertices[0].normal);
        for segment in subdivide_along_z(vertices) {
            self.facets.push(Facet {
                vertices: segment.into_iter().map(UnpackedVertex::pack).collect(),
                normal: normal.into(),
                max_bevel,
                fresnel_weight,
                is_curved,
            });
        }
    }
}

/// Returns a vector, of any length, about which a triangle's or quad's vertices run anticlockwise.
/// It crosses the diagonals, which works even when two neighbouring vertices coincide.
fn winding_normal(vertices: &[UnpackedVertex]) -> Vec3 {
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| vertices[index % vertices.len()].position);
    (c - a).cross(d - b)
}

/// Cuts a quad that has two equal edges along z into segments, and leaves anything else whole.
/// Neighbouring quads of that kind are cut at the same places, so no cracks open between them.
fn subdivide_along_z(vertices: &[UnpackedVertex]) -> Vec<Vec<UnpackedVertex>> {
    let Some([a, b, c, d]) = as_quad_along_z(vertices) else { return vec![vertices.to_vec()] };
    let length = a.position.distance(b.position);
    let count = (length / MAX_SEGMENT_LENGTH).ceil().min(MAX_SEGMENTS) as u32;
    let segment = |index: u32| {
        let start = index as f32 / count as f32;
        let end = (index + 1) as f32 / count as f32;
        vec![a.lerp(b, start), a.lerp(b, end), d.lerp(c, end), d.lerp(c, start)]
    };
    (0..count).map(segment).collect()
}

/// Returns a quad's vertices as `[a, b, c, d]`, in an order such that the edges from `a` to `b` and
/// from `d` to `c` are equal and parallel to z. Returns `None` if there is no such order.
fn as_quad_along_z(vertices: &[UnpackedVertex]) -> Option<[UnpackedVertex; 4]> {
    let &[a, b, c, d] = vertices else { return None };
    [[a, b, c, d], [b, c, d, a]].into_iter().find(|[a, b, c, d]| {
        let edge = b.position - a.position;
        edge.truncate() == Vec2::ZERO && edge == c.position - d.position
    })
}
