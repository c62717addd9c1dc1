//! Places facets on the CPU, with each object's own values packed into their vertices as
//! `shaders/lib/solid-vertex.glsl` reads them. That lets macroquad join them all into a few draw calls.

use glam::{Mat3A, Vec3A, vec2, vec4};
use macroquad::models::Vertex;

use super::mesh::{DrawItem, Facet, FacetVertex, Submesh};
use super::quads::MeshBatch;
use crate::content::format::{MAX_PALETTES, SHADE_COUNT, Team};
use crate::view::scene::{MeshInstance, MeshSource, MeshStyle, Scene};

/// The least width of an edge's bevel in pixels, so that a rim shows at any distance.
const OBSTACLE_BEVEL_PIXELS: f32 = 7.0;
const MODEL_BEVEL_PIXELS: f32 = 3.2;
/// Its width close up, in world units.
const OBSTACLE_BEVEL: f32 = 0.42;
const MODEL_BEVEL: f32 = 0.04;

/// A normal's components run from -1 to 1, and are stored as bytes from 0 to twice this.
pub const NORMAL_SCALE: f32 = 127.0;
/// A position on the object is stored in 16 bits, with this many steps to a world unit.
pub const POSITION_STEPS: f32 = 32.0;
/// The stored value that stands for a position of zero.
pub const POSITION_ZERO: f32 = 32768.0;
/// How far the wind moves a vertex is stored in a byte, with this many steps to a world unit.
pub const SWAY_STEPS: f32 = 8.0;
/// Nearness takes the bits of a byte that are below this one, which holds the style's flag.
pub const FLAG_BIT: u8 = 128;
/// The distance to an edge is stored in a byte, on a logarithmic scale with this many steps.
pub const EDGE_STEPS_PER_DOUBLING: f32 = 10.0;
/// The stored value that stands for a distance of one.
pub const EDGE_ONE: f32 = 64.0;

/// How a facet is to be drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum FacetMode {
    Normal,
    /// Seen from behind.
    BackFace,
    /// With its place on the object turned so that z and y run along it, for one read of the grain. Walls always are.
    Grained,
    /// Blended with no opacity.
    DepthOnly,
}

/// What all the facets of one solid share.
pub struct VertexPacker<'a> {
    item: &'a DrawItem<'a>,
    solid: &'a MeshInstance,
    /// In the solid's own space.
    eye: Vec3A,
    light: Vec3A,
    normal_matrix: Mat3A,
    is_mirrored: bool,
    scale: f32,
    /// A model keeps its grain however it is scaled; a pulsing obstacle's grain swells with it.
    grain_scale: f32,
    eye_z: f32,
    /// In the solid's own units: close up, and for each unit of range.
    bevel: (f32, f32),
}

impl<'a> VertexPacker<'a> {
    pub fn new(scene: &Scene, item: &'a DrawItem<'a>, light: Vec3A) -> Self {
        let (solid, inverse) = (item.instance, item.instance.transform.inverse());
        let scale = solid.transform.matrix3.y_axis.length();
        let (bevel, bevel_pixels, grain_scale) = match solid.mesh {
            MeshSource::Obstacle(_) => (OBSTACLE_BEVEL / scale, OBSTACLE_BEVEL_PIXELS, 1.0),
            _ => (MODEL_BEVEL, MODEL_BEVEL_PIXELS, scale),
        };
        Self {
            item,
            solid,
            eye: inverse.transform_point3a(scene.camera.eye.into()),
            light: inverse.matrix3 * light,
            normal_matrix: inverse.matrix3.transpose(),
            is_mirrored: inverse.matrix3.determinant() < 0.0,
            scale,
            grain_scale,
            eye_z: scene.camera.eye.z,
            bevel: (bevel, bevel_pixels * scene.camera.tan_half_fov / 360.0 / scale),
        }
    }

    /// The wind may turn any facet of a swaying model to the camera.
    pub fn may_face_the_camera(&self, facet: &Facet) -> bool {
        self.item.mesh.max_sway > 0.0
            || facet.normal.dot(self.eye - facet.corners[0].position) > 0.0
    }

