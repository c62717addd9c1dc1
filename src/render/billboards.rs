//! Draws the scene's glows, sprites and particles, each of which is a single quad.
//!
//! None of them is lit, so the `normal` field of their vertices is free to carry four parameters to
//! the shader instead. Each function draws with the current material, which the caller selects.

use glam::{Vec2, Vec3, Vec4, vec2, vec4};
use macroquad::models::Vertex;

use super::mesh_batch::{MeshBatch, color_bytes};
use super::quads::QUAD_CORNERS;
use super::textures::sprite_atlas::{self, CELL_TEXELS, MAX_ICON_EXTENT, RADIUS_TEXELS};
use crate::content::format::MAX_PALETTES;
use crate::view::scene::{
    Camera, Glow, GlowQuad, GlowShape, ParticleBurst, Scene, Sprite, TrackCurve,
};

/// How strongly scrolling noise breaks up a flame, from 0 to 1.
const FLAME_NOISE_STRENGTH: f32 = 0.6;
/// How fast that noise scrolls, as a multiple of the speed of the `uv_scroll` effect.
const FLAME_SCROLL_SPEED: f32 = 14.0;
/// A beam's light fades over this fraction of its radius.
const BEAM_EDGE_WIDTH: f32 = 0.45;

/// Draws patches of added light, whose shapes the shader computes.
pub fn draw_glows<'a>(scene: &Scene, glows: impl IntoIterator<Item = &'a Glow>) {
    let mut batch = MeshBatch::new(None);
    for glow in glows {
        let color = color_bytes(glow.color.extend(glow.strength));
        let parameters = glow_parameters(glow.shape);
        let is_line = matches!(glow.shape, GlowShape::Line | GlowShape::Beam);
        let vertex = |position: Vec3, corner: Vec2| Vertex {
            position,
            // A line fades across its width, but not along its length.
            uv: if is_line { vec2(0.0, corner.y) } else { corner },
            color,
            normal: parameters,
        };
        match glow.quad {
            GlowQuad::Billboard { radius } => {
                let center = scene.track.curve.to_scene(glow.center);
                let axes = [Vec3::X, Vec3::Y].map(|axis| scene.camera.rotation * axis * radius);
                batch.add_polygon(
                    QUAD_CORNERS.map(|corner| vertex(point_on_quad(center, axes, corner), corner)),
                );
            }
            GlowQuad::Streak { half_axis, radii } => {
                let [start, end] = [-half_axis, half_axis]
                    .map(|offset| scene.track.curve.to_scene(glow.center + offset));
                let center = (start + end) / 2.0;
                let sideways = (end - start).cross(center - scene.camera.eye).normalize_or_zero();
                batch.add_polygon(QUAD_CORNERS.map(|corner| {
                    let axes = [(end - start) / 2.0, sideways * radii[usize::from(corner.x > 0.0)]];
                    vertex(point_on_quad(center, axes, corner), corner)
                }));
            }
            GlowQuad::Flat { axes } => {
                let curve = &scene.track.curve;
                for piece in flat_quad_pieces(axes, curve) {
                    batch.add_polygon(piece.map(|corner| {
                        vertex(curve.to_scene(point_on_quad(glow.center, axes, corner)), corner)
                    }));
                }
            }
        }
    }
    batch.draw();
}

/// `corner` runs from -1 to 1 along each of the quad's axes.
fn point_on_quad(center: Vec3, axes: [Vec3; 2], corner: Vec2) -> Vec3 {
    center + axes[0] * corner.x + axes[1] * corner.y
}

/// Cuts a quad that lies in the track into pieces that are short enough to follow a bend, and
/// returns the corners of each.
fn flat_quad_pieces(axes: [Vec3; 2], curve: &TrackCurve) -> impl Iterator<Item = [Vec2; 4]> {
    const MAX_PIECE_LENGTH: f32 = 6.0;
    const MAX_PIECES: f32 = 16.0;

    let long_axis = usize::from(axes[1].z.abs() > axes[0].z.abs());
    let length = if curve.is_straight() { 0.0 } else { 2.0 * axes[long_axis].z.abs() };
    let count = (length / MAX_PIECE_LENGTH).ceil().clamp(1.0, MAX_PIECES);
    (0..count as u32).map(move |index| {
        QUAD_CORNERS.map(|mut corner| {
            corner[long_axis] = (corner[long_axis] + 1.0 + 2.0 * index as f32) / count - 1.0;
            corner
        })
    })
}

