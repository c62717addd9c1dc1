//! The convex hull of a handful of points, by trying every plane through three of them.

use glam::{Vec2, Vec3};

pub struct Face {
    pub normal: Vec3,
    /// Anticlockwise about the normal.
    pub corners: Vec<Vec3>,
}

impl Face {
    /// Negative inside.
    pub fn signed_distance(&self, point: Vec3) -> f32 {
        self.normal.dot(point - self.corners[0])
    }
}

/// Points in one plane give two faces, back to back.
pub fn faces(points: &[Vec3]) -> Vec<Face> {
    let size = points.iter().map(|point| point.distance(points[0])).fold(0.0, f32::max);
    let tolerance = size * 1e-4;
    let mut faces: Vec<Face> = Vec::new();
    for (first, &a) in points.iter().enumerate() {
        for (second, &b) in points.iter().enumerate().skip(first + 1) {
            for &c in &points[second + 1..] {
                let area = (b - a).cross(c - a);
                if area.length() <= tolerance * size {
                    continue;
                }
                for normal in [area.normalize(), -area.normalize()] {
                    let is_known = || {
                        faces.iter().any(|face| {
                            [a, b, c].iter().all(|it| face.signed_distance(*it).abs() <= tolerance)
                                && face.normal.dot(normal) > 0.0
                        })
                    };
                    if points.iter().all(|point| normal.dot(*point - a) <= tolerance) && !is_known()
                    {
                        let on_plane =
                            points.iter().filter(|point| normal.dot(**point - a) >= -tolerance);
                        faces.push(Face {
                            normal,
                            corners: outline(on_plane.copied().collect(), normal, tolerance * size),
                        });
                    }
                }
            }
        }
    }
    faces.retain(|face| face.corners.len() >= 3);
    faces
}

/// The convex outline of points in a plane, by Andrew's monotone chain.
fn outline(mut points: Vec<Vec3>, normal: Vec3, least_area: f32) -> Vec<Vec3> {
    // Along no axis of the model, so that no two corners of a tidy shape tie.
    let (first_axis, second_axis) = normal.any_orthonormal_pair();
    let slant = Vec2::from_angle(0.3719);
    let axis = first_axis * slant.x + second_axis * slant.y;
    points.sort_by(|a, b| a.dot(axis).total_cmp(&b.dot(axis)));
    let mut outline = Vec::new();
    for _ in 0..2 {
        let start = outline.len();
        for &point in &points {
            while let [.., a, b] = outline[start..]
                && Vec3::cross(b - a, point - a).dot(normal) <= least_area
            {
                outline.pop();
            }
            outline.push(point);
        }
        outline.pop();
        points.reverse();
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cube_has_six_square_faces_whatever_lies_inside_or_on_it() {
        let mut points: Vec<Vec3> = (0..8)
            .map(|bits| Vec3::from([1, 2, 4].map(|bit| f32::from(bits & bit != 0))))
            .collect();
        points.extend([
            Vec3::splat(0.5),
            Vec3::new(0.5, 0.5, 0.0),
            Vec3::new(0.5, 0.0, 0.0),
            Vec3::ONE,
        ]);
        let faces = faces(&points);
        assert_eq!(faces.iter().map(|face| face.corners.len()).collect::<Vec<_>>(), [4; 6]);
        for Face { normal, corners } in &faces {
            assert_eq!((corners[1] - corners[0]).cross(corners[2] - corners[1]), *normal);
        }
    }

    #[test]
    fn points_in_a_line_have_no_faces() {
        assert!(faces(&[Vec3::ZERO, Vec3::X, Vec3::X * 2.0]).is_empty());
    }
}
