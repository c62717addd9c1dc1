//! Finds the faces of the convex hull of a set of points.
//!
//! It tries every plane through three of the points. That is fast enough because a hull has only a
//! few dozen at most, and it gives whole polygons where a faster method would give triangles.

use glam::{Vec2, Vec3};

/// A point counts as lying on a plane if it is within this fraction of the hull's size from it.
const RELATIVE_TOLERANCE: f32 = 1e-4;
/// The corners of a face are sorted along an axis at this angle, in radians. The value is
/// arbitrary: it only has to be unlike the angles in a regular shape, so that no two corners tie.
const SORT_AXIS_ANGLE: f32 = 0.3719;

/// A flat convex polygon on the surface of a hull.
pub struct Face {
    /// The unit normal, which points out of the hull.
    pub normal: Vec3,
    /// The corners, which run anticlockwise about `normal`.
    pub corners: Vec<Vec3>,
}

impl Face {
    /// Returns the distance from the face's plane to `point`, which is negative on the inner side.
    pub fn signed_distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point - self.corners[0])
    }

    /// Whether `triangle` lies in this face's plane, and its `normal` points to the same side.
    fn is_coplanar_with(&self, triangle: [Vec3; 3], normal: Vec3, tolerance: f32) -> bool {
        triangle.iter().all(|&point| self.signed_distance(point).abs() <= tolerance)
            && self.normal.dot(normal) > 0.0
    }
}

/// Returns the faces of the convex hull of `points`. If the points all lie in one plane, there are
/// two faces, back to back.
pub fn faces(points: &[Vec3]) -> Vec<Face> {
    let size = points.iter().map(|point| point.distance(points[0])).fold(0.0, f32::max);
    let tolerance = size * RELATIVE_TOLERANCE;
    let area_tolerance = tolerance * size;

    let mut faces: Vec<Face> = Vec::new();
    for triangle @ [a, b, c] in all_triangles(points) {
        let perpendicular = (b - a).cross(c - a);
        let is_collinear = perpendicular.length() <= area_tolerance;
        if is_collinear {
            continue;
        }
        for normal in [perpendicular.normalize(), -perpendicular.normalize()] {
            let height = |point: &Vec3| normal.dot(*point - a);
            // A plane holds a face of the hull if no point is above it.
            let is_new_face = points.iter().all(|point| height(point) <= tolerance)
                && !faces.iter().any(|face| face.is_coplanar_with(triangle, normal, tolerance));
            if is_new_face {
                let on_plane = points.iter().copied().filter(|point| height(point) >= -tolerance);
                let corners = convex_outline(on_plane.collect(), normal, area_tolerance);
                faces.push(Face { normal, corners });
            }
        }
    }
    faces.retain(|face| face.corners.len() >= 3);
    faces
}

/// Returns every way of choosing three of `points`.
fn all_triangles(points: &[Vec3]) -> impl Iterator<Item = [Vec3; 3]> {
    let count = points.len();
    (0..count).flat_map(move |first| {
        (first + 1..count).flat_map(move |second| {
            (second + 1..count).map(move |third| [points[first], points[second], points[third]])
        })
    })
}

/// Returns the convex outline of coplanar points, anticlockwise about `normal`, by Andrew's
/// monotone chain algorithm. A point that is almost in line with its neighbours is left out.
pub fn convex_outline(mut points: Vec<Vec3>, normal: Vec3, area_tolerance: f32) -> Vec<Vec3> {
    let (tangent, bitangent) = normal.any_orthonormal_pair();
    let direction = Vec2::from_angle(SORT_AXIS_ANGLE);
    let sort_axis = tangent * direction.x + bitangent * direction.y;
    points.sort_by(|a, b| a.dot(sort_axis).total_cmp(&b.dot(sort_axis)));

    let mut outline = Vec::new();
    // One chain goes out along one side of the outline, and a second comes back along the other.
    for _ in 0..2 {
        let chain_start = outline.len();
        for &point in &points {
            // A corner at which the chain would not turn left is inside the outline.
            while let [.., a, b] = outline[chain_start..]
                && Vec3::cross(b - a, point - a).dot(normal) <= area_tolerance
            {
                outline.pop();
            }
            outline.push(point);
        }
        // Each chain ends at the point where the other starts, which is only needed once.
        outline.pop();
        points.reverse();
    }
    outline
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    #[test]
    fn points_inside_a_cube_or_on_its_surface_add_no_faces_or_corners() {
        let mut points = Vec::new();
        for z in [0.0, 1.0] {
            for y in [0.0, 1.0] {
                points.extend([vec3(0.0, y, z), vec3(1.0, y, z)]);
            }
        }
        let inside = Vec3::splat(0.5);
        let on_a_face = vec3(0.5, 0.5, 0.0);
        let on_an_edge = vec3(0.5, 0.0, 0.0);
        let repeated_corner = Vec3::ONE;
        points.extend([inside, on_a_face, on_an_edge, repeated_corner]);

        let faces = faces(&points);
        assert_eq!(faces.len(), 6);
        for Face { normal, corners } in &faces {
            assert_eq!(corners.len(), 4);
            assert_eq!((corners[1] - corners[0]).cross(corners[2] - corners[1]), *normal);
        }
    }

    #[test]
    fn points_in_a_line_have_no_faces() {
        assert!(faces(&[Vec3::ZERO, Vec3::X, Vec3::X * 2.0]).is_empty());
    }
}
