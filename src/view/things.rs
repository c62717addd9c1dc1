//! How the rules' entities are drawn.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2};

use super::scene::{Blend, BlendMode, Figure, Finish, Glow, Icon, Profile, Scene, Solid, Sprite};
use super::{Instant, View, dice, ease, to_scene};
use crate::content::format::{PickupKind, Shade, Team};
use crate::sim::{Seen, Snapshot, What};

const FLASH_SECONDS: f32 = 0.15;
const ARRIVAL_SECONDS: f32 = 0.6;
/// An obstacle's rim brightens over this many seconds before impact.
const WARNING_SECONDS: f64 = 3.0;
/// A far shot is drawn at least this many pixels in radius.
const LEAST_SHOT_PIXELS: f32 = 6.5;

/// What the view remembers of a thing. Times are in seconds.
pub struct Mark {
    born: f64,
    flashed: f64,
    /// Runs to 1 while it shares the ship's team.
    friendly: f32,
}

impl Mark {
    /// A flash is left to finish, or steady fire would keep its target white and hide its team.
    pub fn flash(&mut self, seconds: f64) {
        if seconds - self.flashed > f64::from(FLASH_SECONDS) {
            self.flashed = seconds;
        }
    }

    pub fn new(thing: &Seen, seen: &Snapshot, born: f64) -> Self {
        Self { born, flashed: f64::MIN, friendly: f32::from(thing.team == seen.ship.team) }
    }
}

impl View {
    pub(super) fn update_marks(&mut self, seconds: f64) {
        self.marks.retain(|id, _| self.seen.find(*id).is_some());
        for thing in &self.seen.things {
            let mark =
                self.marks.entry(thing.id).or_insert_with(|| Mark::new(thing, &self.seen, seconds));
            mark.friendly +=
                (f32::from(thing.team == self.seen.ship.team) - mark.friendly).clamp(-0.16, 0.16);
        }
    }

    pub(super) fn palette_of(&self, thing: &Seen) -> usize {
        match thing.what {
            What::Obstacle(index) if thing.team == Team::Neutral => {
                self.level.obstacles[index as usize].palette
            }
            What::Pickup(_) => self.level.palettes.index("prize"),
            _ => self.team_palette(thing.team),
        }
    }

