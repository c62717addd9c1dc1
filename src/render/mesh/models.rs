//! Meshes for models, with ambient occlusion baked into their vertices.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::hull::{self, Face};
use super::submesh::{FresnelWeight, Submesh};
use crate::content::model::Model;

/// Occlusion is probed this many times round each vertex, out to this share of the model's size.
const PROBES: u32 = 24;
const PROBE_REACH: f32 = 0.22;

pub fn build(model: &Model) -> Vec<Submesh> {
    let hulls: Vec<Vec<Face>> = model.parts.iter().map(|part| hull::faces(&part.points)).collect();
    let size = model
        .parts
        .iter()
        .flat_map(|part| &part.points)
        .map(|point| point.length())
        .fold(0.0, f32::max);
    let pieces = model.parts.iter().zip(&hulls).map(|(part, faces)| {
        let mut piece = Submesh { shade: part.shade, preset: part.preset, ..Submesh::default() };
        faces.iter().for_each(|face| {
            piece.add_polygon(&face.corners, face.normal, FresnelWeight::Low, part.edges)
        });
        for corner in piece.facets.iter_mut().flat_map(|facet| &mut facet.corners) {
            corner.sway =
                model.sway_height.map_or(0.0, |height| corner.position.y.max(0.0).powi(2) / height);
            corner.ambient_occlusion = ambient_occlusion(
                corner.position.into(),
                corner.normal.into(),
                size * PROBE_REACH,
                &hulls,
            );
        }
        piece
    });
    pieces.collect()
}

/// From the share of points, in a half ball over the surface, that lie inside some part.
fn ambient_occlusion(position: Vec3, normal: Vec3, reach: f32, hulls: &[Vec<Face>]) -> u8 {
    let (right, up) = normal.any_orthonormal_pair();
    let probe = |index: u32| {
        let share = (index as f32 + 0.5) / PROBES as f32;
        let aside = Vec2::from_angle(index as f32 * TAU * 0.381_966) * share.sqrt();
        let length = reach * (0.15 + 0.85 * (index as f32 * 0.754_877_7).fract());
        position + (right * aside.x + up * aside.y + normal * (1.0 - share).sqrt()) * length
    };
    let is_inside = |point: &Vec3| {
        hulls.iter().any(|faces| {
            !faces.is_empty() && faces.iter().all(|face| face.signed_distance(*point) < 0.0)
        })
    };
    let blocked = (0..PROBES).map(probe).filter(is_inside).count() as f32 / PROBES as f32;
    ((1.0 - blocked * 2.0).max(0.25) * 255.0) as u8
}
