//! Draws the ship's own shots: the bolts of each level of its gun, and a volley's missiles. They
//! are slim, so that they never bury what they are aimed at.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::entity_meshes::interpolated_position;
use super::light_lines::LightLine;
use super::math::to_track_space;
use super::scene::{BlendSettings, Glow, GlowShape, MeshInstance, MeshStyle, Scene};
use super::{FrameTime, View, smoothstep};
use crate::content::format::PaletteShade;
use crate::sim::{EntitySnapshot, MAX_GUN_LEVEL};

impl View {
    /// Draws a bolt as the gun was when it was fired. It grows with distance, to stay visible.
    pub(super) fn draw_bolt(&self, scene: &mut Scene, bolt: &EntitySnapshot, now: &FrameTime) {
        // Bolts that stream past a camera in front of the ship would strobe across the frame.
        if scene.track_eye.z < 0.0 && self.free_camera.is_none() {
            return;
        }
        let gun_level = self.entity_animations.get(&bolt.id).map_or(0, |it| it.gun_level);
        if gun_level > 0 {
            let color = scene.color(self.entity_palette(bolt), PaletteShade::Glow);
            draw_heavy_bolt(scene, bolt, color, gun_level == MAX_GUN_LEVEL, now);
        } else if let Some(mesh) = self.entity_mesh(bolt, now) {
            draw_needles(scene, mesh);
        }
    }

    /// Draws a missile as a bright head. One that waits for its beat hangs there as a turning star,
    /// and has a trail to show its dart. Any other has a tail of flame.
    pub(super) fn draw_missile(
        &self,
        scene: &mut Scene,
        missile: &EntitySnapshot,
        now: &FrameTime,
    ) {
        const TAIL_TICKS: f32 = 4.0;
        const RADIUS: f32 = 0.22;
        const MIN_RADIUS_PIXELS: f32 = 3.0;
        /// The star folds away between these distances that the missile moves in a tick.
        const DARTING_STEPS: [f32; 2] = [0.25, 0.9];
        const STAR_RADIANS_PER_SECOND: f32 = 3.0;

        let center = interpolated_position(missile, now);
        let step = to_track_space(missile.displacement);
        let color = scene.color(self.entity_palette(missile), PaletteShade::Glow);
        let radius = RADIUS.max(MIN_RADIUS_PIXELS * scene.pixel_size_at(center));
        if self.level.tuning.volley.rhythm.is_none() {
            let tail = Glow::streak([center - step * TAIL_TICKS, center], radius, color, 1.0);
            scene.glows.push(tail.with_shape(GlowShape::Flame));
        } else {
            let poise = 1.0 - smoothstep(DARTING_STEPS[0], DARTING_STEPS[1], step.length());
            let angle = now.wrapped_seconds() * STAR_RADIANS_PER_SECOND;
            for quarter in 0..4 {
                let ray = Vec2::from_angle(angle + FRAC_PI_2 * quarter as f32) * radius * 4.0;
                let ends = [center, center + ray.extend(0.0) * poise];
                LightLine::new(color, poise).add(scene, ends, [radius * 0.7, 0.0]);
            }
            scene.glows.push(Glow::disc(center + Vec3::Z * 0.2, radius * 1.4, Vec3::ONE, 1.0));
        }
        scene.glows.push(Glow::disc(center, radius * 3.0, color, 1.0));
    }
}

/// Draws a bolt of the basic gun, which is a pair of needles.
fn draw_needles(scene: &mut Scene, mesh: MeshInstance) {
    const DOUBLE_WIDTH_DISTANCE: f32 = 45.0;
    const DOUBLE_LENGTH_DISTANCE: f32 = 25.0;
    const FORWARD_OFFSET: f32 = 3.0;

    let center = Vec3::from(mesh.transform.translation);
    let width_scale = 1.0 + center.z.abs() / DOUBLE_WIDTH_DISTANCE;
    let length_scale = 1.0 + center.z.abs() / DOUBLE_LENGTH_DISTANCE;
    let transform = Affine3A::from_scale_rotation_translation(
        vec3(width_scale, width_scale, length_scale),
        Quat::IDENTITY,
        center - Vec3::Z * FORWARD_OFFSET,
    );
    let style = MeshStyle::Blend(BlendSettings::from_look(&scene.look));
    scene.meshes.push(MeshInstance { transform, style, ..mesh });
}

/// Draws a bolt of an upgraded gun, as a comet that points the way that it flies. One that pierces
/// is a longer lance, with a white heart. Rings and stars are kept for what can hurt the ship.
fn draw_heavy_bolt(
    scene: &mut Scene,
    bolt: &EntitySnapshot,
    color: Vec3,
    is_piercing: bool,
    now: &FrameTime,
) {
    const RADIUS: f32 = 0.24;
    const DOUBLE_WIDTH_DISTANCE: f32 = 45.0;
    const HEAD_LENGTH: f32 = 1.0;
    const TAIL_LENGTH: f32 = 5.0;
    const PIERCING_TAIL_LENGTH: f32 = 10.0;

    let center = interpolated_position(bolt, now);
    let distance = (-center.z).max(0.0);
    let direction = to_track_space(bolt.displacement).normalize_or(Vec3::NEG_Z);
    let radius = RADIUS * (1.0 + distance / DOUBLE_WIDTH_DISTANCE);
    // The tail never reaches back past the ship.
    let length = if is_piercing { PIERCING_TAIL_LENGTH } else { TAIL_LENGTH }.min(distance);
    let [tail, tip] = [-length, HEAD_LENGTH].map(|offset| center + direction * offset);

    let line = LightLine::new(color, 1.0).with_shape(GlowShape::Beam);
    line.add(scene, [tail, center], [0.0, radius * 0.7]);
    line.add(scene, [center, tip], [radius * 0.7, 0.0]);
    scene.glows.push(Glow::disc(center, radius * 2.2, color, 0.9));
    if is_piercing {
        LightLine::new(Vec3::ONE, 0.6).on_layer(1).add(scene, [tail, center], [0.0, radius * 0.4]);
    }
}