    pub fn faces_the_light(&self, facet: &Facet) -> bool {
        facet.corners.iter().any(|corner| corner.normal.dot(self.light) > 0.0)
    }

    /// How much further from the camera one end is than the other.
    pub fn depth_of(&self, facet: &Facet) -> f32 {
        let z = |corner: usize| {
            self.solid.transform.transform_point3a(facet.corners[corner].position).z
        };
        (z(0) - z(2)).abs()
    }

    pub fn add_facet(
        &self,
        quads: &mut MeshBatch,
        piece: &Submesh,
        facet: &Facet,
        manner: FacetMode,
    ) {
        let solid = self.solid;
        // Each style has one yes-or-no choice of its own, which its shader reads as `flag`.
        let (preset, own_amount, flag) = match solid.style {
            MeshStyle::Surface => (self.item.preset(piece), None, solid.dissolves_behind_ship),
            MeshStyle::TeamWall { team, friendliness } => {
                (0, Some(to_byte(friendliness)), team == Team::Ember)
            }
            MeshStyle::Blend(_) if manner == FacetMode::DepthOnly => (0, Some(0), false),
            MeshStyle::Blend(blend) => (0, Some(to_byte(blend.opacity)), blend.lit),
        };
        let (shade, palette) = (
            (piece.shade as usize + preset * SHADE_COUNT) as u8,
            (solid.palette + facet.fresnel_weight as usize * MAX_PALETTES) as u8,
        );
        let nearness = (solid.nearness.clamp(0.0, 1.0) * f32::from(FLAG_BIT - 1)).round() as u8;
        let instance = pack_bytes([
            to_byte(solid.flash),
            to_byte(solid.dissolve),
            nearness + FLAG_BIT * u8::from(flag),
        ]);
        let outwards = if manner == FacetMode::BackFace { -NORMAL_SCALE } else { NORMAL_SCALE };
        let is_turned =
            manner == FacetMode::Grained || matches!(solid.style, MeshStyle::TeamWall { .. });
        let axes = match facet.normal.abs().to_array() {
            [x, y, z] if is_turned && z >= x.max(y) => [2, 1, 0],
            [x, y, _] if is_turned && y >= x => [1, 0, 2],
            _ => [0, 1, 2],
        };

        let vertex = |corner: &FacetVertex| {
            let position = solid.transform.transform_point3a(corner.position);
            let normal = (self.normal_matrix * corner.normal).normalize_or_zero() * outwards
                + (NORMAL_SCALE + 0.5);
            let bevel =
                self.bevel.0.max((self.eye_z - position.z).abs() * self.bevel.1) / facet.max_bevel;
            let [x, y, z] = axes.map(|axis| corner.position[axis] * self.grain_scale);
            let give = (corner.sway * self.scale * SWAY_STEPS) as u8;
            Vertex {
                position: position.into(),
                uv: vec2(
                    pack_bytes(normal.to_array().map(|axis| axis as u8)),
                    pack_bytes([shade, palette, give]),
                ),
                color: corner.edge_distances,
                normal: vec4(
                    pack_length(x, own_amount.unwrap_or(corner.ambient_occlusion)),
                    pack_length(y, to_byte(bevel.sqrt().sqrt()).max(1)),
                    z,
                    instance,
                ),
            }
        };
        if self.is_mirrored == (manner == FacetMode::BackFace) {
            quads.add_polygon(facet.corners.iter().map(vertex));
        } else {
            quads.add_polygon(facet.corners.iter().rev().map(vertex));
        }
    }
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

fn pack_bytes([low, middle, high]: [u8; 3]) -> f32 {
    u32::from_le_bytes([low, middle, high, 0]) as f32
}

/// A length of up to 1024 either way, in 32nds, and a byte.
fn pack_length(length: f32, byte: u8) -> f32 {
    let [low, high] = ((length * POSITION_STEPS + (POSITION_ZERO + 0.5)) as u16).to_le_bytes();
    pack_bytes([low, high, byte])
}
