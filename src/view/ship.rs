//! How the player's ship is drawn.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::scene::{
    BlendMode, BlendSettings, ExhaustHaze, Glow, GlowShape, MeshInstance, MeshSource, MeshStyle,
    Scene,
};
use super::{FrameTime, View, smoothstep};
use crate::content::format::PaletteShade;
use crate::content::tuning::seconds_to_ticks;
use crate::sim::Outcome;

/// Places on the right half of the model.
const NOZZLE: Vec3 = vec3(0.42, 0.06, 1.16);
const WING_TIP: Vec3 = vec3(1.33, -0.16, 0.4);
const MUZZLE: Vec3 = vec3(1.33, -0.16, -1.0);

/// Ticks of trail, and how far each falls behind.
const TRAIL_TICKS: usize = 9;
const TRAIL_STEP: f32 = 0.42;

/// Where the ship has been, newest first.
#[derive(Default)]
pub struct ShipTrail(VecDeque<Affine3A>);

impl ShipTrail {
    pub fn push(&mut self, transform: Affine3A) {
        self.0.push_front(transform);
        self.0.truncate(TRAIL_TICKS);
    }
}

impl View {
    pub(super) fn ship_position(&self, now: &FrameTime) -> Vec3 {
        let ship = &self.snapshot.ship;
        // Once the level is cleared, it climbs away towards the sun.
        let after = if self.snapshot.outcome == Some(Outcome::Cleared) {
            self.seconds_since_end().min(8.0)
        } else {
            0.0
        };
        ship.previous_position.lerp(ship.position, now.tick_fraction).as_vec2().extend(0.0)
            + vec3(0.0, 2.5, -22.0) * after * after
    }

    pub(super) fn ship_transform(&self, now: &FrameTime) -> Affine3A {
        let ship = &self.snapshot.ship;
        let roll_ticks = seconds_to_ticks(self.library.tuning.roll.duration) as f32;
        let to_roll = if ship.roll_ticks_left == 0 {
            0.0
        } else {
            ((ship.roll_ticks_left as f32 - now.tick_fraction as f32) / roll_ticks).min(1.0)
        };
        let roll = Quat::from_rotation_z(ship.roll_direction as f32 * TAU * to_roll * to_roll);
        let rotation = self.follow_camera_at(now).ship_rotation() * roll;
        Affine3A::from_rotation_translation(rotation, self.ship_position(now))
    }

    pub(super) fn ship_mesh(&self, now: &FrameTime) -> MeshInstance {
        let (ship, model) = (&self.snapshot.ship, self.library.models.builtin_index("ship"));
        let solid = MeshInstance::new(
            MeshSource::Model(model),
            self.ship_transform(now),
            self.team_palette(ship.team),
        );
        MeshInstance {
            flash: (ship.swap_cooldown as f32 / 16.0).min(0.6)
                * f32::from(self.snapshot.outcome.is_none()),
            ..solid
        }
    }

    pub(super) fn draw_ship(&self, scene: &mut Scene, now: &FrameTime) {
        if self.snapshot.outcome == Some(Outcome::Destroyed) {
            return;
        }
        let (solid, center) = (self.ship_mesh(now), self.ship_position(now));
        let color = scene.color(solid.palette, PaletteShade::Glow);
        scene.meshes.push(solid);
        self.draw_engines(scene, &solid.transform, color);
        self.draw_trails(scene, &solid.transform, color, now);

        // A dark spot in a ring of light: one of the two shows on any ground.
        let spot = Affine3A::from_scale_rotation_translation(
            vec3(0.9, 0.02, 1.1),
            Quat::IDENTITY,
            center.with_y(0.05),
        );
        let shade = MeshStyle::Blend(BlendSettings::unlit(BlendMode::Multiply, 0.6));
        scene.meshes.push(MeshInstance {
            style: shade,
            ..MeshInstance::new(MeshSource::Sphere, spot, solid.palette)
        });
        scene.decals.push(
            Glow::ground_disc(center, vec2(1.5, 1.8), color, 0.7).with_shape(GlowShape::Ring(0.3)),
        );
        scene.decals.push(Glow::ground_disc(
            center,
            vec2(5.0, 7.0),
            color,
            0.5 / (1.0 + center.y * 0.25),
        ));

        let grace = self.snapshot.ship.invulnerable_ticks as f32
            * f32::from(self.snapshot.outcome.is_none());
        if grace > 0.0 {
            let bubble =
                Affine3A::from_scale_rotation_translation(Vec3::splat(1.7), Quat::IDENTITY, center);
            let (preset, dissolve) = (
                Some(self.level.presets.builtin_index("glass")),
                1.0 - smoothstep(0.0, 22.0, grace),
            );
            scene.meshes.push(MeshInstance {
                preset,
                dissolve,
                ..MeshInstance::new(MeshSource::Sphere, bubble, solid.palette)
            });
        }
    }

