//! Pairs an object in the scene with its mesh and its bounds, for culling and sorting.

use std::rc::Rc;

use glam::{Mat3A, Vec3A};

use super::{Facet, Mesh, Submesh};
use crate::content::format::MasterSurface;
use crate::view::scene::{Camera, MeshInstance, MeshStyle, Scene};

/// One mesh instance that is ready to be drawn in this frame.
pub struct DrawItem<'a> {
    pub instance: &'a MeshInstance,
    pub mesh: Rc<Mesh>,
    /// The centre of its axis-aligned bounding box, in world space.
    pub center: Vec3A,
    /// Half the size of that box, with a margin for the mesh swaying in the wind.
    pub half_extents: Vec3A,
    /// The greatest z of the box without that margin. The camera looks towards -z, so this is the
    /// side that faces it.
    pub front_z: f32,
}

impl<'a> DrawItem<'a> {
    /// Works out the bounds of `instance`. `wind_strength` is 1 for wind at full strength.
    pub(super) fn new(instance: &'a MeshInstance, mesh: Rc<Mesh>, wind_strength: f32) -> Self {
        let Mat3A { x_axis, y_axis, z_axis } = instance.transform.matrix3;
        let center = instance.transform.transform_point3a(mesh.bounds_center);
        let rigid_half_extents =
            Mat3A::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs()) * mesh.bounds_half_extents;
        let sway_margin = mesh.max_sway * y_axis.length() * wind_strength;
        Self {
            instance,
            mesh,
            center,
            half_extents: rigid_half_extents + sway_margin,
            front_z: center.z + rigid_half_extents.z,
        }
    }

    /// Returns every facet of the mesh, each with the submesh that it belongs to.
    pub fn facets(&self) -> impl Iterator<Item = (&Submesh, &Facet)> {
        let submeshes = self.mesh.submeshes.iter();
        submeshes.flat_map(|submesh| submesh.facets.iter().map(move |facet| (submesh, facet)))
    }

    /// Returns the index of the surface preset (a named material) that `submesh` is drawn with.
    /// The instance may override the mesh's own presets.
    pub fn preset_index(&self, submesh: &Submesh) -> usize {
        self.instance.preset.unwrap_or(submesh.preset_index)
    }

    pub fn is_glass(&self, submesh: &Submesh, scene: &Scene) -> bool {
        self.instance.style == MeshStyle::Surface
            && scene.presets[self.preset_index(submesh)].master == MasterSurface::Glass
    }

    pub fn has_glass(&self, scene: &Scene) -> bool {
        self.mesh.submeshes.iter().any(|submesh| self.is_glass(submesh, scene))
    }

    /// Returns false if the bounding box is wholly outside one of the frustum's four side planes.
    pub fn is_in_frustum(&self, camera: &Camera) -> bool {
        let [forward, right, up] = camera.view_rays().map(Vec3A::from);
        let eye_to_center = self.center - Vec3A::from(camera.eye);
        [right, -right, up, -up].into_iter().all(|to_edge| {
            // This is perpendicular to `forward + to_edge`, the ray through the frame's edge.
            let inward_normal = forward - to_edge / to_edge.length_squared();
            let box_radius = inward_normal.abs().dot(self.half_extents);
            inward_normal.dot(eye_to_center) + box_radius > 0.0
        })
    }
}
