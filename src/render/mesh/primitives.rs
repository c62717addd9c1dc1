//! Builds the meshes that need no model file: the shapes of obstacles, and a sphere.
//!
//! Each obstacle's mesh matches its collision shape in `sim::shapes`, so that the ship hits exactly
//! what the player sees. Every mesh is centred on the origin.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::facet_builder::CrossSection;
use super::hull;
use super::submesh::{FresnelWeight, Submesh};
use crate::content::ObstacleGeometry;
use crate::content::format::ObstacleShape;

/// How many straight segments make up a quarter circle of a pillar.
const PILLAR_SEGMENTS_PER_CORNER: u32 = 4;
/// How many straight segments make up a quarter circle of a ring or an arch.
const BAND_SEGMENTS_PER_CORNER: u32 = 10;
/// Two points of an outline are merged if they are closer than this fraction of its corner radius.
const MERGE_DISTANCE_FRACTION: f32 = 0.01;
/// How many rows of quads the sphere has from pole to pole.
const SPHERE_ROWS: usize = 24;
/// How many quads there are in each of those rows.
const SPHERE_COLUMNS: usize = 48;

/// A point on the outline of a two-dimensional shape.
#[derive(Clone, Copy)]
struct OutlinePoint {
    position: Vec2,
    /// The unit normal, which points out of the shape.
    normal: Vec2,
}

impl OutlinePoint {
    /// Returns the point that is `distance` inside the outline from here.
    fn inset(self, distance: f32) -> Vec2 {
        self.position - self.normal * distance
    }
}

pub fn build_obstacle(geometry: &ObstacleGeometry) -> Submesh {
    let half_size = geometry.size.as_vec3() / 2.0;
    let thickness = geometry.thickness as f32;
    let square_at_height =
        |y: f32| [vec3(-1.0, y, -1.0), vec3(1.0, y, -1.0), vec3(1.0, y, 1.0), vec3(-1.0, y, 1.0)];
    let base = square_at_height(-1.0);

    match geometry.shape {
        ObstacleShape::Box => build_hull(&[base, square_at_height(1.0)].concat(), half_size),
        ObstacleShape::Pyramid => build_hull(&[&base[..], &[Vec3::Y]].concat(), half_size),
        ObstacleShape::Diamond => {
            build_hull(&[Vec3::AXES, Vec3::AXES.map(|axis| -axis)].concat(), half_size)
        }
        ObstacleShape::Pillar => build_pillar(half_size),
        ObstacleShape::Ring => build_ring(half_size, thickness),
        ObstacleShape::Arch => build_arch(half_size, thickness),
    }
}

/// Builds the convex hull of points whose coordinates run from -1 to 1, stretched by `half_size`.
fn build_hull(unit_points: &[Vec3], half_size: Vec3) -> Submesh {
    let mut submesh = Submesh::default();
    // The hull is found before stretching, because its tolerance could swallow a very thin shape.
    for face in hull::faces(unit_points) {
        let corners: Vec<Vec3> = face.corners.iter().map(|&corner| corner * half_size).collect();
        let normal = (face.normal / half_size).normalize();
        add_obstacle_face(&mut submesh, &corners, normal);
    }
    submesh
}

fn add_obstacle_face(submesh: &mut Submesh, corners: &[Vec3], normal: Vec3) {
    let has_bevel = true;
    submesh.add_polygon(corners, normal, FresnelWeight::Medium, has_bevel);
}

fn build_pillar(half_size: Vec3) -> Submesh {
    let radius = half_size.x.min(half_size.z);
    let outline = rounded_rectangle(half_size.xz(), radius, 4, PILLAR_SEGMENTS_PER_CORNER);
    // The outline is horizontal, so its second coordinate is the mesh's z.
    let at_height = |point: Vec2, y: f32| vec3(point.x, y, point.y);
    let mut submesh = Submesh::default();

    let side: Vec<CrossSection> = close_loop(&outline)
        .iter()
        .map(|point| CrossSection {
            start: at_height(point.position, -half_size.y),
            end: at_height(point.position, half_size.y),
            normal: at_height(point.normal, 0.0),
        })
        .collect();
    submesh.add_strip(&side, FresnelWeight::Full);

    let cap_corners = |y: f32| outline.iter().map(move |point| at_height(point.position, y));
    let top: Vec<Vec3> = cap_corners(half_size.y).rev().collect();
    let bottom: Vec<Vec3> = cap_corners(-half_size.y).collect();
    add_obstacle_face(&mut submesh, &top, Vec3::Y);
    add_obstacle_face(&mut submesh, &bottom, Vec3::NEG_Y);
    submesh
}

fn build_ring(half_size: Vec3, thickness: f32) -> Submesh {
    let radius = half_size.x.min(half_size.y);
    let outline = rounded_rectangle(half_size.xy(), radius, 4, BAND_SEGMENTS_PER_CORNER);
    build_band(&close_loop(&outline), thickness, half_size.z)
}

fn build_arch(half_size: Vec3, thickness: f32) -> Submesh {
    // Only the two top corners are rounded, so they can take up the arch's whole height.
    let radius = half_size.x.min(2.0 * half_size.y);
    let top = rounded_rectangle(half_size.xy(), radius, 2, BAND_SEGMENTS_PER_CORNER);
    let [right_foot, left_foot] = [1.0, -1.0].map(|x_sign| OutlinePoint {
        position: vec2(x_sign * half_size.x, -half_size.y),
        normal: vec2(x_sign, 0.0),
    });
    let outline = [&[right_foot], &top[..], &[left_foot]].concat();
    let mut submesh = build_band(&outline, thickness, half_size.z);

    // The band is open at both ends, so each foot needs an underside.
    for foot in [right_foot, left_foot] {
        let underside = [-half_size.z, half_size.z].map(|z| CrossSection {
            start: foot.position.extend(z),
            end: foot.inset(thickness).extend(z),
            normal: Vec3::NEG_Y,
        });
        submesh.add_strip(&underside, FresnelWeight::Medium);
    }
    submesh
}

