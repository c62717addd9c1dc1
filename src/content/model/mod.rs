//! Models, and the game's own format for them.
//!
//! In that format a model is a set of parts, each of which is the convex hull of a few points. That
//! keeps a low-poly craft short enough to type and to read. The renderer turns the points into
//! meshes. A level can also bring a model from a modelling program, which [`import`] reads.

mod faces;
mod glb;
mod import;
mod obj;
#[cfg(test)]
mod tests;

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

pub use import::ImportedMesh;

use super::Catalog;
use super::format::{NameRef, PaletteShade, SurfacePreset, WholeNumber, table};
use super::reader::Problems;

/// How many parts a level's own model may have, with every copy counted. Shading a model's creases
/// takes time with the square of this.
pub const MAX_OWN_PARTS: usize = 256;
/// No point of a level's own model may be further than this from its origin along any axis.
pub const MAX_COORDINATE: f32 = 100_000.0;
/// An imported craft reaches this many times its radius from its centre. The built-in craft reach
/// about as far, with their wings.
const CRAFT_REACH: f32 = 1.3;

table! {
    /// A model file as it is written.
    #[schemars(extend("required" = ["part"]))]
    pub struct ModelFile {
        /// The height at which the wind bends the model fully. If left out, the model is rigid.
        #[schemars(range(min = 0.1, max = 100))]
        sway_height: Option<f32>,
        /// How fast a craft with this model rotates about the track's axis, in degrees a second.
        #[schemars(range(min = -720, max = 720))]
        spin: f32,
        /// Whether the nose is at -z, so that a flyer with this model is seen from behind.
        faces_away: bool,
        #[schemars(length(min = 1, max = 64))]
        part: Vec<ModelPartTable>,
    }
}

table! {
    /// One `[[part]]` table, which describes a convex hull and the copies to make of it.
    #[schemars(extend("required" = ["points"]))]
    pub struct ModelPartTable {
        /// The corners of the hull. x is right, y is up and z points at the camera.
        #[schemars(length(min = 1, max = 16))]
        points: Vec<[f32; 3]>,
        /// Which colour of the object's palette the part has.
        shade: PaletteShade,
        /// The surface preset that the part is drawn with.
        preset: NameRef = NameRef::new("hull"),
        /// Draws the part's edges as lines of light.
        edges: bool,
        /// Adds each point's mirror image in x to this part.
        symmetric: bool,
        /// Adds this part's mirror image in x as another part.
        mirror: bool,
        /// Makes this many copies, evenly rotated about the z axis through `pivot`.
        #[schemars(range(min = 1, max = 16))]
        around_z: WholeNumber = WholeNumber(1),
        /// Makes this many copies, evenly rotated about the y axis through `pivot`.
        #[schemars(range(min = 1, max = 16))]
        around_y: WholeNumber = WholeNumber(1),
        /// The point that the copies are rotated about.
        pivot: [f32; 3],
    }
}

/// A loaded model, in which every mirrored or rotated copy is a part of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The height at which the wind bends the model fully, or `None` if the model is rigid.
    pub sway_height: Option<f32>,
    /// How fast a craft with this model rotates about the track's axis, in degrees a second.
    pub spin: f32,
    /// Whether the nose is at -z. Otherwise it is at +z, towards the camera.
    pub faces_away: bool,
    pub parts: Vec<ModelPart>,
    /// The lowest and the highest corner of the smallest box that holds every part.
    pub bounds: [Vec3; 2],
}

/// One convex hull of a model, or all that has one material in an imported model.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelPart {
    pub points: Vec<Vec3>,
    /// The faces of an imported part. A hull has none here, because its points imply them.
    pub faces: Vec<ModelFace>,
    pub shade: PaletteShade,
    /// An index into [`super::AssetLibrary::presets`].
    pub preset: usize,
    /// Whether the hull's edges are drawn as lines of light.
    pub edges: bool,
}

