//! The parts of the frame that `lib/heat-haze.glsl` and the aberration move.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles, vec2};
use macroquad::texture::Texture2D;

use super::quads::{CORNERS, MeshBatch, clip_vertex};
use crate::content::Look;

/// Up to this, red and blue part by about a pixel in the corners, which needs no reads of its own.
const SLIGHT_ABERRATION: f32 = 0.05;
/// How far from level a ray can be and still shimmer.
const HORIZON_REACH: f32 = 1.0 / 45.0;
/// A shock wave's last radius and half its width, in heights of the frame.
const SHOCK_RADIUS: f32 = 0.9;
const SHOCK_REACH: f32 = 1.0 / 12.0;
const SHOCK_SIDES: u32 = 16;

pub fn is_everywhere(look: &Look) -> bool {
    look.number("heat_haze_amount") * look.number("heat_haze_everywhere") > 0.0
}

pub fn has_strong_aberration(look: &Look) -> bool {
    look.number("screen_aberration") > SLIGHT_ABERRATION
}

/// Draws over the horizon and the exhaust with the material in use.
pub fn draw_haze_regions(look: &Look, scene: &Texture2D) {
    let [forward, right, up] =
        ["global_forward", "global_right", "global_up"].map(|key| look.vec3(key).y);
    let rise = vec2(right, up);
    let horizon = rise.try_normalize().map(|upwards| {
        CORNERS.map(|at| {
            upwards * (at.y * HORIZON_REACH - forward) / rise.length() + upwards.perp() * at.x * 1.5
        })
    });
    let exhaust = look.vec3("global_exhaust");
    draw_regions(
        look,
        scene,
        horizon.into_iter().chain([CORNERS.map(|at| to_clip(scene, exhaust.xy(), at * exhaust.z))]),
    );
}

/// Draws over the shock wave, if there is one, with the material in use.
pub fn draw_shock_wave_region(look: &Look, scene: &Texture2D) {
    let shock = look.vec3("global_shock");
    // The polygon's outer sides must clear the circle.
    let outer = (shock.z * SHOCK_RADIUS + SHOCK_REACH) / (TAU / 2.0 / SHOCK_SIDES as f32).cos();
    let inner = (shock.z * SHOCK_RADIUS - SHOCK_REACH).max(0.0);
    let spoke =
        |side: u32| Vec2::from_angle(TAU * (side % SHOCK_SIDES) as f32 / SHOCK_SIDES as f32);
    let sides = (0..SHOCK_SIDES).filter(|_| shock.z < 1.0).map(|side| {
        let (this, next) = (spoke(side), spoke(side + 1));
        [this * inner, this * outer, next * outer, next * inner]
            .map(|offset| to_clip(scene, shock.xy(), offset))
    });
    draw_regions(look, scene, sides);
}

/// `center` is from 0 to 1 each way, and `offset` is in heights of the frame.
fn to_clip(scene: &Texture2D, center: Vec2, offset: Vec2) -> Vec2 {
    (center + offset * scene.height() / scene.size()) * 2.0 - 1.0
}

fn draw_regions(look: &Look, scene: &Texture2D, shapes: impl Iterator<Item = [Vec2; 4]>) {
    if look.number("heat_haze_amount") > 0.0 {
        let mut quads = MeshBatch::new(Some(scene));
        shapes.for_each(|corners| {
            quads.add_polygon(corners.map(|corner| clip_vertex(corner.extend(0.0))))
        });
        quads.draw();
    }
}