    /// Adds an earlier run's ship, which was at `path[tick]` in each tick.
    pub fn draw_ghost(&self, scene: &mut Scene, path: &[Vec2], share: f64) {
        let (tick, now) = (self.snapshot.tick as usize, self.frame_time(share));
        let Some(&[from, to]) = path.get(tick.saturating_sub(1)..=tick) else { return };
        let center = from.lerp(to, share as f32).extend(0.0);
        // It fades where it would cover the ship.
        let opacity = 0.4 * smoothstep(0.6, 2.5, center.distance(self.ship_position(&now)));
        if opacity > 0.0 && self.snapshot.outcome.is_none() {
            let bank = Quat::from_rotation_z(0.2 * (path[tick.saturating_sub(6)].x - to.x));
            let (figure, palette) = (
                MeshSource::Model(self.library.models.builtin_index("ship")),
                self.level.palettes.builtin_index("white"),
            );
            let blend = BlendSettings {
                mode: BlendMode::Mix,
                opacity,
                lit: true,
                two_sided: false,
                depth_prepass: true,
            };
            let solid = MeshInstance::new(
                figure,
                Affine3A::from_rotation_translation(bank, center),
                palette,
            );
            scene.meshes.push(MeshInstance { style: MeshStyle::Blend(blend), ..solid });
        }
    }

    fn draw_engines(&self, scene: &mut Scene, transform: &Affine3A, color: Vec3) {
        let camera = scene.camera;
        let is_firing = self.snapshot.ship.fire_cooldown > 3 && self.snapshot.outcome.is_none();
        for side in [vec3(-1.0, 1.0, 1.0), Vec3::ONE] {
            let at =
                |point: Vec3, back: f32| transform.transform_point3(point * side + Vec3::Z * back);
            let flame = Glow::streak([at(NOZZLE, -1.3), at(NOZZLE, 1.7)], 0.2, color, 1.0, &camera);
            scene.glows.push(flame.with_shape(GlowShape::Flame));
            if is_firing {
                scene.glows.push(Glow::disc(at(MUZZLE, 0.0), 0.4, color, 0.9, &camera));
            }
        }
        if let Some(place) = camera.project(transform.transform_point3(vec3(0.0, -0.3, 2.7))) {
            scene.frame.exhaust = Some(ExhaustHaze { center: place, radius: 0.085 });
        }
    }

    fn draw_trails(&self, scene: &mut Scene, transform: &Affine3A, color: Vec3, now: &FrameTime) {
        for tip in [WING_TIP * vec3(-1.0, 1.0, 1.0), WING_TIP] {
            let mut from = transform.transform_point3(tip);
            for (age, earlier) in self.trail.0.iter().enumerate() {
                let age = age as f32 + now.tick_fraction as f32;
                let to = earlier.transform_point3(tip) + Vec3::Z * age * TRAIL_STEP;
                let left = 1.0 - age / TRAIL_TICKS as f32;
                scene.glows.push(
                    Glow::streak([from, to], 0.05 * left, color, left, &scene.camera)
                        .with_shape(GlowShape::Line),
                );
                from = to;
            }
        }
    }
}
