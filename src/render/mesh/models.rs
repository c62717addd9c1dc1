//! Builds the mesh of a model, with ambient occlusion and wind sway baked into its vertices.
//!
//! A part of a model is either the convex hull of a few points, or faces that were imported. Only
//! hulls have an inside that is quick to test, so only they cast ambient occlusion.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::hull::{self, Face};
use super::submesh::{FresnelWeight, Submesh};
use crate::content::model::{Model, ModelPart};

/// Ambient occlusion is estimated from this many sample points above each vertex.
const SAMPLE_COUNT: u32 = 24;
/// The samples lie in a hemisphere whose radius is this fraction of the model's radius.
const SAMPLE_RADIUS_FRACTION: f32 = 0.22;
/// No sample is nearer to its vertex than this fraction of the hemisphere's radius.
const MIN_SAMPLE_DISTANCE: f32 = 0.15;
/// Turning by the golden angle from each sample to the next spreads them evenly round the normal.
const GOLDEN_ANGLE_TURNS: f32 = 0.381_966;
/// The fractional parts of this number's multiples are evenly spread from 0 to 1. It sets the
/// samples' distances, which must not follow the same pattern as their angles.
const INVERSE_PLASTIC_RATIO: f32 = 0.754_877_7;
/// The light lost at a vertex is this many times the fraction of its samples that are blocked.
const OCCLUSION_STRENGTH: f32 = 2.0;
/// Even the deepest crevice gets this fraction of the ambient light.
const MIN_AMBIENT_LIGHT: f32 = 0.25;

/// A model that is thinner than this along an axis is flat, and cannot be stretched along it.
const MIN_STRETCHABLE_EXTENT: f32 = 1e-4;

/// Returns one submesh for each part of `model`.
pub fn build_submeshes(model: &Model) -> Vec<Submesh> {
    let hulls = ModelHulls::new(model);
    let mut submeshes = Vec::new();
    for (part, faces) in model.parts.iter().zip(&hulls.faces_by_part) {
        let mut submesh =
            Submesh { shade: part.shade, preset_index: part.preset, facets: Vec::new() };
        add_faces(&mut submesh, part, faces, (Vec3::ZERO, Vec3::ONE), part.edges);
        for vertex in submesh.facets.iter_mut().flat_map(|facet| &mut facet.vertices) {
            let position = Vec3::from(vertex.position);
            vertex.sway = sway_at_height(model, position.y);
            vertex.ambient_occlusion = hulls.ambient_occlusion(position, vertex.normal.into());
        }
        submeshes.push(submesh);
    }
    submeshes
}

/// Returns the submeshes of `model` as an obstacle wears it, stretched to fill a box of `size`.
///
/// The stretch is baked in, because bevels and grain need a transform that scales evenly. The mesh
/// is rigid, so that the wind cannot blow it out of the shape that collides. Every face gets a
/// bevel, whose rim is what marks a threat.
pub fn build_fitted_submeshes(model: &Model, size: Vec3) -> Vec<Submesh> {
    let [min, max] = model.bounds;
    let center = min.midpoint(max);
    let is_flat = (max - min).cmplt(Vec3::splat(MIN_STRETCHABLE_EXTENT));
    let stretch = Vec3::select(is_flat, Vec3::ONE, size / (max - min));

    // The faces are found before stretching, as a very long hull would be too thin to find them in.
    let hulls = ModelHulls::new(model);
    let mut submeshes = Vec::new();
    for (part, faces) in model.parts.iter().zip(&hulls.faces_by_part) {
        let mut submesh =
            Submesh { shade: part.shade, preset_index: part.preset, facets: Vec::new() };
        add_faces(&mut submesh, part, faces, (center, stretch), true);
        for vertex in submesh.facets.iter_mut().flat_map(|facet| &mut facet.vertices) {
            let position = Vec3::from(vertex.position) / stretch + center;
            let normal = (Vec3::from(vertex.normal) * stretch).normalize();
            vertex.ambient_occlusion = hulls.ambient_occlusion(position, normal);
        }
        submeshes.push(submesh);
    }
    submeshes
}

/// Adds the faces of `part`, stretched about a centre that becomes the origin.
fn add_faces(
    submesh: &mut Submesh,
    part: &ModelPart,
    hull_faces: &[Face],
    (center, stretch): (Vec3, Vec3),
    has_bevels: bool,
) {
    let place = |corner: &Vec3| (*corner - center) * stretch;
    let turn =
        |normal: Vec3| if stretch == Vec3::ONE { normal } else { (normal / stretch).normalize() };
    for face in hull_faces {
        let corners = Vec::from_iter(face.corners.iter().map(place));
        submesh.add_polygon(&corners, turn(face.normal), FresnelWeight::Low, has_bevels);
    }
    for face in &part.faces {
        let corners = Vec::from_iter(face.corners.iter().map(|it| place(&part.points[*it])));
        let has_bevel = |edge: usize| has_bevels && face.creases[edge];
        submesh.add_polygon_with_edges(&corners, turn(face.normal), FresnelWeight::Low, &has_bevel);
    }
}

