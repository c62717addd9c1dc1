//! How the player's ship is drawn.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};

use super::scene::{Blend, BlendMode, Figure, Finish, Glow, Profile, Scene, Solid};
use super::{Instant, View, ease};
use crate::content::format::Shade;
use crate::content::tuning::ticks;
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
pub struct Trail(VecDeque<Affine3A>);

impl Trail {
    pub fn extend(&mut self, transform: Affine3A) {
        self.0.push_front(transform);
        self.0.truncate(TRAIL_TICKS);
    }
}

impl View {
    pub(super) fn ship_position(&self, now: &Instant) -> Vec3 {
        let ship = &self.seen.ship;
        // Once the level is cleared, it climbs away towards the sun.
        let after = if self.seen.outcome == Some(Outcome::Cleared) {
            self.aftermath().min(8.0)
        } else {
            0.0
        };
        ship.previous.lerp(ship.position, now.share).as_vec2().extend(0.0)
            + vec3(0.0, 2.5, -22.0) * after * after
    }

    pub(super) fn ship_transform(&self, now: &Instant) -> Affine3A {
        let ship = &self.seen.ship;
        let roll_ticks = ticks(self.library.tuning.roll.duration) as f32;
        let to_roll = if ship.rolling == 0 {
            0.0
        } else {
            ((ship.rolling as f32 - now.share as f32) / roll_ticks).min(1.0)
        };
        let roll = Quat::from_rotation_z(ship.roll_side as f32 * TAU * to_roll * to_roll);
        let rotation = self.rig(now).ship_rotation() * roll;
        Affine3A::from_rotation_translation(rotation, self.ship_position(now))
    }

    pub(super) fn ship_solid(&self, now: &Instant) -> Solid {
        let (ship, model) = (&self.seen.ship, self.library.models.index("ship"));
        let solid = Solid::new(
            Figure::Model(model),
            self.ship_transform(now),
            self.team_palette(ship.team),
        );
        Solid {
            flash: (ship.swap_wait as f32 / 16.0).min(0.6) * f32::from(self.seen.outcome.is_none()),
            ..solid
        }
    }

    pub(super) fn draw_ship(&self, scene: &mut Scene, now: &Instant) {
        if self.seen.outcome == Some(Outcome::Destroyed) {
            return;
        }
        let (solid, center) = (self.ship_solid(now), self.ship_position(now));
        let color = scene.color(solid.palette, Shade::Glow);
        scene.solids.push(solid);
        self.draw_engines(scene, &solid.transform, color);
        self.draw_trails(scene, &solid.transform, color, now);

        // A dark spot in a ring of light: one of the two shows on any ground.
        let spot = Affine3A::from_scale_rotation_translation(
            vec3(0.9, 0.02, 1.1),
            Quat::IDENTITY,
            center.with_y(0.05),
        );
        let shade = Finish::Blend(Blend::unlit(BlendMode::Multiply, 0.6));
        scene
            .solids
            .push(Solid { finish: shade, ..Solid::new(Figure::Sphere, spot, solid.palette) });
        scene.decals.push(Glow::pool(center, vec2(1.5, 1.8), color, 0.7).with(Profile::Ring(0.3)));
        scene.decals.push(Glow::pool(center, vec2(5.0, 7.0), color, 0.5 / (1.0 + center.y * 0.25)));

        let grace = self.seen.ship.grace as f32 * f32::from(self.seen.outcome.is_none());
        if grace > 0.0 {
            let bubble =
                Affine3A::from_scale_rotation_translation(Vec3::splat(1.7), Quat::IDENTITY, center);
            let (preset, dissolve) =
                (Some(self.level.presets.index("glass")), 1.0 - ease(0.0, 22.0, grace));
            scene.solids.push(Solid {
                preset,
                dissolve,
                ..Solid::new(Figure::Sphere, bubble, solid.palette)
            });
        }
    }

    /// Adds an earlier run's ship, which was at `path[tick]` in each tick.
    pub fn draw_ghost(&self, scene: &mut Scene, path: &[Vec2], share: f64) {
        let (tick, now) = (self.seen.tick as usize, self.instant(share));
        let Some(&[from, to]) = path.get(tick.saturating_sub(1)..=tick) else { return };
        let center = from.lerp(to, share as f32).extend(0.0);
        // It fades where it would cover the ship.
        let opacity = 0.4 * ease(0.6, 2.5, center.distance(self.ship_position(&now)));
        if opacity > 0.0 && self.seen.outcome.is_none() {
            let bank = Quat::from_rotation_z(0.2 * (path[tick.saturating_sub(6)].x - to.x));
            let (figure, palette) = (
                Figure::Model(self.library.models.index("ship")),
                self.level.palettes.index("white"),
            );
            let blend = Blend {
                mode: BlendMode::Mix,
                opacity,
                lit: true,
                two_sided: false,
                depth_pass: true,
            };
            let solid =
                Solid::new(figure, Affine3A::from_rotation_translation(bank, center), palette);
            scene.solids.push(Solid { finish: Finish::Blend(blend), ..solid });
        }
    }

    fn draw_engines(&self, scene: &mut Scene, transform: &Affine3A, color: Vec3) {
        let camera = scene.camera;
        let is_firing = self.seen.ship.fire_wait > 3 && self.seen.outcome.is_none();
        for side in [vec3(-1.0, 1.0, 1.0), Vec3::ONE] {
            let at =
                |point: Vec3, back: f32| transform.transform_point3(point * side + Vec3::Z * back);
            let flame = Glow::streak([at(NOZZLE, -1.3), at(NOZZLE, 1.7)], 0.2, color, 1.0, &camera);
            scene.glows.push(flame.with(Profile::Flame));
            if is_firing {
                scene.glows.push(Glow::disc(at(MUZZLE, 0.0), 0.4, color, 0.9, &camera));
            }
        }
        if let Some(place) = camera.project(transform.transform_point3(vec3(0.0, -0.3, 2.7))) {
            scene.set_triple("global_exhaust", place.extend(0.085));
        }
    }

    fn draw_trails(&self, scene: &mut Scene, transform: &Affine3A, color: Vec3, now: &Instant) {
        for tip in [WING_TIP * vec3(-1.0, 1.0, 1.0), WING_TIP] {
            let mut from = transform.transform_point3(tip);
            for (age, earlier) in self.trail.0.iter().enumerate() {
                let age = age as f32 + now.share as f32;
                let to = earlier.transform_point3(tip) + Vec3::Z * age * TRAIL_STEP;
                let left = 1.0 - age / TRAIL_TICKS as f32;
                scene.glows.push(
                    Glow::streak([from, to], 0.05 * left, color, left, &scene.camera)
                        .with(Profile::Line),
                );
                from = to;
            }
        }
    }
}
