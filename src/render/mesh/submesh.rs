//! The data that a mesh is made of: submeshes, their facets, and the facets' vertices.
//!
//! Objects have glowing edges, which come from fresnel rim lighting. A flat face would show no rim,
//! so the shader treats a band along each edge as if it were rounded off. That band is the *bevel*.
//! It needs no extra geometry: each vertex carries its distances to four edges of its face, and a
//! pixel is in the bevel if the least of the interpolated distances is under the bevel's width.

use glam::Vec3A;

use crate::content::format::PaletteShade;

/// A part of a mesh that has one colour and one material.
#[derive(Clone, Debug, Default)]
pub struct Submesh {
    /// Which colour of the object's palette the part has.
    pub shade: PaletteShade,
    /// The part's material, as an index into the scene's surface presets.
    pub preset_index: usize,
    pub facets: Vec<Facet>,
}

/// A flat triangle or quad. A large face of a mesh is made of several facets.
#[derive(Clone, Debug)]
pub struct Facet {
    /// The three or four vertices, which run anticlockwise about `normal`.
    pub vertices: Vec<FacetVertex>,
    pub normal: Vec3A,
    /// The width of the widest bevel that fits on the facet's face, in the mesh's local units.
    pub max_bevel: f32,
    pub fresnel_weight: FresnelWeight,
    /// Whether the vertices have different normals, so that the facet is shaded as a curve.
    pub is_curved: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct FacetVertex {
    pub position: Vec3A,
    pub normal: Vec3A,
    /// The distances to four edges of the face, as multiples of the facet's `max_bevel`. They never
    /// change, so they are stored as the logarithmic bytes that the vertex shader reads.
    pub edge_distances: [u8; 4],
    /// How far wind at full strength moves the vertex, in the mesh's local units.
    pub sway: f32,
    /// How much ambient light reaches the vertex, from 0 for none to 255 for all of it.
    pub ambient_occlusion: u8,
}

/// How much rim light a whole facet gets from being seen at a grazing angle. The bevel's rim light
/// does not depend on this. The vertex shader turns the variant's number into a weight.
#[derive(Clone, Copy, Debug)]
pub enum FresnelWeight {
    /// The weight for the faces of models.
    Low,
    /// The weight for most faces of obstacles. A long wall is seen almost edge on, so at full
    /// weight it would glow all over.
    Medium,
    /// The weight for pillars and spheres, whose curved sides have no edges to give them a rim.
    Full,
}
