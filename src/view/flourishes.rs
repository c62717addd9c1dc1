//! The effects that reward skill: a perfect swap and a link. Both are made of thin lines, so they
//! land hard without lighting enough of the frame to count as a flash, or to hide a threat.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3};

use super::light_lines::LightLine;
use super::math::{ease_out, progress_between};
use super::scene::{Glow, GlowShape, Scene};
use crate::content::CORRIDOR_HALF_WIDTH;

const PERFECT_SECONDS: f32 = 0.5;
const LINK_SECONDS: f32 = 0.65;
/// A perfect swap widens the view by this fraction at once, and it is back after this long.
const KICK_WIDENING: f32 = 0.09;
const KICK_SECONDS: f32 = 0.32;

/// Returns the fraction by which the view is wider, that long after a perfect swap.
pub fn camera_kick(age_seconds: f32) -> f32 {
    const ATTACK_SECONDS: f32 = 0.04;

    let release = 1.0 - ease_out(progress_between(ATTACK_SECONDS, KICK_SECONDS, age_seconds));
    KICK_WIDENING * progress_between(0.0, ATTACK_SECONDS, age_seconds) * release
}

/// Draws a burst of rays round the ship, and a wave that runs off down the track.
pub fn draw_perfect_swap(scene: &mut Scene, ship: Vec3, color: Vec3, age_seconds: f32) {
    const RAY_COUNT: u32 = 18;
    const WAVE_RINGS: u32 = 3;
    const WAVE_DISTANCE: f32 = 46.0;

    let life = age_seconds / PERFECT_SECONDS;
    if life >= 1.0 {
        return;
    }
    let (burst, left) = (ease_out(life), 1.0 - life);
    let hot = color.lerp(Vec3::ONE, left * left);
    for index in 0..RAY_COUNT {
        let direction = Vec2::from_angle(TAU * index as f32 / RAY_COUNT as f32).extend(0.0);
        let length = if index % 2 == 0 { 3.4 } else { 1.7 } * left;
        let inner = 2.0 + 6.0 * burst;
        let ends = [inner, inner + length].map(|radius| ship + direction * radius);
        LightLine::new(hot, left.sqrt()).add(scene, ends, [0.02, 0.2 * left]);
    }
    scene.glows.push(Glow::ring(ship, 1.8 + 6.0 * burst, 0.015 + 0.06 * left * left, hot, left));

    for index in 0..WAVE_RINGS {
        let ahead = WAVE_DISTANCE * burst * (index + 1) as f32 / WAVE_RINGS as f32;
        let center = ship - Vec3::Z * ahead;
        scene.glows.push(Glow::ring(center, 2.5 + 3.5 * burst, 0.05, color, left));
        let axes = [Vec3::X * CORRIDOR_HALF_WIDTH as f32, Vec3::Z * (0.5 + 0.06 * ahead)];
        let on_floor = Glow::flat(center.with_y(0.0), axes, color, left);
        scene.decals.push(on_floor.with_shape(GlowShape::Line));
    }
}

/// Draws three stars that fly out from the last kill of a link, joined in a triangle.
pub fn draw_link(scene: &mut Scene, center: Vec3, radius: f32, color: Vec3, age_seconds: f32) {
    /// The sides are drawn from corner to corner in this first part of the effect.
    const JOINING_FRACTION: f32 = 0.25;
    const MAX_RADIUS: f32 = 2.5;

    let life = age_seconds / LINK_SECONDS;
    if life >= 1.0 {
        return;
    }
    let burst = ease_out(life);
    let strength = 1.0 - life * life;
    let size = radius.min(MAX_RADIUS) * (1.6 + 1.5 * burst);
    let corner = |index: u32| {
        let angle = FRAC_PI_2 + TAU / 3.0 * (index as f32 + 0.5 * (1.0 - burst));
        center + (Vec2::from_angle(angle) * size).extend(0.0)
    };
    let joined = progress_between(0.0, JOINING_FRACTION, life);
    for index in 0..3 {
        let ends = [corner(index), corner(index).lerp(corner(index + 1), joined)];
        LightLine::new(color, strength).add(scene, ends, [0.32 * strength; 2]);
        let star = corner(index) + Vec3::Z * 0.3;
        scene.glows.push(Glow::disc(star, 1.3 * strength, color.lerp(Vec3::ONE, 0.5), strength));
    }
}
