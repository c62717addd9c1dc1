//! Places meshes on the CPU, with each object's own values packed into its vertices as
//! `shaders/surface/solid.vert` reads them. macroquad joins them all into a few draw calls.

use glam::{Vec3, Vec3A, vec2};
use macroquad::models::{Mesh, Vertex};

use super::mesh::{Item, Piece};
use super::tally;
use crate::content::format::{Master, Team};
use crate::view::scene::{Figure, Finish, Scene};

/// The least width of an edge's bevel in pixels, so that a rim shows at any distance.
const OBSTACLE_BEVEL_PIXELS: f32 = 7.0;
const MODEL_BEVEL_PIXELS: f32 = 3.2;
/// Its width close up, in world units.
const OBSTACLE_BEVEL: f32 = 0.42;
const MODEL_BEVEL: f32 = 0.04;
/// Walls deeper than this are drawn from inside too.
const HOLLOW_DEPTH: f64 = 4.0;

/// Draws the pieces whose preset has `master`, or all of them.
pub fn draw<'a>(scene: &Scene, items: impl Iterator<Item = &'a Item<'a>>, master: Option<Master>) {
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
    for item in items {
        let is_two_sided = match (item.solid.finish, item.solid.figure) {
            (Finish::Blend(blend), _) => blend.two_sided,
            (Finish::Lattice { .. }, Figure::Form(form)) => form.size.z > HOLLOW_DEPTH,
            _ => false,
        };
        let pieces = item.mesh.detailed.iter();
        for piece in pieces.filter(|piece| master.is_none_or(|it| it == scene.presets[item.preset(piece)].master)) {
            // The far side goes first, turned inside out, because each side writes depth.
            for inside_out in [true, false].into_iter().filter(|inside_out| is_two_sided || !inside_out) {
                place(&mut mesh, scene, item, piece, inside_out);
            }
        }
    }
}

/// Draws the meshes that have no bevels.
pub fn draw_plain<'a>(scene: &Scene, items: impl Iterator<Item = &'a Item<'a>>) {
    let mut mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None };
    for item in items {
        item.mesh.plain.iter().for_each(|piece| place(&mut mesh, scene, item, piece, false));
    }
}

fn byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}

fn pack([low, middle, high]: [u8; 3]) -> f32 {
    u32::from_le_bytes([low, middle, high, 0]) as f32
}

fn place(mesh: &mut Mesh, scene: &Scene, item: &Item<'_>, piece: &Piece, inside_out: bool) {
    let (solid, transform) = (item.solid, item.solid.transform);
    let scale = transform.matrix3.y_axis.length();
    let normal_matrix = transform.matrix3.inverse().transpose();
    let (bevel, bevel_pixels) = match solid.figure {
        Figure::Form(_) => (OBSTACLE_BEVEL, OBSTACLE_BEVEL_PIXELS),
        _ => (MODEL_BEVEL * scale, MODEL_BEVEL_PIXELS),
    };
    let bevel_by_range = bevel_pixels * scene.camera.half_height / 360.0;
    // A model keeps its grain however it is scaled; a pulsing obstacle's grain swells with it.
    let grain_scale = if matches!(solid.figure, Figure::Form(_)) { 1.0 } else { scale };
    let (flags, extra) = match solid.finish {
        Finish::Surface => (item.preset(piece) as u8, None),
        Finish::Lattice { team, friendly } => (u8::from(team == Team::Ember), Some(byte(friendly))),
        Finish::Blend(blend) => (u8::from(blend.lit), Some(byte(blend.opacity))),
    };
    let instance = pack([solid.flash, solid.dissolve, solid.nearness].map(byte));

    mesh.vertices.clear();
    mesh.vertices.extend(piece.vertices.iter().map(|vertex| {
        let mut local = vertex.position;
        if vertex.room > 0.0 {
            let range = (scene.camera.eye.z - transform.transform_point3a(local).z).abs();
            local += vertex.inwards * (bevel.max(range * bevel_by_range) / scale).min(vertex.room);
        }
        let normal = (normal_matrix * vertex.normal).normalize_or_zero() * if inside_out { -1.0 } else { 1.0 };
        let normal = (normal * 127.0 + Vec3A::splat(127.5)).to_array().map(|axis| axis as u8);
        Vertex {
            position: transform.transform_point3a(local).into(),
            uv: vec2(pack(normal), pack([flags, (vertex.give * scale * 8.0) as u8, extra.unwrap_or(vertex.roundness)])),
            color: [piece.shade as u8, solid.palette as u8, vertex.openness, vertex.edge],
            normal: (Vec3::from(local) * grain_scale).extend(instance),
        }
    }));
    mesh.indices.clone_from(&piece.indices);
    if inside_out != (transform.matrix3.determinant() < 0.0) {
        mesh.indices.reverse();
    }
    tally::send(mesh);
}
