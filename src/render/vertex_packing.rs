//! Transforms facets on the CPU, and packs their object's own values into their vertices.
//!
//! With no per-object uniforms left to set, macroquad can join every mesh into a few draw calls.
//! Its vertex type is fixed, so the values are squeezed into the fields that it has. A float holds
//! any 24-bit integer exactly, which is room for three bytes. Lowest byte first, the layout is:
//!
//! | Field      | Contents                                                         |
//! |------------|------------------------------------------------------------------|
//! | `position` | The position in scene space                                      |
//! | `uv.x`     | The normal's x, y and z                                          |
//! | `uv.y`     | The shade and preset; the palette and fresnel weight; the sway   |
//! | `color`    | The distances to four edges of the face                          |
//! | `normal.x` | The local x in two bytes; ambient occlusion, or a style's value  |
//! | `normal.y` | The local y in two bytes; the width of the bevel                 |
//! | `normal.z` | The local z, as a plain float                                    |
//! | `normal.w` | The hit flash; the dissolve; the nearness and the style's flag   |
//!
//! `shaders/lib/solid-vertex.glsl` unpacks them. The bevel is the glowing band along a face's
//! edges, and the grain is the surface texture, which is mapped by the local position.

use glam::{Mat3A, Vec3A, vec2, vec4};
use macroquad::models::Vertex;

use super::mesh::{DrawItem, Facet, FacetVertex, Submesh, slice_polygon};
use super::mesh_batch::{MeshBatch, fraction_to_byte};
use crate::content::format::{MAX_PALETTES, SHADE_COUNT, Team};
use crate::view::scene::{Camera, MeshAnchor, MeshSource, MeshStyle, Scene};

/// The width of an obstacle's bevel when it is near the camera, in world units.
const OBSTACLE_BEVEL_WIDTH: f32 = 0.42;
/// The width of a model's bevel when it is near the camera, in the model's local units.
const MODEL_BEVEL_WIDTH: f32 = 0.04;
/// The width of the bevel on a model that an obstacle wears, in world units. A model's faces are
/// smaller than a plain shape's, and would be all rim at that width.
const FITTED_MODEL_BEVEL_WIDTH: f32 = 0.2;
/// Further away, an obstacle's bevel is widened to stay visible. It covers at least this many
/// pixels of a frame of the reference height.
const OBSTACLE_MIN_BEVEL_PIXELS: f32 = 7.0;
/// A model's bevel covers at least this many pixels of such a frame.
const MODEL_MIN_BEVEL_PIXELS: f32 = 3.2;

/// A normal's components run from -1 to 1, and are stored as bytes from 0 to twice this.
pub const NORMAL_SCALE: f32 = 127.0;
/// A local x or y is stored in 16 bits, with this many steps to a world unit.
pub const POSITION_STEPS: f32 = 32.0;
/// The stored value that stands for a local x or y of zero.
pub const POSITION_ZERO: f32 = 32768.0;
/// How far the wind moves a vertex is stored in a byte, with this many steps to a world unit.
pub const SWAY_STEPS: f32 = 8.0;
/// The bit that holds the style's flag. The bits below it hold the instance's nearness, which
/// brightens the edges of a threat as it approaches the ship.
pub const FLAG_BIT: u8 = 128;
/// The distance to an edge is stored in a byte on a logarithmic scale, which goes up by this much
/// each time the distance doubles.
pub const EDGE_STEPS_PER_DOUBLING: f32 = 10.0;
/// The stored value that stands for an edge distance of one.
pub const EDGE_ONE: f32 = 64.0;

/// How a facet is to be drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum FacetMode {
    /// The facet is drawn as it is.
    FrontFace,
    /// The facet's winding and normals are reversed, so that it is visible from behind.
    BackFace,
    /// The local axes are swapped so that z and y lie along the facet. The shader can then sample
    /// the grain once by those two, instead of blending three projections.
    PlanarMapped,
    /// A blended facet is given no opacity, so that it writes depth and changes no colour.
    DepthOnly,
}

/// The packed values whose meaning depends on the instance's [`MeshStyle`].
struct StyleValues {
    preset_index: usize,
    /// The byte that takes the place of ambient occlusion, in a style that has no use for that.
    occlusion_override: Option<u8>,
    /// Whether a surface dissolves behind the ship, a team wall belongs to the ember team, or a
    /// blended mesh is lit.
    flag: bool,
}

