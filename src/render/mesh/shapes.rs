//! Meshes for the obstacles' solids. Each matches `sim::shapes`, so what is drawn is what is hit.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::hull;
use super::submesh::{FresnelWeight, Submesh};
use crate::content::ObstacleGeometry;
use crate::content::format::ObstacleShape;

/// Straight pieces in a quarter circle.
const PILLAR_STEPS: u32 = 4;
const BAND_STEPS: u32 = 10;

pub fn build(form: &ObstacleGeometry) -> Submesh {
    let half = form.size.as_vec3() / 2.0;
    let mut piece = Submesh::default();
    let square =
        |y: f32| [vec3(-1.0, y, -1.0), vec3(1.0, y, -1.0), vec3(1.0, y, 1.0), vec3(-1.0, y, 1.0)];
    let mut add_hull = |unit_points: &[Vec3]| {
        // The hull is taken before stretching, where its tolerance suits any proportions.
        for face in hull::faces(unit_points) {
            let corners: Vec<Vec3> = face.corners.iter().map(|corner| *corner * half).collect();
            piece.add_polygon(
                &corners,
                (face.normal / half).normalize(),
                FresnelWeight::Half,
                true,
            );
        }
    };
    match form.shape {
        ObstacleShape::Box => add_hull(&[square(-1.0), square(1.0)].concat()),
        ObstacleShape::Pyramid => add_hull(&[&square(-1.0)[..], &[Vec3::Y]].concat()),
        ObstacleShape::Diamond => add_hull(&[Vec3::AXES, Vec3::AXES.map(|axis| -axis)].concat()),
        ObstacleShape::Pillar => add_pillar(&mut piece, half),
        ObstacleShape::Ring => {
            let mut outline = rounded(half.truncate(), half.x.min(half.y), 4, BAND_STEPS);
            outline.push(outline[0]);
            add_band(&mut piece, &outline, form.thickness as f32, half.z);
        }
        ObstacleShape::Arch => {
            let foot = |side: f32| (vec2(side * half.x, -half.y), vec2(side, 0.0));
            let top = rounded(half.truncate(), half.x.min(2.0 * half.y), 2, BAND_STEPS);
            add_band(
                &mut piece,
                &[&[foot(1.0)], &top[..], &[foot(-1.0)]].concat(),
                form.thickness as f32,
                half.z,
            );
            for (outer, normal) in [foot(1.0), foot(-1.0)] {
                let inner = outer - normal * form.thickness as f32;
                let rung = |z: f32| (outer.extend(z), inner.extend(z), Vec3::NEG_Y);
                piece.add_strip(&[rung(-half.z), rung(half.z)], FresnelWeight::Half);
            }
        }
    }
    piece
}

/// Points and normals round the first `corners` corners of a rounded rectangle, anticlockwise from
/// the right.
fn rounded(half: Vec2, radius: f32, corners: u32, steps: u32) -> Vec<(Vec2, Vec2)> {
    let points = (0..corners).flat_map(|corner| {
        let center = Vec2::from_angle((corner as f32 + 0.5) * FRAC_PI_2).signum() * (half - radius);
        (0..=steps).map(move |step| {
            let normal = Vec2::from_angle((corner as f32 + step as f32 / steps as f32) * FRAC_PI_2);
            (center + normal * radius, normal)
        })
    });
    let mut points: Vec<(Vec2, Vec2)> = points.collect();
    let is_same = |a: Vec2, b: Vec2| a.distance(b) < radius * 0.01;
    points.dedup_by(|a, b| is_same(a.0, b.0));
    if is_same(points[0].0, points[points.len() - 1].0) {
        points.pop();
    }
    points
}

