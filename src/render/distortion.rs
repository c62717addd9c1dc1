//! Finds the regions of the frame that heat haze, shock waves and chromatic aberration distort.
//!
//! The composite material that can distort the picture costs more than the plain one, so it is
//! drawn only over those regions. The public constants here reach `shaders/lib/heat-haze.glsl` as
//! `#define`s, so the regions always cover what the shader moves.

use std::f32::consts::{PI, SQRT_2, TAU};

use glam::{Vec2, vec2};
use macroquad::texture::Texture2D;

use super::mesh_batch::MeshBatch;
use super::quads::{QUAD_CORNERS, clip_space_vertex};
use crate::content::Look;
use crate::content::effects::param;
use crate::view::scene::Scene;

/// Up to this much aberration, red and blue are about a pixel apart in the corners of the frame.
/// The plain composite can show that from the neighbouring pixels that it already reads.
const MAX_SLIGHT_ABERRATION: f32 = 0.05;
/// The horizon shimmers where a view ray slopes up or down by less than this.
pub const HORIZON_HAZE_SLOPE: f32 = 1.0 / 45.0;
/// The radius of a shock wave as it dies out, as a fraction of the frame's height.
pub const SHOCK_WAVE_MAX_RADIUS: f32 = 0.9;
/// Half the width of a shock wave's ring, as a fraction of the frame's height.
pub const SHOCK_WAVE_HALF_WIDTH: f32 = 1.0 / 12.0;
/// A shock wave's ring is covered with this many quads.
const SHOCK_WAVE_SEGMENTS: u32 = 16;

/// Whether all of the frame shimmers, or has more aberration than the plain material can show.
pub fn covers_the_frame(look: &Look) -> bool {
    look.read(param::HEAT_HAZE_AMOUNT) * look.read(param::HEAT_HAZE_EVERYWHERE) > 0.0
        || look.read(param::SCREEN_ABERRATION) > MAX_SLIGHT_ABERRATION
}

/// Draws `source` over the horizon and over the exhaust, with the current material.
pub fn draw_haze_regions(scene: &Scene, source: &Texture2D) {
    // The slope of the ray through a point in clip space is `center_slope + gradient · point`.
    let [forward, right, up] = scene.camera.view_rays();
    let center_slope = forward.y;
    let gradient = vec2(right.y, up.y);
    // A camera that looks straight up or down has no gradient, and no horizon in view.
    let horizon = gradient.try_normalize().map(|skywards| {
        QUAD_CORNERS.map(|corner| {
            let height = (corner.y * HORIZON_HAZE_SLOPE - center_slope) / gradient.length();
            // The frame's corners are √2 from its centre, so this spans it at any camera roll.
            skywards * height + skywards.perp() * corner.x * SQRT_2
        })
    });
    let exhaust = scene.frame.exhaust.map(|exhaust| {
        QUAD_CORNERS.map(|corner| to_clip_space(source, exhaust.center, corner * exhaust.radius))
    });
    draw_regions(scene, source, horizon.into_iter().chain(exhaust));
}

/// Draws `source` over the ring of the shock wave, if there is one, with the current material.
pub fn draw_shock_wave_region(scene: &Scene, source: &Texture2D) {
    let Some(wave) = scene.frame.shock_wave else { return };
    let radius = wave.progress * SHOCK_WAVE_MAX_RADIUS;
    let inner_radius = (radius - SHOCK_WAVE_HALF_WIDTH).max(0.0);
    // The outer corners stand beyond the circle, so that the straight sides between them clear it.
    let outer_radius = (radius + SHOCK_WAVE_HALF_WIDTH) / (PI / SHOCK_WAVE_SEGMENTS as f32).cos();

    let direction = |segment: u32| {
        Vec2::from_angle(TAU * (segment % SHOCK_WAVE_SEGMENTS) as f32 / SHOCK_WAVE_SEGMENTS as f32)
    };
    let segments = (0..SHOCK_WAVE_SEGMENTS).map(|segment| {
        let [start, end] = [segment, segment + 1].map(direction);
        [start * inner_radius, start * outer_radius, end * outer_radius, end * inner_radius]
            .map(|offset| to_clip_space(source, wave.center, offset))
    });
    draw_regions(scene, source, segments);
}

/// Returns the point at `offset` from `center`, in clip space. `center` runs from 0 to 1 across the
/// frame each way. Both axes of `offset` are fractions of its height, to keep circles round.
fn to_clip_space(frame: &Texture2D, center: Vec2, offset: Vec2) -> Vec2 {
    (center + offset * frame.height() / frame.size()) * 2.0 - 1.0
}

/// Draws `source` over quads in clip space. The heat haze effect also drives shock waves, so
/// nothing is drawn while it is off.
fn draw_regions(scene: &Scene, source: &Texture2D, regions: impl Iterator<Item = [Vec2; 4]>) {
    if scene.look.read(param::HEAT_HAZE_AMOUNT) > 0.0 {
        let mut batch = MeshBatch::new(Some(source));
        for corners in regions {
            batch.add_polygon(corners.map(clip_space_vertex));
        }
        batch.draw();
    }
}
