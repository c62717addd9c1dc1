//! Finds the regions of the frame that heat haze, shock waves and chromatic aberration move, so
//! that the costlier composite material is drawn only there.
//!
//! The sizes here reach `shaders/lib/heat-haze.glsl` as constants, so the two always agree.

use std::f32::consts::{PI, SQRT_2, TAU};

use glam::{Vec2, vec2};
use macroquad::texture::Texture2D;

use super::quads::{CORNERS, MeshBatch, clip_vertex};
use crate::content::Look;
use crate::content::effects::param;
use crate::view::scene::Scene;

/// Up to this much aberration, red and blue are about a pixel apart in the corners of the frame.
/// The plain composite can show that from the neighbouring pixels that it already reads.
const MAX_SLIGHT_ABERRATION: f32 = 0.05;
/// The horizon shimmers where a view ray's slope is under this.
pub const HORIZON_HAZE_SLOPE: f32 = 1.0 / 45.0;
/// The radius of a shock wave as it dies out, in heights of the frame.
pub const SHOCK_WAVE_MAX_RADIUS: f32 = 0.9;
/// Half the width of a shock wave's ring, in heights of the frame.
pub const SHOCK_WAVE_HALF_WIDTH: f32 = 1.0 / 12.0;
/// The ring is covered with this many quads.
const SHOCK_WAVE_SEGMENTS: u32 = 16;

/// Whether the whole frame shimmers, and not just the horizon and the exhaust.
pub fn is_everywhere(look: &Look) -> bool {
    look.read(param::HEAT_HAZE_AMOUNT) * look.read(param::HEAT_HAZE_EVERYWHERE) > 0.0
}

pub fn has_strong_aberration(look: &Look) -> bool {
    look.read(param::SCREEN_ABERRATION) > MAX_SLIGHT_ABERRATION
}

/// Draws `source` over the horizon and over the exhaust, with the material in use.
pub fn draw_haze_regions(scene: &Scene, source: &Texture2D) {
    // The slope of the ray through a point in clip space is `center_slope + gradient · point`.
    let [center_slope, right, up] = scene.camera.view_rays().map(|ray| ray.y);
    let gradient = vec2(right, up);
    // Looking straight up or down there is no gradient, and no horizon in view.
    let horizon = gradient.try_normalize().map(|skywards| {
        CORNERS.map(|corner| {
            let height = (corner.y * HORIZON_HAZE_SLOPE - center_slope) / gradient.length();
            // At any roll, the frame's corners are √2 from its centre.
            skywards * height + skywards.perp() * corner.x * SQRT_2
        })
    });
    let exhaust = scene.frame.exhaust.map(|exhaust| {
        CORNERS.map(|corner| to_clip_space(source, exhaust.center, corner * exhaust.radius))
    });
    draw_regions(scene, source, horizon.into_iter().chain(exhaust));
}

/// Draws `source` over the ring of the shock wave, if there is one, with the material in use.
pub fn draw_shock_wave_region(scene: &Scene, source: &Texture2D) {
    let Some(wave) = scene.frame.shock_wave else { return };
    let radius = wave.progress * SHOCK_WAVE_MAX_RADIUS;
    let inner = (radius - SHOCK_WAVE_HALF_WIDTH).max(0.0);
    // The outer corners stand beyond the circle, so that the straight sides between them clear it.
    let outer = (radius + SHOCK_WAVE_HALF_WIDTH) / (PI / SHOCK_WAVE_SEGMENTS as f32).cos();

    let direction = |segment: u32| {
        Vec2::from_angle(TAU * (segment % SHOCK_WAVE_SEGMENTS) as f32 / SHOCK_WAVE_SEGMENTS as f32)
    };
    let segments = (0..SHOCK_WAVE_SEGMENTS).map(|segment| {
        let [start, end] = [segment, segment + 1].map(direction);
        [start * inner, start * outer, end * outer, end * inner]
            .map(|offset| to_clip_space(source, wave.center, offset))
    });
    draw_regions(scene, source, segments);
}

/// `center` runs from 0 to 1 across the frame each way, and `offset` is in heights of the frame.
fn to_clip_space(frame: &Texture2D, center: Vec2, offset: Vec2) -> Vec2 {
    (center + offset * frame.height() / frame.size()) * 2.0 - 1.0
}

fn draw_regions(scene: &Scene, source: &Texture2D, regions: impl Iterator<Item = [Vec2; 4]>) {
    if scene.look.read(param::HEAT_HAZE_AMOUNT) > 0.0 {
        let mut batch = MeshBatch::new(Some(source));
        for corners in regions {
            batch.add_polygon(corners.map(clip_vertex));
        }
        batch.draw();
    }
}
