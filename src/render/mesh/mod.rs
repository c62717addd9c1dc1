//! Builds the meshes of models and obstacles, and keeps them from frame to frame.
//!
//! Meshes stay on the CPU. Each frame their visible faces are transformed and copied into a few
//! large batches, which lets objects with different transforms and colours share a draw call.

mod cache;
mod draw_item;
mod facet_builder;
mod hull;
mod models;
mod primitives;
mod shatter;
mod slicing;
mod submesh;
mod terrain;
mod thumbnail;

use glam::Vec3A;

pub use cache::MeshCache;
pub use draw_item::{Bounds, DrawItem};
pub use slicing::{SLICE_LENGTH, slice_polygon};
pub use submesh::{Facet, FacetVertex, Submesh};
pub use thumbnail::model_thumbnail;

/// The geometry of one model or obstacle, in its own local space.
pub struct Mesh {
    pub submeshes: Vec<Submesh>,
    /// A box that contains every vertex and the origin.
    bounds: Bounds,
    /// The furthest that wind at full strength moves any vertex. It is 0 for a rigid mesh.
    pub max_sway: f32,
}

impl Mesh {
    fn new(submeshes: Vec<Submesh>) -> Self {
        let mut min = Vec3A::ZERO;
        let mut max = Vec3A::ZERO;
        let mut max_sway: f32 = 0.0;
        let facets = submeshes.iter().flat_map(|submesh| &submesh.facets);
        for vertex in facets.flat_map(|facet| &facet.vertices) {
            min = min.min(vertex.position);
            max = max.max(vertex.position);
            max_sway = max_sway.max(vertex.sway);
        }
        Self { submeshes, bounds: Bounds::between(min, max), max_sway }
    }
}
