//! The meshes of models and obstacles, built when they are first drawn.

mod forms;
mod hull;
mod models;
mod piece;

use std::collections::HashMap;
use std::rc::Rc;

use glam::Vec3A;

pub use piece::Piece;

use crate::content::Library;
use crate::content::format::Master;
use crate::view::scene::{Figure, Finish, Scene, Solid};

/// Every size of obstacle has its own mesh. Past this many, they are all built afresh.
const MOST_KEPT: usize = 8192;
/// The shadow map ends this far down the track.
const SHADOW_RANGE: f32 = 280.0;

pub struct Mesh {
    pub detailed: Vec<Piece>,
    /// With no bevels, for shadows and silhouettes.
    pub plain: Vec<Piece>,
    /// Half the size of a box round the origin that holds it.
    extent: Vec3A,
}

/// A solid with its mesh.
pub struct Item<'a> {
    pub solid: &'a Solid,
    pub mesh: Rc<Mesh>,
    /// The z of the side that is nearest the camera.
    pub front: f32,
    /// All of it is past the distance-detail's `far`.
    pub is_distant: bool,
}

impl Item<'_> {
    pub fn preset(&self, piece: &Piece) -> usize {
        self.solid.preset.unwrap_or(piece.preset)
    }

    pub fn has_glass(&self, scene: &Scene) -> bool {
        let is_glass = |piece| scene.presets[self.preset(piece)].master == Master::Glass;
        self.solid.finish == Finish::Surface && self.mesh.plain.iter().any(is_glass)
    }

    pub fn casts_shadow(&self, scene: &Scene) -> bool {
        self.front > -SHADOW_RANGE && !matches!(self.solid.finish, Finish::Blend(_)) && !self.has_glass(scene)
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
        let far = scene.look.number("distance_detail_far") * scene.look.number("global_reach");
        let items = scene.solids.iter().filter(|solid| solid.dissolve < 1.0).map(|solid| {
            let mesh = self.mesh(solid.figure, library);
            let matrix = solid.transform.matrix3;
            let depth = Vec3A::new(matrix.x_axis.z, matrix.y_axis.z, matrix.z_axis.z).abs().dot(mesh.extent);
            let front = solid.transform.translation.z + depth;
            Item { solid, mesh, front, is_distant: scene.camera.eye.z - front >= far }
        });
        let mut items: Vec<Item<'a>> = items.collect();
        items.sort_by(|a, b| a.front.total_cmp(&b.front));
        items
    }

    fn mesh(&mut self, figure: Figure, library: &Library) -> Rc<Mesh> {
        let key = match figure {
            Figure::Model(index) => Key::Model(index),
            Figure::Form(form) => Key::Form(form.shape, form.size.extend(form.thickness).to_array().map(f64::to_bits)),
            Figure::Sphere => Key::Sphere,
        };
        let build = |bevelled: bool| match figure {
            Figure::Model(index) => models::build(&library.models[index], bevelled),
            Figure::Form(form) => vec![forms::build(&form, bevelled)],
            Figure::Sphere => vec![forms::sphere()],
        };
        let mesh = self.0.entry(key).or_insert_with(|| {
            let plain = build(false);
            let corners = plain.iter().flat_map(|piece| &piece.vertices).map(|vertex| vertex.position.abs());
            Rc::new(Mesh { extent: corners.fold(Vec3A::ZERO, Vec3A::max), detailed: build(true), plain })
        });
        mesh.clone()
    }
}
