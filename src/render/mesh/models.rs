//! Builds the mesh of a model, with ambient occlusion and wind sway baked into its vertices.
//!
//! A model is a set of parts, each of which is the convex hull of a few points.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::hull::{self, Face};
use super::submesh::{FresnelWeight, Submesh};
use crate::content::model::Model;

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

/// Returns one submesh for each part of `model`.
pub fn build_submeshes(model: &Model) -> Vec<Submesh> {
    let hulls: Vec<Vec<Face>> = model.parts.iter().map(|part| hull::faces(&part.points)).collect();
    let points = model.parts.iter().flat_map(|part| &part.points);
    let model_radius = points.map(|point| point.length()).fold(0.0, f32::max);
    let sample_radius = model_radius * SAMPLE_RADIUS_FRACTION;

    let mut submeshes = Vec::new();
    for (part, faces) in model.parts.iter().zip(&hulls) {
        let mut submesh =
            Submesh { shade: part.shade, preset_index: part.preset, facets: Vec::new() };
        for face in faces {
            submesh.add_polygon(&face.corners, face.normal, FresnelWeight::Low, part.edges);
        }
        for vertex in submesh.facets.iter_mut().flat_map(|facet| &mut facet.vertices) {
            let position = Vec3::from(vertex.position);
            vertex.sway = sway_at_height(model, position.y);
            vertex.ambient_occlusion =
                ambient_occlusion(position, vertex.normal.into(), sample_radius, &hulls);
        }
        submeshes.push(submesh);
    }
    submeshes
}

/// Returns how far wind at full strength moves a vertex. The distance grows with the square of the
/// height, so that the model bends like a tree instead of leaning.
fn sway_at_height(model: &Model, height: f32) -> f32 {
    model.sway_height.map_or(0.0, |sway_height| height.max(0.0).powi(2) / sway_height)
}

/// Returns the ambient light that reaches a vertex, from 0 to 255. A sample above the vertex blocks
/// some of the light if it is inside any of `hulls`.
fn ambient_occlusion(position: Vec3, normal: Vec3, sample_radius: f32, hulls: &[Vec<Face>]) -> u8 {
    let blocked_count = (0..SAMPLE_COUNT)
        .map(|index| position + sample_offset(index, normal, sample_radius))
        .filter(|&sample| hulls.iter().any(|faces| is_inside_hull(sample, faces)))
        .count();
    let blocked_fraction = blocked_count as f32 / SAMPLE_COUNT as f32;
    let light = (1.0 - blocked_fraction * OCCLUSION_STRENGTH).max(MIN_AMBIENT_LIGHT);
    (light * 255.0) as u8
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
