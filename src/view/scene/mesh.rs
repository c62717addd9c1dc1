//! The 3D meshes in a scene: which geometry each one uses, where it is and how it is shaded.

use glam::{Affine3A, Vec3};

use super::{Shard, TerrainSegment};
use crate::content::effects::param::{self, Param};
use crate::content::format::Team;
use crate::content::{Look, ObstacleGeometry};

/// Names a mesh's geometry, which the renderer builds and caches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeshSource {
    /// The model with this index in the asset library.
    Model(usize),
    /// One piece of a shattered model, in the place that it has in the whole.
    Shard(Shard),
    /// One of the generated shapes that obstacles have, such as a box or a ring.
    Obstacle(ObstacleGeometry),
    /// A model that an obstacle wears, stretched to fill a box of that size round the origin.
    FittedModel { model: usize, size: Vec3 },
    /// A sphere of radius 1.
    Sphere,
    /// One piece of a tunnel or of land.
    Terrain(TerrainSegment),
}

/// One copy of a mesh in a scene.
#[derive(Clone, Copy, Debug)]
pub struct MeshInstance {
    pub mesh: MeshSource,
    pub transform: Affine3A,
    pub anchor: MeshAnchor,
    /// The index of the palette that colours the mesh.
    pub palette: usize,
    /// The index of a material for the whole mesh. With `None`, each part keeps its own.
    pub preset: Option<usize>,
    pub style: MeshStyle,
    /// The strength of the hit flash, from 0 to 1.
    pub flash: f32,
    /// How much of the mesh has dissolved away, from 0 to 1.
    pub dissolve: f32,
    /// How near a threat the mesh is drawn as, from 0 for a distant one to 1 for one at the ship.
    /// Nearer threats have brighter fresnel rims.
    pub nearness: f32,
    /// Whether the mesh dissolves where it comes between the camera and the ship.
    pub dissolves_behind_ship: bool,
}

impl MeshInstance {
    /// Returns an instance with its own materials and a full rim, and with no flash or dissolve.
    pub fn new(mesh: MeshSource, transform: Affine3A, palette: usize) -> Self {
        Self {
            mesh,
            transform,
            anchor: MeshAnchor::Track,
            palette,
            preset: None,
            style: MeshStyle::Surface,
            flash: 0.0,
            dissolve: 0.0,
            nearness: 1.0,
            dissolves_behind_ship: false,
        }
    }
}

/// How a mesh gets from track space, where its transform puts it, to its place in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MeshAnchor {
    /// The mesh keeps its shape, and turns as the track does at the mesh's origin.
    Track,
    /// The mesh bends with the track. Its faces are cut up to let it, so they may be of any length.
    Bent,
    /// The mesh bends with the track, but only at its vertices, which must be close together.
    BentAtVertices,
    /// The mesh keeps its shape, and stands upright on the ground however high the track is.
    Ground,
    /// The transform is already in scene space.
    Scene,
}

/// Chooses the shader that draws a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeshStyle {
    /// The matte, metal or glass shader, whichever the mesh's preset names.
    Surface,
    /// The glowing lattice of an obstacle that only a ship of the same team can fly through.
    TeamWall {
        team: Team,
        /// Rises from 0 to 1 when the ship joins the wall's team, which thins the lattice and opens
        /// it round the ship.
        friendliness: f32,
    },
    /// A see-through surface that is blended with whatever is behind it.
    Blend(BlendSettings),
}

/// How a see-through mesh is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlendSettings {
    pub mode: BlendMode,
    pub opacity: f32,
    /// Whether the scene's light shades the mesh.
    pub lit: bool,
    /// Whether the back faces are drawn too.
    pub two_sided: bool,
    /// Whether the mesh's depth is drawn first, so that only its nearest surface is blended.
    pub depth_prepass: bool,
}

impl BlendSettings {
    /// Returns the settings that the parameters of the `blend` effect give in `look`.
    pub fn from_look(look: &Look) -> Self {
        // A switch is stored as a number, and a fade between looks flips it halfway through.
        let is_on = |switch: Param<f32>| look.read(switch) >= 0.5;
        Self {
            mode: match &*look.read(param::BLEND_MODE) {
                "add" => BlendMode::Add,
                "subtract" => BlendMode::Subtract,
                "multiply" => BlendMode::Multiply,
                _ => BlendMode::Mix,
            },
            opacity: look.read(param::BLEND_OPACITY),
            lit: is_on(param::BLEND_LIT),
            two_sided: is_on(param::BLEND_TWO_SIDED),
            depth_prepass: is_on(param::BLEND_DEPTH_PASS),
        }
    }

    /// Returns the settings that fade a lit model as a whole, without showing its inner faces.
    pub fn translucent(opacity: f32) -> Self {
        Self { mode: BlendMode::Mix, opacity, lit: true, two_sided: false, depth_prepass: true }
    }

    /// Returns the settings for a mesh that ignores the light, such as a shadow.
    pub fn unlit(mode: BlendMode, opacity: f32) -> Self {
        Self { mode, opacity, lit: false, two_sided: false, depth_prepass: false }
    }
}

/// How a mesh's colour is combined with the colour behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlendMode {
    /// Ordinary alpha blending.
    Mix,
    Add,
    Subtract,
    Multiply,
}
