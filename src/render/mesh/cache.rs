//! Builds each mesh once, before a flight or when it is first drawn, and keeps it for later frames.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::{DrawItem, Mesh, Submesh, models, primitives, shatter, terrain};
use crate::content::effects::param;
use crate::content::format::{ObstacleShape, TerrainShape};
use crate::content::model::Model;
use crate::content::{Catalog, Level};
use crate::view::scene::{MeshSource, Scene, Shard, TerrainPart, shard_centers};

/// Every size of obstacle has a mesh of its own, so the cache could grow without end. It is emptied
/// when it has more meshes than this, and those that are still in use are then built again.
const MAX_CACHED_MESHES: usize = 8192;

#[derive(Default)]
pub struct MeshCache {
    meshes: HashMap<MeshKey, Rc<Mesh>>,
    /// The models that the meshes were built from.
    models: Arc<Catalog<Arc<Model>>>,
}

/// A [`MeshSource`] with its floats stored as bits, so that it can be hashed.
#[derive(PartialEq, Eq, Hash)]
enum MeshKey {
    Model(usize),
    Shard(Shard),
    FittedModel {
        model: usize,
        size_bits: [u32; 3],
    },
    Obstacle {
        shape: ObstacleShape,
        size_bits: [u64; 3],
        thickness_bits: u64,
    },
    Sphere,
    Terrain {
        shape: TerrainShape,
        size_bits: [u32; 3],
        variant: u32,
        part: TerrainPart,
        is_cutaway: bool,
    },
}

impl MeshKey {
    fn model(&self) -> Option<usize> {
        match *self {
            Self::Model(model)
            | Self::Shard(Shard { model, .. })
            | Self::FittedModel { model, .. } => Some(model),
            _ => None,
        }
    }
}

impl From<MeshSource> for MeshKey {
    fn from(source: MeshSource) -> Self {
        match source {
            MeshSource::Model(index) => Self::Model(index),
            MeshSource::Shard(shard) => Self::Shard(shard),
            MeshSource::Obstacle(geometry) => Self::Obstacle {
                shape: geometry.shape,
                size_bits: geometry.size.to_array().map(f64::to_bits),
                thickness_bits: geometry.thickness.to_bits(),
            },
            MeshSource::FittedModel { model, size } => {
                Self::FittedModel { model, size_bits: size.to_array().map(f32::to_bits) }
            }
            MeshSource::Sphere => Self::Sphere,
            MeshSource::Terrain(segment) => Self::Terrain {
                shape: segment.shape,
                size_bits: [segment.gap, segment.height, segment.roughness].map(f32::to_bits),
                variant: segment.variant,
                part: segment.part,
                is_cutaway: segment.is_cutaway,
            },
        }
    }
}

impl MeshCache {
    /// Returns an item for each mesh instance that has not fully dissolved, from far to near.
    pub fn draw_items<'a>(&mut self, scene: &'a Scene) -> Vec<DrawItem<'a>> {
        self.use_models(&scene.models);
        if self.meshes.len() > MAX_CACHED_MESHES {
            self.meshes.clear();
        }
        let wind_strength = scene.look.read(param::SWAY_WIND_STRENGTH)
            * scene.look.read(param::GLOBAL_WIND).length();

        let mut items = Vec::new();
        for instance in scene.meshes.iter().filter(|instance| instance.dissolve < 1.0) {
            let mesh = self.get_or_build(instance.mesh);
            items.push(DrawItem::new(instance, mesh, wind_strength, scene));
        }
        items.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        items
    }

    /// Builds the meshes of the models that `level` shows. Baking the ambient occlusion of a large
    /// one takes several frames' time, which would be a stall as it came into sight.
    pub fn prepare(&mut self, level: &Level) {
        /// A level can give a model any number of sizes, so only the first few are made ahead.
        const MAX_FITTED_MODELS: usize = 200;

        self.use_models(&level.models);
        let scenery = level.scenery.iter().chain(level.phase_things().flat_map(|it| &it.scenery));
        let enemies = level.thing_lists().flat_map(|lists| lists.enemies);
        let boss_parts = level.boss.iter().flat_map(|boss| &boss.parts);
        let models = (scenery.map(|prop| prop.model))
            .chain(enemies.map(|enemy| enemy.stats.model))
            .chain(boss_parts.map(|part| part.stats.model));
        let obstacles = level.thing_lists().flat_map(|lists| lists.obstacles);
        let fitted_models = obstacles.filter_map(|it| {
            Some(MeshSource::FittedModel { model: it.model?, size: it.geometry.size.as_vec3() })
        });
        for source in models.map(MeshSource::Model).chain(fitted_models.take(MAX_FITTED_MODELS)) {
            self.get_or_build(source);
        }
    }

    /// Drops the meshes of the models that are not the same in `models`. The editor loads a level
    /// again at each edit, and its own models are then usually equal to what they were.
    fn use_models(&mut self, models: &Arc<Catalog<Arc<Model>>>) {
        if Arc::ptr_eq(&self.models, models) {
            return;
        }
        let pairs = self.models.values().zip(models.values());
        let is_same = Vec::from_iter(pairs.map(|(old, new)| Arc::ptr_eq(old, new) || old == new));
        self.meshes.retain(|key, _| key.model().is_none_or(|it| is_same.get(it) == Some(&true)));
        self.models = models.clone();
    }

    fn get_or_build(&mut self, source: MeshSource) -> Rc<Mesh> {
        if let Some(mesh) = self.meshes.get(&source.into()) {
            return Rc::clone(mesh);
        }
        let mesh = Rc::new(Mesh::new(self.build_submeshes(source)));
        self.meshes.insert(source.into(), Rc::clone(&mesh));
        mesh
    }

    fn build_submeshes(&mut self, source: MeshSource) -> Vec<Submesh> {
        match source {
            MeshSource::Model(index) => models::build_submeshes(&self.models[index]),
            MeshSource::Shard(Shard { model, count, index }) => {
                let whole = self.get_or_build(MeshSource::Model(model));
                let centers = shard_centers(&self.models[model], count);
                shatter::build_shard(&whole.submeshes, &centers, index)
            }
            MeshSource::Obstacle(geometry) => vec![primitives::build_obstacle(&geometry)],
            MeshSource::FittedModel { model, size } => {
                models::build_fitted_submeshes(&self.models[model], size)
            }
            MeshSource::Sphere => vec![primitives::build_unit_sphere()],
            MeshSource::Terrain(segment) => terrain::build_submeshes(&segment),
        }
    }
}
