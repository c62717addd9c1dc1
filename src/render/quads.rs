//! Turns glows, sprites and bursts into quads.

use glam::{Vec2, Vec3, Vec4, vec2, vec3, vec4};
use macroquad::models::{Mesh, Vertex};
use macroquad::texture::Texture2D;

use super::tally;
use super::textures::{SPRITE_CELLS, SPRITE_RADIUS, SPRITE_SIDE};
use crate::content::format::MAX_PALETTES;
use crate::view::scene::{Burst, Camera, Glow, Profile, Sprite};

const CORNERS: [Vec2; 4] = [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)];
/// Quads are handed over in lots of this many vertices. macroquad joins lots into one draw call.
const LOT: usize = 4096;

/// Collects quads for the material in use.
pub struct Quads(Mesh);

impl Quads {
    pub fn new(texture: Option<&Texture2D>) -> Self {
        Self(Mesh { vertices: Vec::new(), indices: Vec::new(), texture: texture.cloned() })
    }

    pub fn add(&mut self, corners: [Vertex; 4]) {
        let first = self.0.vertices.len() as u16;
        self.0.vertices.extend(corners);
        self.0.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        if self.0.vertices.len() >= LOT {
            self.send();
        }
    }

    pub fn send(&mut self) {
        if !self.0.vertices.is_empty() {
            tally::send(&self.0);
            self.0.vertices.clear();
            self.0.indices.clear();
        }
    }
}

pub fn bytes(color: Vec4) -> [u8; 4] {
    color.to_array().map(|channel| (channel * 255.0 + 0.5) as u8)
}

/// Covers `share` of the frame, from the right, in clip space. `z` is passed on to the shader.
pub fn cover(texture: Option<&Texture2D>, share: f32, z: f32) {
    let left = 1.0 - 2.0 * share;
    let corners = [vec3(left, -1.0, z), vec3(left + 4.0, -1.0, z), vec3(left, 3.0, z)];
    let vertices = corners.map(|position| Vertex { position, uv: Vec2::ZERO, color: [0; 4], normal: Vec4::ZERO });
    tally::send(&Mesh { vertices: vertices.into(), indices: vec![0, 1, 2], texture: texture.cloned() });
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

pub fn sprites(sprites: &[Sprite], camera: &Camera) {
    let mut far_first: Vec<&Sprite> = sprites.iter().collect();
    far_first.sort_by(|a, b| a.center.z.total_cmp(&b.center.z));
    let cells = vec2(SPRITE_CELLS as f32, 1.0);
    let texel = (cells * SPRITE_SIDE as f32).recip();
    let mut quads = Quads::new(None);
    for sprite in far_first {
        let reach = Vec2::from_angle(sprite.angle) * sprite.radius * SPRITE_SIDE as f32 / 2.0 / SPRITE_RADIUS;
        quads.add(CORNERS.map(|corner| Vertex {
            position: sprite.center + camera.rotation * reach.rotate(corner).extend(0.0),
            uv: (corner * 0.5 + vec2(sprite.icon as u8 as f32 + 0.5, 0.5)) / cells,
            color: bytes(Vec3::ONE.extend(sprite.opacity)),
            normal: vec4(
                (sprite.palette as f32 + 0.5) / MAX_PALETTES as f32,
                texel.x * sprite.outline,
                texel.y * sprite.outline,
                0.0,
            ),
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
            let normal = vec4((burst.seed % 2048 + particle) as f32, burst.age, burst.force, burst.life);
            quads.add(CORNERS.map(|uv| Vertex { position: burst.origin, uv, color, normal }));
        }
    }
    quads.send();
}
