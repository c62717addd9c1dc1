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
use crate::content::format::MasterSurface;
use crate::view::scene::{Camera, MeshInstance, MeshSource, MeshStyle, Scene};

/// Every size of obstacle has its own mesh. Past this many, they are all built afresh.
const MAX_CACHED_MESHES: usize = 8192;
/// The shadow map ends this far down the track.
const SHADOW_RANGE: f32 = 138.0;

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
    pub solid: &'a MeshInstance,
    pub mesh: Rc<Mesh>,
    /// The middle and half the size of a box in the scene that holds it, however it sways.
    pub center: Vec3A,
    pub half_extents: Vec3A,
    /// The z of the side that is nearest the camera.
    pub front_z: f32,
}

impl DrawItem<'_> {
    pub fn preset(&self, piece: &Submesh) -> usize {
        self.solid.preset.unwrap_or(piece.preset)
    }

    pub fn is_glass(&self, piece: &Submesh, scene: &Scene) -> bool {
        self.solid.style == MeshStyle::Surface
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

    /// About how wide a texel is at the near end of its shadow, in a map 640 texels wide. That is finer than
    /// any in use, so a facet that is too small for it is too small for them all.
    pub fn shadow_texel_size(&self, light: Vec3A) -> f32 {
        let w = (42.0 - self.front_z + light.z / light.y * self.center.y).max(30.0) / 30.0;
        w * w.sqrt() / 17.0
    }

    /// Whether its shadow may fall within the map, as `shadow_clip` lays that out.
    pub fn casts_shadow(&self, scene: &Scene, light: Vec3A) -> bool {
        let slant = light / light.y;
        let (center, reach) = (
            self.center - slant * self.center.y,
            self.half_extents + slant.abs() * self.half_extents.y,
        );
        let is_within = center.x.abs() - reach.x < (42.0 - center.z + reach.z) * 26.0 / 30.0
            && center.z + reach.z > -SHADOW_RANGE
            && center.z - reach.z < 12.0;
        is_within && !matches!(self.solid.style, MeshStyle::Blend(_)) && !self.has_glass(scene)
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
        let gust =
            scene.look.number("sway_wind_strength") * scene.look.vec2("global_wind").length();
        let items = scene.meshes.iter().filter(|solid| solid.dissolve < 1.0).map(|solid| {
            let mesh = self.mesh(solid.mesh, library);
            let Mat3A { x_axis, y_axis, z_axis } = solid.transform.matrix3;
            let center = solid.transform.transform_point3a(mesh.bounds.0);
            let reach = Mat3A::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs()) * mesh.bounds.1;
            let swing = mesh.max_sway * y_axis.length() * gust;
            DrawItem {
                solid,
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
            MeshSource::Form(form) => MeshKey::Form(
                form.shape,
                form.size.extend(form.thickness).to_array().map(f64::to_bits),
            ),
            MeshSource::Sphere => MeshKey::Sphere,
        };
        let build = || match figure {
            MeshSource::Model(index) => models::build(&library.models[index]),
            MeshSource::Form(form) => vec![shapes::build(&form)],
            MeshSource::Sphere => vec![shapes::sphere()],
        };
        self.0.entry(key).or_insert_with(|| Rc::new(Mesh::new(build()))).clone()
    }
}