/// Builds a band that lies just inside `outline`, extruded by `half_depth` each way along z.
fn build_band(outline: &[OutlinePoint], thickness: f32, half_depth: f32) -> Submesh {
    let to_front = Vec3::Z * half_depth;
    let mut back = Vec::new();
    let mut inside = Vec::new();
    let mut outside = Vec::new();
    let mut front = Vec::new();
    for point in outline {
        let outer = point.position.extend(0.0);
        let inner = point.inset(thickness).extend(0.0);
        let outward = point.normal.extend(0.0);
        let section = |start, end, normal| CrossSection { start, end, normal };
        back.push(section(outer - to_front, inner - to_front, Vec3::NEG_Z));
        inside.push(section(inner - to_front, inner + to_front, -outward));
        outside.push(section(outer - to_front, outer + to_front, outward));
        front.push(section(outer + to_front, inner + to_front, Vec3::Z));
    }

    let mut submesh = Submesh::default();
    for strip in [back, inside, outside, front] {
        submesh.add_strip(&strip, FresnelWeight::Medium);
    }
    submesh
}

/// Returns the outline round the first `corner_count` corners of a rounded rectangle. It starts on
/// the right side and runs anticlockwise.
fn rounded_rectangle(
    half_size: Vec2,
    radius: f32,
    corner_count: u32,
    segments_per_corner: u32,
) -> Vec<OutlinePoint> {
    let mut outline = Vec::new();
    for corner in 0..corner_count {
        let quadrant_signs = Vec2::from_angle((corner as f32 + 0.5) * FRAC_PI_2).signum();
        let arc_center = quadrant_signs * (half_size - radius);
        for step in 0..=segments_per_corner {
            let quarter_turns = corner as f32 + step as f32 / segments_per_corner as f32;
            let normal = Vec2::from_angle(quarter_turns * FRAC_PI_2);
            outline.push(OutlinePoint { position: arc_center + normal * radius, normal });
        }
    }

    // Where no straight side separates two arcs, one ends at the point where the next begins.
    let coincide = |a: &OutlinePoint, b: &OutlinePoint| {
        a.position.distance(b.position) < radius * MERGE_DISTANCE_FRACTION
    };
    outline.dedup_by(|a, b| coincide(a, b));
    if coincide(&outline[0], &outline[outline.len() - 1]) {
        outline.pop();
    }
    outline
}

/// Returns `outline` with its first point repeated at the end.
fn close_loop(outline: &[OutlinePoint]) -> Vec<OutlinePoint> {
    [outline, &outline[..1]].concat()
}

pub fn build_unit_sphere() -> Submesh {
    let point = |row: usize, column: usize| {
        let (row_radius, height) = (PI * row as f32 / SPHERE_ROWS as f32).sin_cos();
        let longitude = TAU * (column % SPHERE_COLUMNS) as f32 / SPHERE_COLUMNS as f32;
        let horizontal = Vec2::from_angle(longitude) * row_radius;
        vec3(horizontal.x, height, horizontal.y)
    };
    let mut submesh = Submesh::default();
    for row in 0..SPHERE_ROWS {
        for column in 0..SPHERE_COLUMNS {
            submesh.add_sphere_quad([
                point(row, column),
                point(row, column + 1),
                point(row + 1, column + 1),
                point(row + 1, column),
            ]);
        }
    }
    submesh
}

#[cfg(test)]
mod tests {
    use glam::{DVec3, dvec3};

    use super::*;
    use crate::sim::shapes::signed_distance;

    fn triangles(submesh: &Submesh) -> Vec<[DVec3; 3]> {
        let mut triangles = Vec::new();
        for facet in &submesh.facets {
            let position = |index: usize| facet.vertices[index].position.as_dvec3();
            for last in 2..facet.vertices.len() {
                triangles.push([0, last - 1, last].map(position));
            }
        }
        triangles
    }

    fn assert_matches_collision_shape(geometry: &ObstacleGeometry) {
        let scale = 1.0;
        let distance_to = |point: DVec3| signed_distance(geometry, scale, point);
        let submesh = build_obstacle(geometry);
        // A pyramid has five faces, which is the fewest of any shape.
        assert!(submesh.facets.len() >= 5);

        for [a, b, c] in triangles(&submesh) {
            assert!(distance_to(a).abs() < 1e-3, "{geometry:?} at {a}");
            // A flat triangle cuts slightly into a curved surface between its vertices.
            let center = (a + b + c) / 3.0;
            assert!(distance_to(center).abs() < 0.08, "{geometry:?} at {center}");

            let normal = (b - a).cross(c - a);
            let has_area = normal.length() > 1e-3;
            if has_area {
                let just_outside = center + normal.normalize() * 0.2;
                assert!(distance_to(just_outside) > 0.05, "{geometry:?} at {center}");
            }
        }
    }

    #[test]
    fn every_triangle_lies_on_the_collision_shape_and_faces_out() {
        for shape in [
            ObstacleShape::Box,
            ObstacleShape::Pillar,
            ObstacleShape::Pyramid,
            ObstacleShape::Diamond,
            ObstacleShape::Arch,
            ObstacleShape::Ring,
        ] {
            for size in [dvec3(8.0, 8.0, 8.0), dvec3(24.0, 5.0, 1.0), dvec3(3.0, 10.0, 40.0)] {
                assert_matches_collision_shape(&ObstacleGeometry { shape, size, thickness: 1.0 });
            }
        }
    }
}