fn add_pillar(piece: &mut Submesh, half: Vec3) {
    let outline = rounded(vec2(half.x, half.z), half.x.min(half.z), 4, PILLAR_STEPS);
    let at = |point: Vec2, y: f32| vec3(point.x, y, point.y);
    let rungs = outline
        .iter()
        .chain(&outline[..1])
        .map(|(point, normal)| (at(*point, -half.y), at(*point, half.y), at(*normal, 0.0)));
    piece.add_strip(&rungs.collect::<Vec<_>>(), FresnelWeight::Full);
    let cap = |y: f32| outline.iter().map(move |(point, _)| at(*point, y));
    piece.add_polygon(&cap(half.y).rev().collect::<Vec<_>>(), Vec3::Y, FresnelWeight::Half, true);
    piece.add_polygon(&cap(-half.y).collect::<Vec<_>>(), Vec3::NEG_Y, FresnelWeight::Half, true);
}

/// The back, inside, outside and front of a band that lies just within `outline`.
fn add_band(piece: &mut Submesh, outline: &[(Vec2, Vec2)], thickness: f32, half_depth: f32) {
    let mut add = |rung: &dyn Fn(Vec3, Vec3, Vec3) -> (Vec3, Vec3, Vec3)| {
        let rungs = outline.iter().map(|(outer, normal)| {
            rung(outer.extend(0.0), (*outer - *normal * thickness).extend(0.0), normal.extend(0.0))
        });
        piece.add_strip(&rungs.collect::<Vec<_>>(), FresnelWeight::Half);
    };
    let front = Vec3::Z * half_depth;
    add(&|outer, inner, _| (outer - front, inner - front, Vec3::NEG_Z));
    add(&|_, inner, normal| (inner - front, inner + front, -normal));
    add(&|outer, _, normal| (outer - front, outer + front, normal));
    add(&|outer, inner, _| (outer + front, inner + front, Vec3::Z));
}

pub fn sphere() -> Submesh {
    const RINGS: usize = 24;
    const SECTORS: usize = 48;
    let mut piece = Submesh::default();
    let point = |ring: usize, sector: usize| {
        let (radius, height) = (PI * ring as f32 / RINGS as f32).sin_cos();
        let round = Vec2::from_angle(TAU * (sector % SECTORS) as f32 / SECTORS as f32) * radius;
        vec3(round.x, height, round.y)
    };
    for (ring, sector) in (0..RINGS).flat_map(|ring| (0..SECTORS).map(move |sector| (ring, sector)))
    {
        piece.add_sphere_patch(
            [(0, 0), (0, 1), (1, 1), (1, 0)]
                .map(|(down, along)| point(ring + down, sector + along)),
        );
    }
    piece
}

#[cfg(test)]
mod tests {
    use glam::dvec3;

    use super::*;
    use crate::sim::shapes::signed_distance;

    #[test]
    fn every_triangle_lies_on_the_solid_that_is_hit_and_faces_out() {
        for shape in [
            ObstacleShape::Box,
            ObstacleShape::Pillar,
            ObstacleShape::Pyramid,
            ObstacleShape::Diamond,
            ObstacleShape::Arch,
            ObstacleShape::Ring,
        ] {
            for size in [dvec3(8.0, 8.0, 8.0), dvec3(24.0, 5.0, 1.0), dvec3(3.0, 10.0, 40.0)] {
                let form = ObstacleGeometry { shape, size, thickness: 1.0 };
                let piece = build(&form);
                assert!(piece.facets.len() >= 5);
                let facets = piece.facets.iter().map(|facet| &facet.corners);
                let triangles = facets
                    .flat_map(|all| all[1..].windows(2).map(|pair| [all[0], pair[0], pair[1]]));
                for triangle in triangles {
                    let [a, b, c] = triangle.map(|corner| corner.position.as_dvec3());
                    let (middle, normal) = ((a + b + c) / 3.0, (b - a).cross(c - a));
                    assert!(signed_distance(&form, 1.0, a).abs() < 1e-3, "{form:?} at {a}");
                    assert!(
                        signed_distance(&form, 1.0, middle).abs() < 0.08,
                        "{form:?} at {middle}"
                    );
                    if normal.length() > 1e-3 {
                        assert!(
                            signed_distance(&form, 1.0, middle + normal.normalize() * 0.2) > 0.05,
                            "{form:?} at {middle}"
                        );
                    }
                }
            }
        }
    }
}
