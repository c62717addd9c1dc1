//! The meshes of models and obstacles, built when they are first drawn.

mod hull;
mod models;
mod shapes;
mod submesh;

use std::collections::HashMap;
use std::rc::Rc;

use glam::{Mat3A, Vec3A};

pub use submesh::{Facet, FacetVertex, Submesh};

use crate::content::AssetLibrary;
use crate::content::effects::param;
use crate::content::format::MasterSurface;
use crate::view::scene::{Camera, MeshInstance, MeshSource, MeshStyle, Scene};

/// Every size of obstacle has its own mesh. Past this many, they are all built afresh.
const MAX_CACHED_MESHES: usize = 8192;

pub struct Mesh {
    pub submeshes: Vec<Submesh>,
    /// The middle and half the size of a box that holds it.
    bounds: (Vec3A, Vec3A),
    /// The most that the wind moves a corner at full strength.
    pub max_sway: f32,
}

impl Mesh {
    fn new(pieces: Vec<Submesh>) -> Self {
        let corners =
            || pieces.iter().flat_map(|piece| &piece.facets).flat_map(|facet| &facet.corners);
        let low = corners().map(|corner| corner.position).fold(Vec3A::ZERO, Vec3A::min);
        let high = corners().map(|corner| corner.position).fold(Vec3A::ZERO, Vec3A::max);
        let give = corners().map(|corner| corner.sway).fold(0.0, f32::max);
        Self { bounds: ((high + low) / 2.0, (high - low) / 2.0), max_sway: give, submeshes: pieces }
    }
}

/// A solid with its mesh.
pub struct DrawItem<'a> {
    pub instance: &'a MeshInstance,
    pub mesh: Rc<Mesh>,
    /// The middle and half the size of a box in the scene that holds it, however it sways.
    pub center: Vec3A,
    pub half_extents: Vec3A,
    /// The z of the side that is nearest the camera.
    pub front_z: f32,
}

impl DrawItem<'_> {
    pub fn preset(&self, piece: &Submesh) -> usize {
        self.instance.preset.unwrap_or(piece.preset)
    }

    pub fn is_glass(&self, piece: &Submesh, scene: &Scene) -> bool {
        self.instance.style == MeshStyle::Surface
            && scene.presets[self.preset(piece)].master == MasterSurface::Glass
    }

    pub fn has_glass(&self, scene: &Scene) -> bool {
        self.mesh.submeshes.iter().any(|piece| self.is_glass(piece, scene))
    }

    /// Whether some of its box is within the four sides of the frame.
    pub fn is_in_frustum(&self, camera: &Camera) -> bool {
        let [forward, right, up] = camera.view_rays().map(Vec3A::from);
        [right, -right, up, -up].into_iter().all(|edge| {
            let inwards = forward - edge / edge.length_squared();
            inwards.dot(self.center - Vec3A::from(camera.eye))
                + inwards.abs().dot(self.half_extents)
                > 0.0
        })
    }
}

#[derive(Default)]
pub struct MeshCache(HashMap<MeshKey, Rc<Mesh>>);

#[derive(PartialEq, Eq, Hash)]
enum MeshKey {
    Model(usize),
    Form(crate::content::format::ObstacleShape, [u64; 4]),
    Sphere,
}

impl MeshCache {
    /// The scene's solids, furthest first.
    pub fn instances<'a>(&mut self, scene: &'a Scene, library: &AssetLibrary) -> Vec<DrawItem<'a>> {
        if self.0.len() > MAX_CACHED_MESHES {
            self.0.clear();
        }
        let gust = scene.look.read(param::SWAY_WIND_STRENGTH)
            * scene.look.read(param::GLOBAL_WIND).length();
        let items = scene.meshes.iter().filter(|solid| solid.dissolve < 1.0).map(|solid| {
            let mesh = self.mesh(solid.mesh, library);
            let Mat3A { x_axis, y_axis, z_axis } = solid.transform.matrix3;
            let center = solid.transform.transform_point3a(mesh.bounds.0);
            let reach = Mat3A::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs()) * mesh.bounds.1;
            let swing = mesh.max_sway * y_axis.length() * gust;
            DrawItem {
                instance: solid,
                mesh,
                center,
                half_extents: reach + swing,
                front_z: center.z + reach.z,
            }
        });
        let mut items: Vec<DrawItem<'a>> = items.collect();
        items.sort_by(|a, b| a.front_z.total_cmp(&b.front_z));
        items
    }

    fn mesh(&mut self, figure: MeshSource, library: &AssetLibrary) -> Rc<Mesh> {
        let key = match figure {
            MeshSource::Model(index) => MeshKey::Model(index),
            MeshSource::Obstacle(form) => MeshKey::Form(
                form.shape,
                form.size.extend(form.thickness).to_array().map(f64::to_bits),
            ),
            MeshSource::Sphere => MeshKey::Sphere,
        };
        let build = || match figure {
            MeshSource::Model(index) => models::build(&library.models[index]),
            MeshSource::Obstacle(form) => vec![shapes::build(&form)],
            MeshSource::Sphere => vec![shapes::sphere()],
        };
        self.0.entry(key).or_insert_with(|| Rc::new(Mesh::new(build()))).clone()
    }
}
