//! Draws what makes speed felt close to the camera: streaks in the air, and lamps along the ribbon.
//!
//! None of it has any state. The track is divided into cells, and each holds one streak or one pair
//! of lamps, whose place follows from the cell's index.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};

use super::scene::{Glow, Scene};
use super::{FrameTime, hash01, smoothstep};
use crate::content::effects::param;
use crate::content::ride::RIBBON_HALF_WIDTH;

/// Streaks start to grow at the first speed, and are at their longest and brightest at the second.
const RUSH_SPEEDS: [f32; 2] = [50.0, 140.0];
/// They also grow in a dive, and are at their full size once the track points this steeply down.
const FULL_RUSH_DIVE_SLOPE: f32 = 0.45;

/// A cloud of streaks round the corridor.
struct StreakLayer {
    cell_length: f64,
    /// Gives the x and y of a streak from two random numbers from 0 to 1.
    position: fn(Vec2) -> Vec2,
    strength: f32,
    /// A streak is as long as the distance that the ship flies in this time.
    blur_seconds: f32,
}

pub fn draw_speed_cues(scene: &mut Scene, now: &FrameTime) {
    let [slow, fast] = RUSH_SPEEDS;
    let for_speed = smoothstep(slow, fast, now.speed as f32);
    let for_dive = smoothstep(0.0, FULL_RUSH_DIVE_SLOPE, -scene.track.forward().y);
    let rush = for_speed.max(for_dive);

    // Dust is always there, to show the speed when the floor is far below.
    let dust = StreakLayer {
        cell_length: 2.5,
        position: |random| vec2(-28.0, 0.5) + random * vec2(56.0, 20.0),
        strength: 0.4,
        blur_seconds: 0.05 + 0.04 * rush,
    };
    dust.draw(scene, now);

    // Speed lines run in a tube just outside the corridor, so they stay at the frame's edges.
    let speed_lines = StreakLayer {
        cell_length: 1.7,
        position: |random| {
            let on_tube = Vec2::from_angle(random.x * TAU) * (1.0 + 0.4 * random.y);
            vec2(0.0, 6.0) + on_tube * vec2(13.0, 8.0)
        },
        strength: 0.75 * rush,
        blur_seconds: 0.14,
    };
    if rush > 0.0 {
        speed_lines.draw(scene, now);
    }
    draw_ribbon_lamps(scene, now);
}

impl StreakLayer {
    fn draw(&self, scene: &mut Scene, now: &FrameTime) {
        const WHITENESS: f32 = 0.4;
        const RADIUS_PIXELS: f32 = 1.5;
        const MIN_LENGTH: f32 = 0.2;
        const DISTANCE_BEHIND_SHIP: f32 = 20.0;
        const FADE_START_DISTANCE: f32 = 20.0;
        const FADE_END_DISTANCE: f32 = 80.0;
        // A streak that would pass this close to the camera is hidden, as it would look like a
        // shot.
        const HIDDEN_RADIUS: f32 = 3.0;
        const FULLY_VISIBLE_RADIUS: f32 = 7.0;

        let color = scene.look.read(param::GRID_BEAT_COLOR).lerp(Vec3::ONE, WHITENESS);
        let length = MIN_LENGTH + now.speed as f32 * self.blur_seconds;
        let z_range = -FADE_END_DISTANCE..DISTANCE_BEHIND_SHIP;
        for z in scene.track.fixed_cuts(z_range, self.cell_length).collect::<Vec<f32>>() {
            // Each cell takes two seeds, one for x and one for y.
            let cell = ((now.distance - f64::from(z)) / self.cell_length).round();
            let seed = (cell as i64 as u32).wrapping_mul(2);
            let head = (self.position)(vec2(hash01(seed), hash01(seed + 1))).extend(z);

            let passing_distance = head.truncate().distance(scene.track_eye.truncate());
            let near_fade = smoothstep(HIDDEN_RADIUS, FULLY_VISIBLE_RADIUS, passing_distance);
            let far_fade = 1.0 - smoothstep(FADE_START_DISTANCE, FADE_END_DISTANCE, -z);
            let passed_fade = 1.0 - smoothstep(0.0, DISTANCE_BEHIND_SHIP, z);
            let strength = self.strength * near_fade * far_fade * passed_fade;
            let radius = RADIUS_PIXELS * scene.pixel_size_at(head);
            scene.glows.push(Glow::streak(
                [head - Vec3::Z * length, head],
                radius,
                color,
                strength,
            ));
        }
    }
}

/// Stands a short post of light on each edge of the ribbon at intervals. High above the ground,
/// they are the only things that pass close by.
fn draw_ribbon_lamps(scene: &mut Scene, now: &FrameTime) {
    const SPACING: f64 = 16.0;
    const HEIGHT: f32 = 2.2;
    const RADIUS: f32 = 0.14;
    const MIN_RADIUS_PIXELS: f32 = 2.0;
    const FADE_START_DISTANCE: f32 = 60.0;
    const FADE_END_DISTANCE: f32 = 200.0;
    /// Above this speed the lamps would pass too often to be seen as moving, so they fade away.
    const FADE_SPEEDS: [f32; 2] = [180.0, 300.0];

    let color = scene.look.read(param::GRID_BEAT_COLOR);
    let speed_fade = 1.0 - smoothstep(FADE_SPEEDS[0], FADE_SPEEDS[1], now.speed as f32);
    let z_range = -FADE_END_DISTANCE..FADE_START_DISTANCE;
    for z in scene.track.fixed_cuts(z_range, SPACING).collect::<Vec<f32>>() {
        let far_fade = 1.0 - smoothstep(FADE_START_DISTANCE, FADE_END_DISTANCE, -z);
        let passed_fade = 1.0 - smoothstep(0.0, FADE_START_DISTANCE, z);
        let strength = scene.track.ribbon_opacity_at(z) * far_fade * passed_fade * speed_fade;
        if strength == 0.0 {
            continue;
        }
        for side in [-1.0, 1.0] {
            let foot = vec3(side * RIBBON_HALF_WIDTH as f32, 0.0, z);
            let radius = RADIUS.max(MIN_RADIUS_PIXELS * scene.pixel_size_at(foot));
            let ends = [foot - Vec3::Y * HEIGHT / 4.0, foot + Vec3::Y * HEIGHT];
            scene.glows.push(Glow::streak(ends, radius, color, strength));
        }
    }
}
