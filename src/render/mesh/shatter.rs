//! Cuts a model's mesh into the shards that it breaks into, and closes each cut with a face.

use glam::Vec3;

use super::hull::convex_outline;
use super::slicing::{PlacedVertex, split};
use super::submesh::{Facet, FacetVertex, FresnelWeight, Submesh};
use crate::content::format::PaletteShade;

/// A corner of a cut is left out if it adds less area than this, in the model's own units.
const AREA_TOLERANCE: f32 = 1e-5;

/// Returns the part of a model that is nearer to `centers[index]` than to any other centre. Each of
/// `submeshes` must be a convex hull.
pub fn build_shard(submeshes: &[Submesh], centers: &[Vec3], index: usize) -> Vec<Submesh> {
    // The scene may be older than a reload that has given the model fewer shards.
    let Some(&center) = centers.get(index) else { return Vec::new() };
    let planes: Vec<Plane> =
        centers.iter().filter_map(|&other| Plane::between(center, other)).collect();

    let mut shard = Vec::new();
    for submesh in submeshes {
        let mut hull = submesh.clone();
        let mut cuts = Submesh { shade: PaletteShade::Dark, facets: Vec::new(), ..*submesh };
        for plane in &planes {
            let mut crossings = Vec::new();
            hull.facets = clip_facets(hull.facets, plane, &mut crossings);
            cuts.facets = clip_facets(cuts.facets, plane, &mut crossings);
            let outline = convex_outline(crossings, plane.normal, AREA_TOLERANCE);
            if outline.len() >= 3 {
                cuts.add_polygon(&outline, plane.normal, FresnelWeight::Low, true);
            }
        }
        shard.extend([hull, cuts].into_iter().filter(|part| !part.facets.is_empty()));
    }
    shard
}

/// A plane that bounds a shard.
struct Plane {
    point: Vec3,
    /// The unit normal, which points out of the shard.
    normal: Vec3,
}

impl Plane {
    /// Returns the plane halfway between two centres, or `None` if they are the same.
    fn between(inside: Vec3, outside: Vec3) -> Option<Self> {
        Some(Self { point: inside.midpoint(outside), normal: (outside - inside).try_normalize()? })
    }

    fn height_of(&self, vertex: &FacetVertex) -> f32 {
        self.normal.dot(Vec3::from(vertex.position) - self.point)
    }
}

/// Returns what is left of `facets` inside `plane`, and adds to `crossings` the points at which
/// their edges pass through it.
fn clip_facets(facets: Vec<Facet>, plane: &Plane, crossings: &mut Vec<Vec3>) -> Vec<Facet> {
    let mut kept = Vec::new();
    for facet in facets {
        let outside_count =
            facet.vertices.iter().filter(|vertex| plane.height_of(vertex) > 0.0).count();
        if outside_count == 0 {
            kept.push(facet);
        } else if outside_count < facet.vertices.len() {
            let polygon: Vec<PlacedVertex> =
                facet.vertices.iter().map(|vertex| (*vertex, plane.height_of(vertex))).collect();
            let (_outside, inside) = split(&polygon, 0.0);
            let on_plane = inside.iter().filter(|(_, height)| *height == 0.0);
            crossings.extend(on_plane.map(|(vertex, _)| Vec3::from(vertex.position)));

            // A cut can turn a quad into a pentagon, which takes two facets.
            for first in (1..inside.len() - 1).step_by(2) {
                let corners = inside[..1].iter().chain(inside[first..].iter().take(3));
                let vertices = corners.map(|(vertex, _)| *vertex).collect();
                kept.push(Facet { vertices, ..facet });
            }
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use glam::Vec3A;

    use super::*;
    use crate::render::mesh::models::build_submeshes;
    use crate::testing::builtin_library;
    use crate::view::scene::shard_centers;

    /// Returns the volume that the facets enclose, as measured from `origin`. Only for a closed
    /// surface is it the same from every origin.
    fn volume(submeshes: &[Submesh], origin: Vec3A) -> f32 {
        let mut sum = 0.0;
        for facet in submeshes.iter().flat_map(|submesh| &submesh.facets) {
            let corner = |index: usize| facet.vertices[index].position - origin;
            for last in 2..facet.vertices.len() {
                sum += corner(0).dot(corner(last - 1).cross(corner(last))) / 6.0;
            }
        }
        sum
    }

    #[test]
    fn the_shards_of_a_model_are_closed_and_add_up_to_it() {
        const COUNT: usize = 8;
        for name in ["drone", "gunner", "core", "ship"] {
            let model = &builtin_library().models[name];
            let whole = build_submeshes(model);
            let whole_volume = volume(&whole, Vec3A::ZERO);
            let centers = shard_centers(model, COUNT);
            assert_eq!(centers.len(), COUNT);

            let mut total = 0.0;
            for index in 0..COUNT {
                let shard = build_shard(&whole, &centers, index);
                let [inner, outer] = [Vec3A::ZERO, Vec3A::ONE].map(|from| volume(&shard, from));
                assert!((inner - outer).abs() < 0.01 * whole_volume, "{name} {index} is open");
                assert!(inner > 0.0 && inner < 0.6 * whole_volume, "{name} {index} is {inner}");
                total += inner;
            }
            assert!((total / whole_volume - 1.0).abs() < 0.01, "{name}: {total}, {whole_volume}");
        }
    }
}