/// Packs the facets of one mesh instance. It holds what is worth computing only once for them all.
pub struct VertexPacker<'a> {
    scene: &'a Scene,
    item: &'a DrawItem<'a>,
    /// The camera's position, in the mesh's local space.
    local_eye: Vec3A,
    /// The direction that the camera looks in.
    view_direction: Vec3A,
    world_to_local: Mat3A,
    normal_matrix: Mat3A,
    /// Whether the transform is a reflection, which reverses the winding of every facet.
    is_mirrored: bool,
    /// The transform's scale along y, which is taken to be its scale in every direction.
    scale: f32,
    /// The factor for local positions. A model's grain keeps its size in the world however the
    /// model is scaled, whereas a pulsing obstacle's grain stretches with it.
    grain_scale: f32,
    /// The bevel's width near the camera, in local units.
    near_bevel_width: f32,
    /// The bevel's least width, in local units, for each world unit of depth from the camera.
    bevel_width_per_depth: f32,
}

impl<'a> VertexPacker<'a> {
    pub fn new(scene: &'a Scene, item: &'a DrawItem<'a>) -> Self {
        let camera = &scene.camera;
        let inverse = item.transform.inverse();
        let scale = item.instance.transform.matrix3.y_axis.length();
        let (near_bevel_width, min_bevel_pixels, grain_scale) = match item.instance.mesh {
            MeshSource::Obstacle(_) => {
                (OBSTACLE_BEVEL_WIDTH / scale, OBSTACLE_MIN_BEVEL_PIXELS, 1.0)
            }
            MeshSource::FittedModel { .. } => {
                (FITTED_MODEL_BEVEL_WIDTH / scale, MODEL_MIN_BEVEL_PIXELS, 1.0)
            }
            _ => (MODEL_BEVEL_WIDTH, MODEL_MIN_BEVEL_PIXELS, scale),
        };
        let half_height_pixels = Camera::REFERENCE_HEIGHT_PIXELS / 2.0;
        let world_width_per_depth = min_bevel_pixels * camera.tan_half_fov / half_height_pixels;
        Self {
            scene,
            item,
            local_eye: inverse.transform_point3a(camera.eye.into()),
            view_direction: camera.rotation * Vec3A::NEG_Z,
            world_to_local: inverse.matrix3,
            normal_matrix: inverse.matrix3.transpose(),
            is_mirrored: inverse.matrix3.determinant() < 0.0,
            scale,
            grain_scale,
            near_bevel_width,
            bevel_width_per_depth: world_width_per_depth / scale,
        }
    }

    /// Converts a direction from scene space to the space in which the mesh's normals are given.
    /// For a bent mesh, that is right only at the part that is nearest to the ship.
    pub fn to_local_direction(&self, direction: Vec3A) -> Vec3A {
        let bounds = &self.item.track_bounds;
        let unbent = self.item.bend.map_or(direction, |curve| {
            curve.section_at(0f32.clamp(bounds.min().z, bounds.max().z)).rotation().inverse()
                * direction
        });
        self.world_to_local * unbent
    }

    /// Whether any part of `facet` may be turned towards a light, whose direction is in local
    /// space.
    pub fn may_face_the_light(&self, facet: &Facet, local_light: Vec3A) -> bool {
        /// A mesh that is longer than this may bend so far that any of its facets is lit somewhere.
        const MAX_PREDICTABLE_LENGTH: f32 = 32.0;

        let length = 2.0 * self.item.track_bounds.half_extents.z;
        (self.item.bend.is_some() && length > MAX_PREDICTABLE_LENGTH)
            || facet.vertices.iter().any(|vertex| vertex.normal.dot(local_light) > 0.0)
    }

