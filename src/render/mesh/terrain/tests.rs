//! Tests that terrain keeps clear of the corridor, joins up, and is cheap to draw.

use std::collections::BTreeSet;

use glam::{Vec3A, vec3a};
use proptest::prelude::*;

use super::*;
use crate::render::mesh::Facet;
use crate::testing::seeded_config;

const SHAPES: [TerrainShape; 4] =
    [TerrainShape::Cliffs, TerrainShape::Tunnel, TerrainShape::Hills, TerrainShape::Mesa];
const PARTS: [TerrainPart; 3] = [TerrainPart::First, TerrainPart::Middle, TerrainPart::Last];

fn facets(segment: &TerrainSegment) -> Vec<Facet> {
    build_submeshes(segment).into_iter().flat_map(|submesh| submesh.facets).collect()
}

fn corners(facet: &Facet) -> [Vec3A; 3] {
    std::array::from_fn(|index| facet.vertices[index].position)
}

/// The smallest sizes are the likeliest to reach the corridor, so they are often chosen.
fn any_segment() -> impl Strategy<Value = TerrainSegment> {
    let gap = prop_oneof![Just(14f32), 14f32..200.0];
    let height = prop_oneof![2f32..20.0, 2f32..1000.0];
    let roughness = prop_oneof![Just(0f32), 0f32..=1.0];
    (0..4usize, gap, height, roughness, 0..TerrainSegment::VARIANT_COUNT, 0..3usize).prop_map(
        |(shape, gap, height, roughness, variant, part)| TerrainSegment {
            shape: SHAPES[shape],
            gap,
            height,
            roughness,
            variant,
            part: PARTS[part],
            is_cutaway: false,
        },
    )
}

proptest! {
    #![proptest_config(seeded_config(128))]

    #[test]
    fn terrain_stays_out_of_the_corridor_and_the_cameras_room(segment in any_segment()) {
        const SAMPLES_PER_EDGE: u32 = 8;
        for facet in facets(&segment) {
            let [a, b, c] = corners(&facet);
            let z_values = [a.z, b.z, c.z];
            prop_assert!(z_values.iter().all(|z| (z - a.z).abs() <= 8.0));
            for (from, to) in [(a, b), (b, c), (c, a)] {
                for step in 0..SAMPLES_PER_EDGE {
                    let point = from.lerp(to, step as f32 / SAMPLES_PER_EDGE as f32);
                    let is_clear = point.x.abs() > 12.0 || point.y > 13.0 || point.y < -0.3;
                    prop_assert!(point.is_finite() && is_clear, "{point}");
                }
            }
        }
    }

    #[test]
    fn each_segment_ends_on_the_vertices_that_start_the_next(segment in any_segment()) {
        let vertices_at = |segment: TerrainSegment, z: f32| -> BTreeSet<[u32; 2]> {
            let all = facets(&segment).iter().flat_map(corners).collect::<Vec<_>>();
            all.iter().filter(|at| at.z == z).map(|at| [at.x.to_bits(), at.y.to_bits()]).collect()
        };
        let variant = (segment.variant + 1) % TerrainSegment::VARIANT_COUNT;
        let [first, middle, last] = PARTS;
        for (part, next_part) in [(first, middle), (middle, middle), (middle, last)] {
            let end = vertices_at(TerrainSegment { part, ..segment }, -TerrainSegment::LENGTH);
            let start = vertices_at(TerrainSegment { part: next_part, variant, ..segment }, 0.0);
            prop_assert!(!end.is_empty());
            prop_assert_eq!(end, start);
        }
    }

    /// The area vectors of a closed surface add up to nothing, and a hole or a flipped facet would
    /// leave some over. Its volume is positive only if it faces outwards.
    #[test]
    fn a_first_and_a_last_segment_make_a_closed_solid(segment in any_segment()) {
        let variant = (segment.variant + 1) % TerrainSegment::VARIANT_COUNT;
        let first = TerrainSegment { part: TerrainPart::First, ..segment };
        let last = TerrainSegment { part: TerrainPart::Last, variant, ..segment };
        let (mut area_sum, mut total_area, mut volume) = (Vec3A::ZERO, 0.0, 0.0);
        for (segment, z) in [(first, 0.0), (last, -TerrainSegment::LENGTH)] {
            for [a, b, c] in facets(&segment).iter().map(corners) {
                let area = (b - a).cross(c - a);
                area_sum += area;
                total_area += area.length();
                volume += area.dot(a + Vec3A::Z * z);
            }
        }
        prop_assert!(area_sum.length() < total_area * 1e-5, "{area_sum}");
        prop_assert!(volume > 0.0);
    }
}

#[test]
fn about_three_thousand_triangles_of_a_tunnel_face_the_camera() {
    const SEGMENTS_IN_SIGHT: u32 = 13;
    let mut count = 0;
    for index in 0..SEGMENTS_IN_SIGHT {
        let segment = TerrainSegment {
            shape: TerrainShape::Tunnel,
            gap: 18.0,
            height: 22.0,
            roughness: 0.5,
            variant: index % TerrainSegment::VARIANT_COUNT,
            part: TerrainPart::Middle,
            is_cutaway: false,
        };
        let eye = vec3a(0.0, 6.0, index as f32 * TerrainSegment::LENGTH);
        let faces_eye = |facet: &&Facet| facet.normal.dot(eye - corners(facet)[0]) > 0.0;
        count += facets(&segment).iter().filter(faces_eye).count();
    }
    assert!((2000..3300).contains(&count), "{count}");
}