    /// Its mesh in its place, if it has one.
    pub(super) fn solid_of(&self, thing: &Seen, now: &Instant) -> Option<Solid> {
        let (position, palette) = (position(thing, now), self.palette_of(thing));
        let model = |index: usize, scale: f32, rotation: Quat| {
            let transform =
                Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position);
            Solid::new(Figure::Model(index), transform, palette)
        };
        let wave =
            |rate: f64| libm::sin(now.seconds * rate + f64::from(dice(thing.id)) * 7.0) as f32;
        Some(match thing.what {
            What::Obstacle(index) => self.obstacle(index, thing, now),
            What::Enemy(index) => {
                let bank = Quat::from_rotation_z(
                    -2.5 * thing.step.x.clamp(-0.2, 0.2) as f32 + 0.1 * wave(2.1),
                );
                let craft = &self.level.enemies[index as usize].craft;
                model(
                    craft.model,
                    craft.radius as f32,
                    bank * Quat::from_rotation_y(0.22 * wave(1.3)) * self.spin(craft.model, now),
                )
            }
            What::Part(index) => {
                let craft = &self.level.boss.as_ref()?.parts[index as usize].craft;
                let turn = Quat::from_rotation_z(self.seen.boss.map_or(0.0, |boss| boss.angle));
                model(craft.model, craft.radius as f32, turn * self.spin(craft.model, now))
            }
            What::Pickup(index) => {
                let name = match *self.level.pickups[index as usize].what {
                    PickupKind::Shield => "shield",
                    PickupKind::Charge => "charge",
                    PickupKind::Gem => "gem",
                };
                model(self.library.models.index(name), 1.0, Quat::from_rotation_y(0.8 * wave(3.0)))
            }
            What::Bolt => model(self.library.models.index("bolt"), 1.0, Quat::IDENTITY),
            What::EnemyShot(_) | What::PartShot(_) | What::Missile => return None,
        })
    }

    fn spin(&self, model: usize, now: &Instant) -> Quat {
        let turns = (now.seconds * f64::from(self.library.models[model].spin) / 360.0).fract();
        Quat::from_rotation_z(turns as f32 * std::f32::consts::TAU)
    }

    fn obstacle(&self, index: u32, thing: &Seen, now: &Instant) -> Solid {
        let obstacle = &self.level.obstacles[index as usize];
        let (pose, ahead) = (obstacle.pose(now.beat), obstacle.spot.distance - now.distance);
        let transform = Affine3A::from_scale_rotation_translation(
            Vec2::splat(pose.scale as f32).extend(1.0),
            Quat::from_rotation_z(pose.angle.rem_euclid(std::f64::consts::TAU) as f32),
            to_scene(pose.center.extend(ahead + obstacle.form.size.z / 2.0)),
        );
        let friendly = self.marks.get(&thing.id).map_or(0.0, |mark| mark.friendly);
        let to_impact = ahead / f64::from(self.speed());
        Solid {
            preset: Some(obstacle.preset),
            finish: if thing.team == Team::Neutral {
                Finish::Surface
            } else {
                Finish::Lattice { team: thing.team, friendly }
            },
            nearness: (1.0 - to_impact / WARNING_SECONDS).clamp(0.0, 1.0) as f32,
            ..Solid::new(Figure::Form(obstacle.form), transform, self.palette_of(thing))
        }
    }

    pub(super) fn draw_things(&self, scene: &mut Scene, now: &Instant) {
        for (thing, mark) in
            self.seen.things.iter().filter_map(|thing| Some((thing, self.marks.get(&thing.id)?)))
        {
            let (center, palette) = (position(thing, now), self.palette_of(thing));
            let arrived = ease(0.0, ARRIVAL_SECONDS, now.since(mark.born));
            let mut brush = Brush {
                color: scene.color(palette, Shade::Glow),
                scene,
                thing,
                center,
                palette,
                arrived,
            };
            let solid = self.solid_of(thing, now).map(|solid| Solid {
                flash: (1.0 - now.since(mark.flashed) / FLASH_SECONDS).max(0.0).powi(2),
                dissolve: 1.0 - arrived,
                ..solid
            });
            match (thing.what, solid) {
                (What::Obstacle(index), Some(solid)) => {
                    brush.obstacle(solid, self.level.obstacles[index as usize].form.size.x as f32)
                }
                (What::Bolt, Some(solid)) => brush.bolt(solid),
                (What::Pickup(_), Some(solid)) => brush.pickup(solid),
                (_, Some(solid)) => {
                    brush.craft(solid, mark.friendly, self.level.palettes.index("white"), now)
                }
                (What::Missile, None) => brush.missile(),
                (_, None) => brush.shot(mark.friendly, now),
            }
        }
    }
}

fn position(thing: &Seen, now: &Instant) -> Vec3 {
    to_scene(thing.position - thing.step * (1.0 - now.share))
}

struct Brush<'a> {
    scene: &'a mut Scene,
    thing: &'a Seen,
    center: Vec3,
    palette: usize,
    color: Vec3,
    /// From 0 to 1 as it dissolves in.
    arrived: f32,
}

