//! Joins an imported model's triangles into flat faces, and finds the edges at which it folds.
//!
//! The game draws a line of light along the edges of each face. Triangles as they come would have
//! one across every flat side, and all over every curve.

use std::collections::BTreeMap;

use glam::Vec3;
use indexmap::IndexSet;

use super::{ModelFace, ModelPart};

/// Two triangles are in one plane if the cosine of the angle between them is over this.
const FLAT_COSINE: f32 = 0.9999;
/// An edge is a crease if the cosine of the angle between its faces is under this, at 25 degrees.
const CREASE_COSINE: f32 = 0.906;
/// A triangle is left out if it is thinner than this fraction of its length.
const MIN_THINNESS: f32 = 1e-5;
/// Joining stops at this many corners, because each join looks at all of them.
const MAX_CORNERS: usize = 32;

/// A face whose corners index the points of the whole model.
struct Polygon {
    corners: Vec<usize>,
    normal: Vec3,
    part: usize,
}

impl Polygon {
    fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        let next_corners = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(next_corners).map(|(from, to)| [*from, *to])
    }

    /// Takes in `triangle` if they share an edge and make a flat, convex face. Returns whether it
    /// did.
    fn absorb(&mut self, triangle: &Self, point: impl Fn(usize) -> Vec3) -> bool {
        let count = self.corners.len();
        let is_alike = self.part == triangle.part && self.normal.dot(triangle.normal) > FLAT_COSINE;
        let is_shared = |[from, to]: [usize; 2]| triangle.edges().any(|edge| edge == [to, from]);
        if !is_alike || count >= MAX_CORNERS {
            return false;
        }
        let Some(edge) = self.edges().position(is_shared) else { return false };
        let Some(&tip) = triangle.corners.iter().find(|it| !self.corners.contains(it)) else {
            return false;
        };

        let corner = |offset: usize| point(self.corners[(edge + offset) % count]);
        let turns_left = |a: Vec3, b: Vec3, c: Vec3| (b - a).cross(c - b).dot(self.normal) > 0.0;
        let is_convex = turns_left(corner(count - 1), corner(0), point(tip))
            && turns_left(point(tip), corner(1), corner(2));
        if is_convex {
            self.corners.insert(edge + 1, tip);
        }
        is_convex
    }
}

/// Gives `parts` their points and faces. Each triangle comes with the index of its part.
pub fn fill_parts(triangles: &[([Vec3; 3], usize)], parts: &mut [ModelPart]) {
    // Files repeat a point for each normal that it has, so points are matched by their positions.
    let mut point_bits: IndexSet<[u32; 3]> = IndexSet::new();
    let mut polygons: Vec<Polygon> = Vec::new();
    for &(corners, part) in triangles {
        let Some(normal) = normal_of(corners) else { continue };
        // Adding zero turns -0 into 0, which mirrored halves of a model differ by.
        let mut index_of =
            |point: Vec3| point_bits.insert_full((point + 0.0).to_array().map(f32::to_bits)).0;
        let triangle = Polygon { corners: corners.map(&mut index_of).into(), normal, part };
        // The triangles that a face was cut into follow one another in a file.
        let point = |index: usize| Vec3::from(point_bits[index].map(f32::from_bits));
        if !polygons.last_mut().is_some_and(|last| last.absorb(&triangle, point)) {
            polygons.push(triangle);
        }
    }

    let normal_beside: BTreeMap<[usize; 2], Vec3> = (polygons.iter())
        .flat_map(|polygon| polygon.edges().map(|[from, to]| ([to, from], polygon.normal)))
        .collect();
    // The renderer skips faces that are turned away, which would leave a sheet with no back.
    let is_open =
        polygons.iter().flat_map(Polygon::edges).any(|it| !normal_beside.contains_key(&it));

    let mut points_by_part = vec![IndexSet::new(); parts.len()];
    for polygon in &polygons {
        let is_crease = |edge: [usize; 2]| {
            normal_beside.get(&edge).is_none_or(|other| other.dot(polygon.normal) < CREASE_COSINE)
        };
        let points = &mut points_by_part[polygon.part];
        let face = ModelFace {
            corners: polygon.corners.iter().map(|corner| points.insert_full(*corner).0).collect(),
            normal: polygon.normal,
            creases: polygon.edges().map(is_crease).collect(),
        };
        let back = is_open.then(|| back_of(&face));
        parts[polygon.part].faces.extend([face].into_iter().chain(back));
    }
    for (part, points) in parts.iter_mut().zip(points_by_part) {
        let position = |index: usize| Vec3::from(point_bits[index].map(f32::from_bits));
        part.points = points.into_iter().map(position).collect();
    }
}

fn normal_of([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    let longest_side = a.distance(b).max(b.distance(c)).max(c.distance(a));
    let twice_area = (b - a).cross(c - a);
    twice_area.try_normalize().filter(|_| twice_area.length() > MIN_THINNESS * longest_side.powi(2))
}

fn back_of(face: &ModelFace) -> ModelFace {
    let mut back = ModelFace { normal: -face.normal, ..face.clone() };
    back.corners.reverse();
    // Each edge now starts at the corner where it used to end.
    back.creases.reverse();
    back.creases.rotate_left(1);
    back
}
