//! Turns glows, sprites and bursts into quads.

use std::mem::take;

use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};
use macroquad::models::{Mesh, Vertex};
use macroquad::texture::Texture2D;

use super::tally;
use super::textures::{SPRITE_CELLS, SPRITE_RADIUS, SPRITE_SIDE};
use crate::content::format::MAX_PALETTES;
use crate::view::scene::{Burst, Camera, Glow, Profile, Sprite};

pub const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
/// Quads are handed over in lots of this many vertices. macroquad joins lots into one draw call.
const LOT: usize = 4096;

/// Collects quads and triangles, to be drawn with whatever material is in use when they are sent.
pub struct Quads {
    full: Vec<Mesh>,
    lot: Mesh,
}

impl Quads {
    pub fn new(texture: Option<&Texture2D>) -> Self {
        Self {
            full: Vec::new(),
            lot: Mesh { vertices: Vec::new(), indices: Vec::new(), texture: texture.cloned() },
        }
    }

    pub fn add(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let lot = &mut self.lot;
        let first = lot.vertices.len() as u16;
        lot.vertices.extend(corners);
        for last in first + 2..lot.vertices.len() as u16 {
            lot.indices.extend([first, last - 1, last]);
        }
        if lot.vertices.len() >= LOT {
            self.close_lot();
        }
    }

    pub fn send(&mut self) {
        self.close_lot();
        self.full
            .drain(..)
            .filter(|lot| !lot.vertices.is_empty())
            .for_each(|lot| tally::send(&lot));
    }

    fn close_lot(&mut self) {
        let Mesh { vertices, indices, texture } = &mut self.lot;
        self.full.push(Mesh {
            vertices: take(vertices),
            indices: take(indices),
            texture: texture.clone(),
        });
    }
}

pub fn bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
}

/// Covers the frame, in clip space. `z` is passed on to the shader.
pub fn cover(texture: Option<&Texture2D>, z: f32) {
    let corners = [vec3(-1.0, -1.0, z), vec3(3.0, -1.0, z), vec3(-1.0, 3.0, z)];
    tally::send(&Mesh {
        vertices: corners.map(clip_vertex).into(),
        indices: vec![0, 1, 2],
        texture: texture.cloned(),
    });
}

pub fn clip_vertex(position: Vec3) -> Vertex {
    Vertex { position, uv: Vec2::ZERO, color: [0; 4], normal: Vec4::ZERO }
}

pub fn glows<'a>(glows: impl IntoIterator<Item = &'a Glow>) {
    let mut quads = Quads::new(None);
    for glow in glows {
        // The radius of the peak, its width, and the strength and haste of the scrolling texture.
        let normal = match glow.profile {
            Profile::Disc | Profile::Line => vec4(0.0, 1.0, 0.0, 0.0),
            Profile::Ring(band) => vec4(1.0 - band, band, 0.0, 0.0),
            Profile::Flame => vec4(0.0, 1.0, 0.6, 14.0),
        };
        let color = bytes(glow.color.extend(glow.strength));
        quads.add(CORNERS.map(|corner| Vertex {
            position: glow.center + glow.axes[0] * corner.x + glow.axes[1] * corner.y,
            uv: if glow.profile == Profile::Line { vec2(0.0, corner.y) } else { corner },
            color,
            normal,
        }));
    }
    quads.send();
}

/// `thickness` is the outline's, in texels, and `rows` is the height of the frame.
pub fn sprites(sprites: &[Sprite], camera: &Camera, thickness: f32, rows: f32) {
    let mut far_first: Vec<&Sprite> = sprites.iter().collect();
    far_first.sort_by(|a, b| a.center.z.total_cmp(&b.center.z));
    let mut quads = Quads::new(None);
    for sprite in far_first {
        let texels_in_a_pixel =
            camera.pixel_at(sprite.center) * 720.0 / rows * SPRITE_RADIUS / sprite.radius;
        // No more of the cell than the shape and its outline can fill.
        let texels = (SPRITE_RADIUS * 1.08 + thickness * sprite.outline + texels_in_a_pixel)
            .min(SPRITE_SIDE as f32 / 2.0);
        let reach = Vec2::from_angle(sprite.angle) * sprite.radius * texels / SPRITE_RADIUS;
        let middle = vec2(sprite.icon as u8 as f32 + 0.5, 0.5);
        let row = (sprite.palette as f32 + 0.5) / MAX_PALETTES as f32;
        quads.add(CORNERS.map(|corner| Vertex {
            position: sprite.center + camera.rotation * reach.rotate(corner).extend(0.0),
            uv: (middle + corner * texels / SPRITE_SIDE as f32) / vec2(SPRITE_CELLS as f32, 1.0),
            color: bytes(Vec3::ONE.extend(sprite.opacity)),
            normal: vec4(row, sprite.outline, texels_in_a_pixel, 0.0),
        }));
    }
    quads.send();
}

pub fn bursts(bursts: &[Burst]) {
    let mut quads = Quads::new(None);
    for burst in bursts {
        let color = bytes(burst.color.extend(1.0));
        for particle in 0..burst.count {
            // Small seeds keep enough bits after the point for the shader's sequence.
            let normal =
                vec4((burst.seed % 2048 + particle) as f32, burst.age, burst.force, burst.life);
            quads.add(CORNERS.map(|uv| Vertex { position: burst.origin, uv, color, normal }));
        }
    }
    quads.send();
}
