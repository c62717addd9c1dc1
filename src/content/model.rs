//! Model files. A model is a set of convex parts, each the hull of a few points, which keeps a
//! low-poly craft short enough to type and to read.

use glam::{Quat, Vec3};

use super::Catalog;
use super::format::{NameRef, PaletteShade, SurfacePreset, WholeNumber, table};
use super::reader::Problems;

table! {
    #[schemars(extend("required" = ["part"]))]
    pub struct ModelFile {
        /// The height at which the wind bends it fully. Left out, it is rigid.
        #[schemars(range(min = 0.1, max = 100))]
        sway_height: Option<f32>,
        /// Degrees a second that a craft turns about the track's axis.
        #[schemars(range(min = -720, max = 720))]
        spin: f32,
        #[schemars(length(min = 1, max = 64))]
        part: Vec<ModelPartTable>,
    }
}

table! {
    #[schemars(extend("required" = ["points"]))]
    pub struct ModelPartTable {
        /// x is right, y is up and z points at the camera.
        #[schemars(length(min = 1, max = 16))]
        points: Vec<[f32; 3]>,
        shade: PaletteShade,
        preset: NameRef = NameRef::new("hull"),
        /// Draws its edges as lines of light.
        edges: bool,
        /// Adds each point's mirror image in x to this part.
        symmetric: bool,
        /// Adds this part's mirror image in x as another part.
        mirror: bool,
        /// Makes this many copies, evenly turned about the z axis.
        #[schemars(range(min = 1, max = 16))]
        around_z: WholeNumber = WholeNumber(1),
        /// Makes this many copies, evenly turned about the upright through `pivot`.
        #[schemars(range(min = 1, max = 16))]
        around_y: WholeNumber = WholeNumber(1),
        pivot: [f32; 3],
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub sway_height: Option<f32>,
    pub spin: f32,
    pub parts: Vec<ModelPart>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ModelPart {
    pub points: Vec<Vec3>,
    pub shade: PaletteShade,
    pub preset: usize,
    pub edges: bool,
}

impl Model {
    pub fn new(
        file: &ModelFile,
        presets: &Catalog<SurfacePreset>,
        problems: &mut Problems,
    ) -> Self {
        let mut parts = Vec::new();
        for table in &file.part {
            let preset = presets.resolve(&table.preset, "preset", problems);
            let part =
                |points| ModelPart { points, shade: table.shade, preset, edges: table.edges };
            parts.extend(copies(table).into_iter().map(part));
        }
        Self { sway_height: file.sway_height, spin: file.spin, parts }
    }
}

fn copies(table: &ModelPartTable) -> Vec<Vec<Vec3>> {
    let flipped = |points: &[Vec3]| -> Vec<Vec3> {
        points.iter().map(|point| *point * Vec3::new(-1.0, 1.0, 1.0)).collect()
    };
    let mut points: Vec<Vec3> = table.points.iter().copied().map(Vec3::from).collect();
    if table.symmetric {
        points.extend(flipped(&points).into_iter().filter(|point| point.x != 0.0));
    }
    let pivot = Vec3::from(table.pivot);
    let turns = |count: WholeNumber| {
        (0..count.0).map(move |copy| std::f32::consts::TAU * copy as f32 / count.0 as f32)
    };
    let mut copies: Vec<Vec<Vec3>> = Vec::new();
    for roll in turns(table.around_z) {
        for yaw in turns(table.around_y) {
            let turn = Quat::from_rotation_z(roll) * Quat::from_rotation_y(yaw);
            let turned: Vec<Vec3> =
                points.iter().map(|point| pivot + turn * (*point - pivot)).collect();
            if table.mirror {
                copies.push(flipped(&turned));
            }
            copies.push(turned);
        }
    }
    copies
}