    /// Returns false if `facet` can be culled as a back face. No facet of a swaying mesh can be,
    /// because the wind is applied later, in the vertex shader, and may turn it to the camera.
    pub fn may_face_the_camera(&self, facet: &Facet) -> bool {
        if self.item.mesh.max_sway > 0.0 {
            return true;
        }
        let Some(curve) = self.item.bend else {
            return facet.normal.dot(self.local_eye - facet.vertices[0].position) > 0.0;
        };
        // A triangle stays flat, but a roll can tilt it far from its normal, so it is measured.
        if let (false, [a, b, c]) = (self.is_sliced(), &facet.vertices[..]) {
            let [a, b, c] = [a, b, c].map(|vertex| {
                let position = self.item.transform.transform_point3a(vertex.position);
                Vec3A::from(curve.to_scene(position.into()))
            });
            let to_eye = Vec3A::from(self.scene.camera.eye) - a;
            return ((b - a).cross(c - a).dot(to_eye) > 0.0) != self.is_mirrored;
        }
        /// A bent facet is not flat, so it is kept until it is turned away by about this many
        /// radians.
        const BENT_TOLERANCE: f32 = 0.15;
        // The first and third vertices are at opposite ends of the facet.
        [0, 2].into_iter().any(|index| {
            let (position, normal) = self.to_scene(facet.vertices[index].position, facet.normal);
            let to_eye = Vec3A::from(self.scene.camera.eye) - position;
            normal.dot(to_eye) > -BENT_TOLERANCE * to_eye.length()
        })
    }

    /// Estimates how far each drawn piece of `facet` extends along the track.
    pub fn z_extent(&self, facet: &Facet) -> f32 {
        let z = |index: usize| self.track_z(&facet.vertices[index]);
        if self.is_sliced() { 0.0 } else { (z(0) - z(2)).abs() }
    }

    fn is_sliced(&self) -> bool {
        self.item.bend.is_some() && self.item.instance.anchor == MeshAnchor::Bent
    }

    /// Adds `facet`, which belongs to `submesh`, to `batch`.
    pub fn add_facet(
        &self,
        batch: &mut MeshBatch,
        submesh: &Submesh,
        facet: &Facet,
        mode: FacetMode,
    ) {
        let instance = self.item.instance;
        let style = self.style_values(submesh, mode);
        let shade_and_preset = (submesh.shade as usize + style.preset_index * SHADE_COUNT) as u8;
        let palette_and_fresnel =
            (instance.palette + facet.fresnel_weight as usize * MAX_PALETTES) as u8;
        let nearness = (instance.nearness.clamp(0.0, 1.0) * f32::from(FLAG_BIT - 1)).round() as u8;
        let instance_values = pack_bytes([
            fraction_to_byte(instance.flash),
            fraction_to_byte(instance.dissolve),
            nearness + FLAG_BIT * u8::from(style.flag),
        ]);

        // A team wall's pattern is mapped onto it in the same way as a planar grain.
        let is_planar_mapped =
            mode == FacetMode::PlanarMapped || matches!(instance.style, MeshStyle::TeamWall { .. });
        let axis_order = if is_planar_mapped { planar_axis_order(facet.normal) } else { [0, 1, 2] };
        let is_back_face = mode == FacetMode::BackFace;

        let pack_vertex = |vertex: &FacetVertex| {
            let (position, normal) = self.to_scene(vertex.position, vertex.normal);
            let sway = (vertex.sway * self.scale * SWAY_STEPS) as u8;
            let [local_x, local_y, local_z] =
                axis_order.map(|axis| vertex.position[axis] * self.grain_scale);
            let occlusion = style.occlusion_override.unwrap_or(vertex.ambient_occlusion);
            let bevel = pack_bevel(self.bevel_width_at(position) / facet.max_bevel);
            Vertex {
                position: position.into(),
                uv: vec2(
                    pack_normal(if is_back_face { -normal } else { normal }),
                    pack_bytes([shade_and_preset, palette_and_fresnel, sway]),
                ),
                color: vertex.edge_distances,
                normal: vec4(
                    pack_coordinate_and_byte(local_x, occlusion),
                    pack_coordinate_and_byte(local_y, bevel),
                    local_z,
                    instance_values,
                ),
            }
        };
        // A reflection and a back face each reverse the winding, so together they cancel out.
        let is_reversed = self.is_mirrored != is_back_face;
        if !self.is_sliced() {
            let vertices = facet.vertices.iter().map(pack_vertex);
            if is_reversed {
                batch.add_polygon(vertices.rev())
            } else {
                batch.add_polygon(vertices)
            }
            return;
        }

        let mut polygon: Vec<_> =
            facet.vertices.iter().map(|vertex| (*vertex, self.track_z(vertex))).collect();
        if is_reversed {
            polygon.reverse();
        }
        slice_polygon(polygon, &self.scene.track, |slice| {
            // A batch takes nothing larger than a quad, so a slice is added as a fan of those.
            for first in (1..slice.len().saturating_sub(1)).step_by(2) {
                let corners = slice[..1].iter().chain(slice[first..].iter().take(3));
                batch.add_polygon(corners.map(|(vertex, _)| pack_vertex(vertex)));
            }
        });
    }