/// Describes a glow's shape to the shader. It is brightest at `peak_radius` from its centre, and
/// fades out over `fade_width` on either side of that. Both are fractions of the glow's radius.
fn glow_parameters(shape: GlowShape) -> Vec4 {
    let (peak_radius, fade_width) = match shape {
        GlowShape::Disc | GlowShape::Line | GlowShape::Flame => (0.0, 1.0),
        // A negative radius fills the glow in as far as its peak.
        GlowShape::Beam => (BEAM_EDGE_WIDTH - 1.0, BEAM_EDGE_WIDTH),
        GlowShape::Ring { band_width } => (1.0 - band_width, band_width),
    };
    let (noise_strength, scroll_speed) = match shape {
        GlowShape::Flame => (FLAME_NOISE_STRENGTH, FLAME_SCROLL_SPEED),
        _ => (0.0, 0.0),
    };
    vec4(peak_radius, fade_width, noise_strength, scroll_speed)
}

/// Draws outlined icons that face the camera, from far to near. `outline_texels` is the outline's
/// thickness in the sprite atlas, and `frame_height_pixels` is the height of the render target.
pub fn draw_sprites(scene: &Scene, outline_texels: f32, frame_height_pixels: f32) {
    let mut far_to_near: Vec<&Sprite> = scene.sprites.iter().collect();
    far_to_near.sort_by(|a, b| scene.depth_at(b.center.z).total_cmp(&scene.depth_at(a.center.z)));
    let camera = &scene.camera;

    let mut batch = MeshBatch::new(None);
    for sprite in far_to_near {
        let center = scene.track.curve.to_scene(sprite.center);
        let world_units_per_pixel =
            camera.pixel_size_at(center) * Camera::REFERENCE_HEIGHT_PIXELS / frame_height_pixels;
        let texels_per_pixel = world_units_per_pixel * RADIUS_TEXELS / sprite.radius;

        // To shade fewer pixels, the quad covers only as much of the atlas cell as the icon, its
        // outline and one pixel of anti-aliasing can fill.
        let filled_texels = RADIUS_TEXELS * MAX_ICON_EXTENT
            + outline_texels * sprite.outline_scale
            + texels_per_pixel;
        let half_side_texels = filled_texels.min(CELL_TEXELS as f32 / 2.0);
        // As a complex number, this both rotates a corner and scales it to world units.
        let rotation_and_scale =
            Vec2::from_angle(sprite.angle) * sprite.radius * half_side_texels / RADIUS_TEXELS;

        let palette_v = (sprite.palette as f32 + 0.5) / MAX_PALETTES as f32;
        let parameters = vec4(palette_v, sprite.outline_scale, texels_per_pixel, 0.0);
        batch.add_polygon(QUAD_CORNERS.map(|corner| {
            let view_space_offset = rotation_and_scale.rotate(corner).extend(0.0);
            Vertex {
                position: center + camera.rotation * view_space_offset,
                uv: sprite_atlas::uv(sprite.icon, corner * half_side_texels),
                color: color_bytes(Vec3::ONE.extend(sprite.opacity)),
                normal: parameters,
            }
        }));
    }
    batch.draw();
}

/// Draws a quad for each particle. Every vertex is placed at its burst's origin, and the vertex
/// shader works out from the seed and the age where the particle has flown to.
pub fn draw_particle_bursts(scene: &Scene) {
    let mut batch = MeshBatch::new(None);
    for burst in &scene.particle_bursts {
        let origin = scene.track.curve.to_scene(burst.origin);
        let color = color_bytes(burst.color.extend(burst.hollowness));
        for particle_index in 0..burst.count {
            let seed = burst.seed % ParticleBurst::SEED_WRAP + particle_index;
            let parameters = vec4(seed as f32, burst.age, burst.spread_scale, burst.lifetime_scale);
            batch.add_polygon(QUAD_CORNERS.map(|corner| Vertex {
                position: origin,
                uv: corner,
                color,
                normal: parameters,
            }));
        }
    }
    batch.draw();
}
