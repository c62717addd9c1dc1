//! The meshes of models and obstacles, built when they are first drawn.

mod forms;
mod hull;
mod models;
mod piece;

use std::collections::HashMap;
use std::rc::Rc;

use glam::{Mat3A, Vec3A};

pub use piece::{Corner, Facet, Piece};

use crate::content::Library;
use crate::content::format::Master;
use crate::view::scene::{Camera, Figure, Finish, Scene, Solid};

/// Every size of obstacle has its own mesh. Past this many, they are all built afresh.
const MOST_KEPT: usize = 8192;
/// The shadow map ends this far down the track.
const SHADOW_RANGE: f32 = 138.0;

pub struct Mesh {
    pub pieces: Vec<Piece>,
    /// The middle and half the size of a box that holds it.
    bounds: (Vec3A, Vec3A),
    /// The most that the wind moves a corner at full strength.
    pub give: f32,
}

impl Mesh {
    fn new(pieces: Vec<Piece>) -> Self {
        let corners =
            || pieces.iter().flat_map(|piece| &piece.facets).flat_map(|facet| &facet.corners);
        let low = corners().map(|corner| corner.position).fold(Vec3A::ZERO, Vec3A::min);
        let high = corners().map(|corner| corner.position).fold(Vec3A::ZERO, Vec3A::max);
        let give = corners().map(|corner| corner.give).fold(0.0, f32::max);
        Self { bounds: ((high + low) / 2.0, (high - low) / 2.0), give, pieces }
    }
}

/// A solid with its mesh.
pub struct Item<'a> {
    pub solid: &'a Solid,
    pub mesh: Rc<Mesh>,
    /// The middle and half the size of a box in the scene that holds it, however it sways.
    pub center: Vec3A,
    pub reach: Vec3A,
    /// The z of the side that is nearest the camera.
    pub front: f32,
}

impl Item<'_> {
    pub fn preset(&self, piece: &Piece) -> usize {
        self.solid.preset.unwrap_or(piece.preset)
    }

    pub fn is_glass(&self, piece: &Piece, scene: &Scene) -> bool {
        self.solid.finish == Finish::Surface
            && scene.presets[self.preset(piece)].master == Master::Glass
    }

    pub fn has_glass(&self, scene: &Scene) -> bool {
        self.mesh.pieces.iter().any(|piece| self.is_glass(piece, scene))
    }

    /// Whether some of its box is within the four sides of the frame.
    pub fn is_in_sight(&self, camera: &Camera) -> bool {
        let [forward, right, up] = camera.rays().map(Vec3A::from);
        [right, -right, up, -up].into_iter().all(|edge| {
            let inwards = forward - edge / edge.length_squared();
            inwards.dot(self.center - Vec3A::from(camera.eye)) + inwards.abs().dot(self.reach) > 0.0
        })
    }

    /// About how wide a texel is at the near end of its shadow, in a map 640 texels wide. That is finer than
    /// any in use, so a facet that is too small for it is too small for them all.
    pub fn shadow_texel(&self, light: Vec3A) -> f32 {
        let w = (42.0 - self.front + light.z / light.y * self.center.y).max(30.0) / 30.0;
        w * w.sqrt() / 17.0
    }

    /// Whether its shadow may fall within the map, as `shadow_clip` lays that out.
    pub fn casts_shadow(&self, scene: &Scene, light: Vec3A) -> bool {
        let slant = light / light.y;
        let (center, reach) =
            (self.center - slant * self.center.y, self.reach + slant.abs() * self.reach.y);
        let is_within = center.x.abs() - reach.x < (42.0 - center.z + reach.z) * 26.0 / 30.0
            && center.z + reach.z > -SHADOW_RANGE
            && center.z - reach.z < 12.0;
        is_within && !matches!(self.solid.finish, Finish::Blend(_)) && !self.has_glass(scene)
    }
}

#[derive(Default)]
pub struct Meshes(HashMap<Key, Rc<Mesh>>);

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Model(usize),
    Form(crate::content::format::Shape, [u64; 4]),
    Sphere,
}

impl Meshes {
    /// The scene's solids, furthest first.
    pub fn gather<'a>(&mut self, scene: &'a Scene, library: &Library) -> Vec<Item<'a>> {
        if self.0.len() > MOST_KEPT {
            self.0.clear();
        }
        let gust =
            scene.look.number("sway_wind_strength") * scene.look.pair("global_wind").length();
        let items = scene.solids.iter().filter(|solid| solid.dissolve < 1.0).map(|solid| {
            let mesh = self.mesh(solid.figure, library);
            let Mat3A { x_axis, y_axis, z_axis } = solid.transform.matrix3;
            let center = solid.transform.transform_point3a(mesh.bounds.0);
            let reach = Mat3A::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs()) * mesh.bounds.1;
            let swing = mesh.give * y_axis.length() * gust;
            Item { solid, mesh, center, reach: reach + swing, front: center.z + reach.z }
        });
        let mut items: Vec<Item<'a>> = items.collect();
        items.sort_by(|a, b| a.front.total_cmp(&b.front));
        items
    }

    fn mesh(&mut self, figure: Figure, library: &Library) -> Rc<Mesh> {
        let key = match figure {
            Figure::Model(index) => Key::Model(index),
            Figure::Form(form) => {
                Key::Form(form.shape, form.size.extend(form.thickness).to_array().map(f64::to_bits))
            }
            Figure::Sphere => Key::Sphere,
        };
        let build = || match figure {
            Figure::Model(index) => models::build(&library.models[index]),
            Figure::Form(form) => vec![forms::build(&form)],
            Figure::Sphere => vec![forms::sphere()],
        };
        self.0.entry(key).or_insert_with(|| Rc::new(Mesh::new(build()))).clone()
    }
}
