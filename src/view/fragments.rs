//! Breaks a mesh into fragments that can each be moved, for wrecks and for a boss's entrance.

use glam::{Affine3A, Quat, Vec3};

use super::hash01;
use super::math::random_direction;
use super::scene::{MeshAnchor, MeshInstance, MeshSource, Shard, shard_centers};
use crate::content::Level;

/// A model breaks into more shards the longer its diagonal is, in world units. There are only a few
/// counts, because the renderer keeps a set of meshes for each.
const SHARD_COUNTS_BY_MAX_SIZE: [(f32, usize); 2] = [(10.0, 8), (20.0, 14)];
const MAX_SHARD_COUNT: usize = 36;

/// One piece of a broken mesh, as it lay in the whole.
#[derive(Clone, Copy)]
pub struct Fragment {
    mesh: MeshInstance,
    /// The point that the fragment turns about, in track space.
    pub center: Vec3,
    /// Chooses the fragment's random variation.
    pub seed: u32,
}

/// How far a fragment has come from its place in the whole.
#[derive(Clone, Copy)]
pub struct FragmentPose {
    pub offset: Vec3,
    /// How far the fragment has turned, about an axis of its own.
    pub tumble_radians: f32,
    pub scale: f32,
    pub flash: f32,
    pub dissolve: f32,
}

/// Returns the shards of a model. Any other mesh stays in one piece.
pub fn break_apart(mesh: MeshInstance, level: &Level, seed: u32) -> Vec<Fragment> {
    let MeshSource::Model(model_index) = mesh.mesh else {
        let mesh = MeshInstance { anchor: MeshAnchor::Track, ..mesh };
        return vec![Fragment { mesh, center: mesh.transform.translation.into(), seed }];
    };
    let model = &level.models[model_index];
    let size = model.bounds[0].distance(model.bounds[1]) * mesh.transform.matrix3.y_axis.length();
    let count = SHARD_COUNTS_BY_MAX_SIZE
        .into_iter()
        .find(|(max_size, _)| size <= *max_size)
        .map_or(MAX_SHARD_COUNT, |(_, count)| count);

    let fragment = |(index, center): (usize, Vec3)| Fragment {
        mesh: MeshInstance {
            mesh: MeshSource::Shard(Shard { model: model_index, count, index }),
            ..mesh
        },
        center: mesh.transform.transform_point3(center),
        seed: seed.wrapping_mul(MAX_SHARD_COUNT as u32).wrapping_add(index as u32),
    };
    shard_centers(model, count).into_iter().enumerate().map(fragment).collect()
}

impl Fragment {
    /// Returns a number from 0 to 1 that is always the same for this fragment.
    pub fn variation(&self) -> f32 {
        hash01(self.seed)
    }

    /// Returns the direction in which a blast at `origin` throws the fragment. It lies mostly
    /// across the track, since movement along it would hardly be seen.
    pub fn direction_from(&self, origin: Vec3) -> Vec3 {
        const SCATTER: f32 = 0.35;
        const FLATTENING: Vec3 = Vec3::new(1.0, 1.0, 0.3);

        let outward = ((self.center - origin) * FLATTENING).normalize_or_zero();
        ((outward + random_direction(!self.seed) * SCATTER) * FLATTENING).normalize_or_zero()
    }

    /// Returns the fragment as it would lie if the whole had moved by `motion`.
    pub fn moved(&self, motion: Affine3A) -> Self {
        let mesh = MeshInstance { transform: motion * self.mesh.transform, ..self.mesh };
        Self { mesh, center: motion.transform_point3(self.center), ..*self }
    }

    pub fn posed(&self, pose: FragmentPose) -> MeshInstance {
        let motion = Affine3A::from_scale_rotation_translation(
            Vec3::splat(pose.scale),
            Quat::from_axis_angle(random_direction(self.seed), pose.tumble_radians),
            self.center + pose.offset,
        );
        MeshInstance {
            transform: motion * Affine3A::from_translation(-self.center) * self.mesh.transform,
            flash: pose.flash,
            dissolve: pose.dissolve,
            ..self.mesh
        }
    }
}
