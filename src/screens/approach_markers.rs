//! Draws the arrows at the frame's edge that announce a flyer from behind.

use glam::{Vec2, vec2};

use super::style::*;
use crate::content::format::PaletteShade;
use crate::render::Canvas;
use crate::view::scene::Scene;
use crate::view::{ApproachWarning, View};

/// The arrows keep this far inside the frame, which is clear of the score and the gauges.
const INSET: Vec2 = vec2(40.0, 104.0);
const CHEVRON_COUNT: u32 = 3;
const CHEVRON_SPACING: f32 = 17.0;
/// Half of the first chevron's length and width. The others are smaller.
const CHEVRON_SIZE: Vec2 = vec2(9.0, 24.0);
const CHEVRON_THICKNESS: f32 = 9.0;
/// A wave of light runs inwards along the chevrons this often, which is under the flash limit.
const WAVES_PER_SECOND: f32 = 2.5;

pub fn draw(canvas: &mut Canvas<'_>, view: &View, scene: &Scene, tick_fraction: f64) {
    for warning in view.approach_warnings(tick_fraction) {
        draw_marker(canvas, scene, &warning);
    }
}

fn draw_marker(canvas: &mut Canvas<'_>, scene: &Scene, warning: &ApproachWarning) {
    let half_frame = canvas.size() / 2.0;
    let outward = warning.direction * vec2(1.0, -1.0);
    let edge = half_frame + outward * ((half_frame - INSET) / outward.abs()).min_element();
    let color = scene.color(warning.palette, PaletteShade::Glow).extend(warning.opacity);
    let scale = 1.0 + 0.35 * warning.nearness;

    for index in 0..CHEVRON_COUNT {
        let center = edge - outward * CHEVRON_SPACING * scale * index as f32;
        let size = CHEVRON_SIZE * scale * (1.0 - 0.2 * index as f32);
        let wave = (index as f32 / CHEVRON_COUNT as f32 - scene.frame.seconds * WAVES_PER_SECOND)
            .rem_euclid(1.0);
        let tip = center - outward * size.x;
        let back = outward * CHEVRON_THICKNESS * scale;
        for side in [-1.0, 1.0] {
            let barb = center + outward * size.x + outward.perp() * side * size.y;
            let arm = [tip, barb, barb + back, tip + back];
            // The dark edge keeps the arrow readable against a bright sky.
            canvas.line(tip, barb, 5.0, faded(NIGHT, 0.5 * warning.opacity));
            canvas.polygon(&arm, faded(color, 0.55 + 0.45 * wave));
        }
    }
}
