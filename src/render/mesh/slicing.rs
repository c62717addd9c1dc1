//! Cuts facets across the track, so that a long flat face can follow a bend.
//!
//! The cuts lie at fixed distances along the track. So every facet of every object is cut in the
//! same places, which leaves no cracks between them, and the shape stays still as the ship flies.

use super::submesh::FacetVertex;
use crate::render::vertex_packing::{pack_edge_distance, unpack_edge_distance};
use crate::view::scene::SceneTrack;

/// The distance between cuts, in world units.
pub const SLICE_LENGTH: f64 = 4.0;

/// A vertex, with its position along the axis that is cut across. Here that is z in track space.
pub type PlacedVertex = (FacetVertex, f32);

/// Calls `add_slice` with each convex piece of `polygon`, from near to far. Whatever lies outside
/// the stretch of track that the scene has sampled is left out.
pub fn slice_polygon(
    polygon: Vec<PlacedVertex>,
    track: &SceneTrack,
    mut add_slice: impl FnMut(&[PlacedVertex]),
) {
    let sampled = track.curve.z_range();
    let z_values = || polygon.iter().map(|(_, z)| *z);
    let near_z = z_values().fold(f32::MIN, f32::max);
    let far_z = z_values().fold(f32::MAX, f32::min);
    if near_z < sampled.start || far_z > sampled.end {
        return;
    }

    let mut rest = if near_z > sampled.end { split(&polygon, sampled.end).1 } else { polygon };
    let visible = far_z.max(sampled.start)..near_z.min(sampled.end);
    for cut_z in track.fixed_cuts(visible, SLICE_LENGTH) {
        let (near, far) = split(&rest, cut_z);
        add_slice(&near);
        rest = far;
    }
    if far_z < sampled.start {
        rest = split(&rest, sampled.start).0;
    }
    add_slice(&rest);
}

/// Returns the parts of a convex polygon that are nearer than `cut_z`, and not. Either may be
/// empty.
pub fn split(polygon: &[PlacedVertex], cut_z: f32) -> (Vec<PlacedVertex>, Vec<PlacedVertex>) {
    let mut near = Vec::new();
    let mut far = Vec::new();
    for (index, &(vertex, z)) in polygon.iter().enumerate() {
        if z > cut_z {
            near.push((vertex, z))
        } else {
            far.push((vertex, z))
        }

        let (next, next_z) = polygon[(index + 1) % polygon.len()];
        if (z > cut_z) != (next_z > cut_z) {
            // The two facets that share an edge run along it in opposite directions. Always
            // measuring from its near end gives them both exactly the same new vertex.
            let crossing = if z > next_z {
                lerp(&vertex, &next, (cut_z - z) / (next_z - z))
            } else {
                lerp(&next, &vertex, (cut_z - next_z) / (z - next_z))
            };
            near.push((crossing, cut_z));
            far.push((crossing, cut_z));
        }
    }
    (near, far)
}

fn lerp(from: &FacetVertex, to: &FacetVertex, t: f32) -> FacetVertex {
    let mix = |from: f32, to: f32| from + (to - from) * t;
    let mix_edge_distance = |edge: usize| match (from.edge_distances[edge], to.edge_distances[edge])
    {
        (from, to) if from == to => from,
        (from, to) => pack_edge_distance(mix(unpack_edge_distance(from), unpack_edge_distance(to))),
    };
    FacetVertex {
        position: from.position.lerp(to.position, t),
        normal: from.normal.lerp(to.normal, t),
        edge_distances: std::array::from_fn(mix_edge_distance),
        sway: mix(from.sway, to.sway),
        ambient_occlusion: mix(from.ambient_occlusion.into(), to.ambient_occlusion.into()).round()
            as u8,
    }
}