    fn style_values(&self, submesh: &Submesh, mode: FacetMode) -> StyleValues {
        // Only the surface style is drawn with a preset. The others ignore the index.
        let without_preset = |fraction: f32, flag: bool| StyleValues {
            preset_index: 0,
            occlusion_override: Some(fraction_to_byte(fraction)),
            flag,
        };
        match self.item.instance.style {
            MeshStyle::Surface => StyleValues {
                preset_index: self.item.preset_index(submesh),
                occlusion_override: None,
                flag: self.item.instance.dissolves_behind_ship,
            },
            MeshStyle::TeamWall { team, friendliness } => {
                without_preset(friendliness, team == Team::Ember)
            }
            MeshStyle::Blend(_) if mode == FacetMode::DepthOnly => without_preset(0.0, false),
            MeshStyle::Blend(blend) => without_preset(blend.opacity, blend.lit),
        }
    }

    fn track_z(&self, vertex: &FacetVertex) -> f32 {
        self.item.instance.transform.transform_point3a(vertex.position).z
    }

    /// Takes a position and a normal from the mesh's local space to scene space.
    fn to_scene(&self, local_position: Vec3A, local_normal: Vec3A) -> (Vec3A, Vec3A) {
        let position = self.item.transform.transform_point3a(local_position);
        let normal = (self.normal_matrix * local_normal).normalize_or_zero();
        let Some(curve) = self.item.bend else { return (position, normal) };
        let section = curve.section_at(position.z);
        (section.to_scene(position.truncate()), section.rotate(normal))
    }

    /// Returns the bevel's width in local units, for a vertex at `position` in scene space.
    fn bevel_width_at(&self, position: Vec3A) -> f32 {
        let depth = self.view_direction.dot(position - Vec3A::from(self.scene.camera.eye)).abs();
        self.near_bevel_width.max(depth * self.bevel_width_per_depth)
    }
}

/// Returns the indices of the three axes, with the one that is nearest to `normal` first.
fn planar_axis_order(normal: Vec3A) -> [usize; 3] {
    match normal.abs().to_array() {
        [x, y, z] if z >= x.max(y) => [2, 1, 0],
        [x, y, _] if y >= x => [1, 0, 2],
        _ => [0, 1, 2],
    }
}

// Below, adding 0.5 makes a cast to an integer round to the nearest instead of down.

/// Packs the distance from a vertex to an edge. A vertex on the edge gets 0, because the cast
/// saturates, and the shader reads that as a distance of exactly zero.
pub fn pack_edge_distance(distance: f32) -> u8 {
    (libm::log2f(distance) * EDGE_STEPS_PER_DOUBLING + (EDGE_ONE + 0.5)) as u8
}

pub fn unpack_edge_distance(packed: u8) -> f32 {
    if packed == 0 {
        0.0
    } else {
        ((f32::from(packed) - EDGE_ONE) / EDGE_STEPS_PER_DOUBLING).exp2()
    }
}

/// Packs a bevel's width, given as a fraction of the widest that fits. Storing the fourth root
/// keeps narrow bevels precise. The result is never 0, because the shader divides by the width.
fn pack_bevel(fraction: f32) -> u8 {
    fraction_to_byte(fraction.sqrt().sqrt()).max(1)
}

fn pack_normal(normal: Vec3A) -> f32 {
    let scaled = normal * NORMAL_SCALE + (NORMAL_SCALE + 0.5);
    pack_bytes(scaled.to_array().map(|component| component as u8))
}

/// Packs a local coordinate into the two low bytes, clamping it if it is too large for them.
fn pack_coordinate_and_byte(coordinate: f32, byte: u8) -> f32 {
    let fixed_point = (coordinate * POSITION_STEPS + (POSITION_ZERO + 0.5)) as u16;
    let [low, high] = fixed_point.to_le_bytes();
    pack_bytes([low, high, byte])
}

fn pack_bytes([low, middle, high]: [u8; 3]) -> f32 {
    u32::from_le_bytes([low, middle, high, 0]) as f32
}