/// A flat, convex face of an imported model.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelFace {
    /// Indices into the part's points, which run anticlockwise about `normal`.
    pub corners: Vec<usize>,
    pub normal: Vec3,
    /// For each corner, whether the surface folds sharply along the edge that starts there.
    pub creases: Vec<bool>,
}

impl ModelFile {
    /// Returns how many hulls the file asks for, without making them.
    pub fn part_count(&self) -> usize {
        let copies = |table: &ModelPartTable| {
            (table.around_z.0 * table.around_y.0) as usize * if table.mirror { 2 } else { 1 }
        };
        self.part.iter().map(copies).sum()
    }
}

impl Model {
    /// Expands a model file, and reports any preset that it names and `presets` lacks.
    pub fn new(
        file: &ModelFile,
        presets: &Catalog<SurfacePreset>,
        problems: &mut Problems,
    ) -> Self {
        let mut parts = Vec::new();
        for table in &file.part {
            let preset = presets.resolve(&table.preset, "preset", problems);
            for points in expand_hulls(table) {
                let ModelPartTable { shade, edges, .. } = *table;
                parts.push(ModelPart { points, faces: Vec::new(), shade, preset, edges });
            }
        }
        let ModelFile { sway_height, spin, faces_away, .. } = *file;
        Self { sway_height, spin, faces_away, ..Self::from_parts(parts) }
    }

    fn from_parts(parts: Vec<ModelPart>) -> Self {
        let points = || parts.iter().flat_map(|part| part.points.iter().copied());
        let bounds = [points().reduce(Vec3::min), points().reduce(Vec3::max)];
        let bounds = bounds.map(Option::unwrap_or_default);
        Self { sway_height: None, spin: 0.0, faces_away: false, parts, bounds }
    }

    /// Returns the model centred and scaled for a craft of radius 1. A modelling program gives it
    /// any size, and a craft that looked larger or smaller than it is would be unfair.
    pub fn fitted_as_craft(&self) -> Self {
        let center = self.bounds[0].midpoint(self.bounds[1]);
        let points = self.parts.iter().flat_map(|part| &part.points);
        let reach = points.map(|point| point.distance(center)).fold(f32::MIN_POSITIVE, f32::max);
        let mut parts = self.parts.clone();
        for point in parts.iter_mut().flat_map(|part| &mut part.points) {
            *point = (*point - center) / reach * CRAFT_REACH;
        }
        Self::from_parts(parts)
    }

    /// Returns about how many faces the model has, which is what drawing it costs.
    pub fn face_count(&self) -> usize {
        let of_part = |part: &ModelPart| match part.faces.len() {
            0 => part.points.len(),
            count => count,
        };
        self.parts.iter().map(of_part).sum()
    }
}

/// Returns the points of each hull that a `[[part]]` table asks for.
fn expand_hulls(table: &ModelPartTable) -> Vec<Vec<Vec3>> {
    let mut points: Vec<Vec3> = table.points.iter().copied().map(Vec3::from).collect();
    if table.symmetric {
        // A point on the mirror plane is its own image, so it is not added again.
        points.extend(mirror_in_x(&points).into_iter().filter(|point| point.x != 0.0));
    }

    let pivot = Vec3::from(table.pivot);
    let mut hulls = Vec::new();
    for roll in evenly_spaced_angles(table.around_z.0) {
        for yaw in evenly_spaced_angles(table.around_y.0) {
            let rotation = Quat::from_rotation_z(roll) * Quat::from_rotation_y(yaw);
            let rotated: Vec<Vec3> =
                points.iter().map(|point| pivot + rotation * (*point - pivot)).collect();
            if table.mirror {
                hulls.push(mirror_in_x(&rotated));
            }
            hulls.push(rotated);
        }
    }
    hulls
}

fn mirror_in_x(points: &[Vec3]) -> Vec<Vec3> {
    points.iter().map(|point| *point * Vec3::new(-1.0, 1.0, 1.0)).collect()
}

/// Divides a full circle into `count` equal angles, in radians, starting from 0.
fn evenly_spaced_angles(count: u32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| TAU * index as f32 / count as f32)
}
