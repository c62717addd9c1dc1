//! Pairs an object in the scene with its mesh and its bounds, for culling and sorting.

use std::rc::Rc;

use glam::{Affine3A, BVec3A, Mat3A, Vec3A, Vec3Swizzles};

use super::{Facet, Mesh, Submesh};
use crate::content::format::MasterSurface;
use crate::view::scene::{MeshAnchor, MeshInstance, MeshStyle, Scene, TrackCurve};

/// An axis-aligned bounding box.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub center: Vec3A,
    pub half_extents: Vec3A,
}

impl Bounds {
    pub(super) fn between(min: Vec3A, max: Vec3A) -> Self {
        Self { center: (max + min) / 2.0, half_extents: (max - min) / 2.0 }
    }

    pub fn min(&self) -> Vec3A {
        self.center - self.half_extents
    }

    pub fn max(&self) -> Vec3A {
        self.center + self.half_extents
    }

    pub fn corners(&self) -> [Vec3A; 8] {
        let [min, max] = [self.min(), self.max()];
        std::array::from_fn(|bits| {
            Vec3A::select(BVec3A::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), max, min)
        })
    }

    /// Returns the smallest box that contains this one after `transform`.
    pub fn transformed(&self, transform: &Affine3A) -> Self {
        let Mat3A { x_axis, y_axis, z_axis } = transform.matrix3;
        Self {
            center: transform.transform_point3a(self.center),
            half_extents: Mat3A::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs())
                * self.half_extents,
        }
    }

    /// Returns a box that contains this one once it is bent along the sampled part of `curve`.
    fn bent(&self, curve: &TrackCurve) -> Self {
        /// The box is covered with spheres that are at most this far apart.
        const MAX_STEP: f32 = 16.0;

        let sampled = curve.z_range();
        let [far_z, near_z] =
            [self.min().z, self.max().z].map(|z| z.clamp(sampled.start, sampled.end));
        let step_count = ((near_z - far_z) / MAX_STEP).ceil().max(1.0);
        let step = (near_z - far_z) / step_count;
        let radius = self.half_extents.xy().length() + step;

        let mut min = Vec3A::MAX;
        let mut max = Vec3A::MIN;
        for index in 0..=step_count as u32 {
            let center =
                Vec3A::from(curve.to_scene(self.center.xy().extend(far_z + step * index as f32)));
            min = min.min(center - radius);
            max = max.max(center + radius);
        }
        Self::between(min, max)
    }
}

/// One mesh instance that is ready to be drawn in this frame.
#[derive(Clone)]
pub struct DrawItem<'a> {
    pub instance: &'a MeshInstance,
    pub mesh: Rc<Mesh>,
    /// The curve that each vertex is bent onto, or `None` if the item keeps its shape.
    pub bend: Option<&'a TrackCurve>,
    /// Takes the mesh to scene space, or to track space if it still has to be bent.
    pub transform: Affine3A,
    /// The bounds in scene space, with a margin for the mesh swaying in the wind.
    pub bounds: Bounds,
    /// The same bounds in track space.
    pub track_bounds: Bounds,
    /// How far along the track the item's nearest part is from the camera.
    pub depth: f32,
}

impl<'a> DrawItem<'a> {
    /// Places `instance` in the scene. `wind_strength` is 1 for wind at full strength.
    pub(super) fn new(
        instance: &'a MeshInstance,
        mesh: Rc<Mesh>,
        wind_strength: f32,
        scene: &'a Scene,
    ) -> Self {
        let mut track_bounds = mesh.bounds.transformed(&instance.transform);
        let nearest_z = scene.track_eye.z.clamp(track_bounds.min().z, track_bounds.max().z);
        let depth =
            if instance.anchor == MeshAnchor::Scene { 0.0 } else { scene.depth_at(nearest_z) };
        track_bounds.half_extents +=
            mesh.max_sway * instance.transform.matrix3.y_axis.length() * wind_strength;

        let transform = instance.transform;
        let unplaced = Self {
            instance,
            mesh,
            bend: None,
            transform,
            bounds: track_bounds,
            track_bounds,
            depth,
        };
        match instance.anchor {
            MeshAnchor::Scene => unplaced,
            MeshAnchor::Ground => unplaced.placed_on(&scene.track.ground_curve),
            _ => unplaced.placed_on(&scene.track.curve),
        }
    }

    /// Returns the item as it would lie on `curve`.
    pub fn placed_on(self, curve: &'a TrackCurve) -> Self {
        if curve.is_straight() {
            return self;
        }
        let in_track = self.instance.transform;
        if matches!(self.instance.anchor, MeshAnchor::Bent | MeshAnchor::BentAtVertices) {
            Self { bend: Some(curve), bounds: self.track_bounds.bent(curve), ..self }
        } else {
            let to_scene = curve.transform_at(in_track.translation.z);
            Self {
                transform: to_scene * in_track,
                bounds: self.track_bounds.transformed(&to_scene),
                ..self
            }
        }
    }

    /// Returns every facet of the mesh, each with the submesh that it belongs to.
    pub fn facets(&self) -> impl Iterator<Item = (&Submesh, &Facet)> {
        let submeshes = self.mesh.submeshes.iter();
        submeshes.flat_map(|submesh| submesh.facets.iter().map(move |facet| (submesh, facet)))
    }

    /// Returns the bounds of a facet in track space, or those of the whole mesh if that sways.
    pub fn facet_bounds(&self, facet: &Facet) -> Bounds {
        if self.mesh.max_sway > 0.0 {
            return self.track_bounds;
        }
        let corners =
            facet.vertices.iter().map(|it| self.instance.transform.transform_point3a(it.position));
        let (min, max) =
            corners.fold((Vec3A::MAX, Vec3A::MIN), |(min, max), it| (min.min(it), max.max(it)));
        Bounds::between(min, max)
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
}