impl Brush<'_> {
    /// Light on the ground straight below. It is longer far away, where the ground is foreshortened.
    fn marker(&mut self, radius: f32, strength: f32, profile: Profile) {
        let radii = vec2(radius, radius.min(3.0) * (1.0 + self.center.z.abs() / 28.0));
        self.scene.decals.push(
            Glow::pool(self.center, radii, self.color, strength * self.arrived).with(profile),
        );
    }

    /// Its outline stops growing with it at a few pixels.
    fn sprite(&mut self, sprite: Sprite) {
        let outline = sprite.outline
            * (14.0 * self.scene.camera.pixel_at(sprite.center) / sprite.radius).min(1.0);
        self.scene.sprites.push(Sprite { outline, ..sprite });
    }

    fn halo(&mut self, z: f32, radius: f32, strength: f32) {
        // Close to the camera it would wash over the whole frame.
        let strength = strength * self.arrived * ease(2.0, 14.0, -self.center.z);
        self.scene.glows.push(Glow::disc(
            self.center + Vec3::Z * z,
            radius,
            self.color,
            strength,
            &self.scene.camera,
        ));
    }

    fn obstacle(&mut self, solid: Solid, width: f32) {
        self.scene.solids.push(solid);
        self.center = Vec3::from(solid.transform.translation).with_z(self.center.z);
        self.marker(width.min(30.0) * 0.62 + 1.5, 0.25 + 0.35 * solid.nearness, Profile::Disc);
    }

    fn craft(&mut self, mut solid: Solid, friendly: f32, lock_palette: usize, now: &Instant) {
        let (radius, ahead) = (self.thing.radius as f32, -self.center.z);
        if ahead < 0.0 {
            solid.nearness = 1.0;
        }
        // One of the ship's team turns to a ghost as it comes through.
        let ghostly = friendly * (1.0 - ease(4.0, 16.0, ahead));
        if ghostly > 0.0 {
            let opacity = (1.0 - 0.7 * ghostly) * ease(-5.0, 0.0, ahead);
            solid.finish = Finish::Blend(Blend {
                mode: BlendMode::Mix,
                opacity,
                lit: true,
                two_sided: false,
                depth_pass: true,
            });
        }
        self.scene.solids.push(solid);
        self.marker(radius * 1.5, 0.75, Profile::Ring(0.3));
        self.marker(radius * 1.3, 0.5, Profile::Disc);

        let glow = self.thing.glow;
        if glow > 0.0 {
            self.halo(radius * 1.1, radius * (0.5 + 1.1 * glow), 0.4 + 0.6 * glow);
            let closing = Glow::disc(
                self.center + Vec3::Z * radius * 1.2,
                radius * (2.8 - 2.2 * glow),
                self.color,
                glow,
                &self.scene.camera,
            );
            self.scene.glows.push(closing.with(Profile::Ring(0.12)));
        }
        // On a boss, the marks show which parts can be harmed.
        let is_weak_point = matches!(self.thing.what, What::Part(_)) && self.thing.health.is_some();
        if self.thing.locked || is_weak_point {
            let center = self.center + Vec3::Z * radius;
            let radius = (radius * 1.05).max(15.0 * self.scene.camera.pixel_at(center));
            let angle = if self.thing.locked {
                std::f32::consts::FRAC_PI_4
            } else {
                (now.seconds % 600.0) as f32 * 0.5
            };
            self.sprite(Sprite {
                icon: Icon::Lock,
                center,
                radius,
                angle,
                palette: lock_palette,
                opacity: 0.7 * self.arrived,
                outline: 0.6,
            });
        }
    }

    fn pickup(&mut self, solid: Solid) {
        self.scene
            .solids
            .push(Solid { nearness: if self.center.z > 0.0 { 1.0 } else { 0.99 }, ..solid });
        self.halo(-1.0, 2.6, 0.5);
        self.marker(1.6, 0.6, Profile::Disc);
    }

    fn bolt(&mut self, solid: Solid) {
        // It keeps a pixel or two of width far down the track.
        let swell =
            Vec2::splat(1.0 + self.center.z.abs() / 45.0).extend(1.0 + self.center.z.abs() / 25.0);
        let transform = Affine3A::from_scale_rotation_translation(
            swell,
            Quat::IDENTITY,
            self.center - Vec3::Z * 3.0,
        );
        self.scene.solids.push(Solid {
            transform,
            dissolve: 0.0,
            finish: Finish::Blend(Blend::from_look(&self.scene.look)),
            ..solid
        });
    }

    fn missile(&mut self) {
        let (tail, camera) = (self.center - to_scene(self.thing.step) * 4.0, &self.scene.camera);
        let width = 0.22f32.max(3.0 * camera.pixel_at(self.center));
        self.scene.glows.push(
            Glow::streak([tail, self.center], width, self.color, 1.0, camera).with(Profile::Flame),
        );
        self.scene.glows.push(Glow::disc(self.center, width * 3.0, self.color, 1.0, camera));
    }

    fn shot(&mut self, friendly: f32, now: &Instant) {
        let icon = match self.thing.team {
            Team::Ice => Icon::Orb,
            Team::Ember => Icon::Star,
            Team::Neutral => Icon::Cross,
        };
        let radius = (self.thing.radius as f32 * 1.15)
            .max(LEAST_SHOT_PIXELS * self.scene.camera.pixel_at(self.center));
        // Those that cannot hurt are fainter, and all are gone before they fill the frame.
        let opacity =
            (1.0 - 0.4 * friendly) * (1.0 - ease(-1.0 - 3.0 * friendly, 2.5, self.center.z));
        let angle = (now.seconds % 600.0) as f32 * 4.0 + self.center.xy().length() * 0.1;
        self.sprite(Sprite {
            icon,
            center: self.center,
            radius,
            angle,
            palette: self.palette,
            opacity,
            outline: 1.0,
        });
        self.arrived = 1.0;
        self.marker(0.9, 0.55, Profile::Disc);
    }
}