/// The faces of a model's hulls, in the model's own space.
struct ModelHulls {
    faces_by_part: Vec<Vec<Face>>,
    /// The radius of the hemisphere in which ambient occlusion is sampled.
    sample_radius: f32,
}

impl ModelHulls {
    fn new(model: &Model) -> Self {
        let points = model.parts.iter().flat_map(|part| &part.points);
        let model_radius = points.map(|point| point.length()).fold(0.0, f32::max);
        let hull_of = |part: &ModelPart| {
            if part.faces.is_empty() { hull::faces(&part.points) } else { Vec::new() }
        };
        Self {
            faces_by_part: model.parts.iter().map(hull_of).collect(),
            sample_radius: model_radius * SAMPLE_RADIUS_FRACTION,
        }
    }

    /// Returns the ambient light that reaches a vertex, from 0 to 255. A sample above the vertex
    /// blocks some of the light if it is inside any part.
    fn ambient_occlusion(&self, position: Vec3, normal: Vec3) -> u8 {
        let blocked_count = (0..SAMPLE_COUNT)
            .map(|index| position + sample_offset(index, normal, self.sample_radius))
            .filter(|&sample| self.faces_by_part.iter().any(|faces| is_inside_hull(sample, faces)))
            .count();
        let blocked_fraction = blocked_count as f32 / SAMPLE_COUNT as f32;
        let light = (1.0 - blocked_fraction * OCCLUSION_STRENGTH).max(MIN_AMBIENT_LIGHT);
        (light * 255.0) as u8
    }
}

/// Returns how far wind at full strength moves a vertex. The distance grows with the square of the
/// height, so that the model bends like a tree instead of leaning.
fn sway_at_height(model: &Model, height: f32) -> f32 {
    model.sway_height.map_or(0.0, |sway_height| height.max(0.0).powi(2) / sway_height)
}

/// Returns a point of a cosine-weighted hemisphere about `normal`. The points are spread evenly
/// over a disc in a spiral, lifted onto the hemisphere, and then moved to various distances.
fn sample_offset(index: u32, normal: Vec3, radius: f32) -> Vec3 {
    let t = (index as f32 + 0.5) / SAMPLE_COUNT as f32;
    let on_disc = Vec2::from_angle(index as f32 * TAU * GOLDEN_ANGLE_TURNS) * t.sqrt();
    let (tangent, bitangent) = normal.any_orthonormal_pair();
    let direction = tangent * on_disc.x + bitangent * on_disc.y + normal * (1.0 - t).sqrt();

    let jitter = (index as f32 * INVERSE_PLASTIC_RATIO).fract();
    let distance = radius * (MIN_SAMPLE_DISTANCE + (1.0 - MIN_SAMPLE_DISTANCE) * jitter);
    direction * distance
}

fn is_inside_hull(point: Vec3, faces: &[Face]) -> bool {
    !faces.is_empty() && faces.iter().all(|face| face.signed_distance(point) < 0.0)
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::testing::builtin_library;

    fn assert_fills(model: &Model, size: Vec3, filled_size: Vec3) {
        let submeshes = build_fitted_submeshes(model, size);
        let [mut min, mut max] = [Vec3::MAX, Vec3::MIN];
        for facet in submeshes.iter().flat_map(|submesh| &submesh.facets) {
            for vertex in &facet.vertices {
                min = min.min(vertex.position.into());
                max = max.max(vertex.position.into());
                assert_eq!(vertex.sway, 0.0);
                assert!(vertex.normal.dot(facet.normal) > 0.99, "a normal is off its face");
            }
        }
        assert!((max / size).abs_diff_eq(filled_size / size / 2.0, 1e-3), "{max} in {size}");
        assert!((min / size).abs_diff_eq(-filled_size / size / 2.0, 1e-3), "{min} in {size}");
    }

    #[test]
    fn a_fitted_model_is_rigid_and_fills_its_box() {
        let models = &builtin_library().models;
        for name in ["rock", "banner", "crystal"] {
            for size in [vec3(2.0, 10.0, 1.0), vec3(24.0, 3.0, 300.0)] {
                assert_fills(&models[name], size, size);
            }
        }
    }

    #[test]
    fn a_flat_model_stays_flat() {
        let mut model = Model::clone(&builtin_library().models["rock"]);
        model.parts.truncate(1);
        model.parts[0].points = vec![Vec3::ZERO, Vec3::X, Vec3::Y];
        model.bounds = [Vec3::ZERO, vec3(1.0, 1.0, 0.0)];
        assert_fills(&model, Vec3::splat(4.0), vec3(4.0, 4.0, 0.0));
    }
}
