//! The parts of the frame that `lib/heat-haze.glsl` and the aberration move.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles, vec2};
use macroquad::texture::Texture2D;

use super::quads::{CORNERS, Quads, clip_vertex};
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

pub fn parts_colors(look: &Look) -> bool {
    look.number("screen_aberration") > SLIGHT_ABERRATION
}

/// Draws over the horizon, the exhaust and the shock wave with the material in use.
pub fn cover(look: &Look, scene: &Texture2D) {
    if look.number("heat_haze_amount") == 0.0 {
        return;
    }
    let mut quads = Quads::new(Some(scene));
    let mut add = |corners: [Vec2; 4]| quads.add(corners.map(|corner| clip_vertex(corner.extend(0.0))));

    let [forward, right, up] = ["global_forward", "global_right", "global_up"].map(|key| look.triple(key).y);
    let rise = vec2(right, up);
    if let Some(upwards) = rise.try_normalize() {
        add(CORNERS.map(|corner| {
            upwards * (corner.y * HORIZON_REACH - forward) / rise.length() + upwards.perp() * corner.x * 1.5
        }));
    }

    let to_clip = |center: Vec2, offset: Vec2| (center + offset * scene.height() / scene.size()) * 2.0 - 1.0;
    let (exhaust, shock) = (look.triple("global_exhaust"), look.triple("global_shock"));
    add(CORNERS.map(|corner| to_clip(exhaust.xy(), corner * exhaust.z)));
    for side in (0..SHOCK_SIDES).filter(|_| shock.z < 1.0) {
        // The polygon's outer sides must clear the circle.
        let outer = (shock.z * SHOCK_RADIUS + SHOCK_REACH) / (TAU / 2.0 / SHOCK_SIDES as f32).cos();
        let inner = (shock.z * SHOCK_RADIUS - SHOCK_REACH).max(0.0);
        let spoke = |side: u32| Vec2::from_angle(TAU * (side % SHOCK_SIDES) as f32 / SHOCK_SIDES as f32);
        let (this, next) = (spoke(side), spoke(side + 1));
        add([this * inner, this * outer, next * outer, next * inner].map(|offset| to_clip(shock.xy(), offset)));
    }
    quads.send();
}
