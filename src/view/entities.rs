//! How the rules' entities are drawn.

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles, vec2};

use super::scene::{
    BlendMode, BlendSettings, Glow, GlowShape, MeshInstance, MeshSource, MeshStyle, Scene, Sprite,
    SpriteIcon, TIME_WRAP_SECONDS,
};
use super::{FrameTime, View, hash01, smoothstep, to_scene_space};
use crate::content::format::{PaletteShade, PickupKind, Team};
use crate::sim::{EntityKind, EntitySnapshot, Snapshot};

const FLASH_SECONDS: f32 = 0.15;
const FADE_IN_SECONDS: f32 = 0.6;
/// An obstacle's rim brightens over this many seconds before impact.
const WARNING_SECONDS: f64 = 3.0;
/// A far shot is drawn at least this many pixels in radius.
const MIN_SHOT_RADIUS_PIXELS: f32 = 6.5;

/// What the view remembers of a thing. Times are in seconds.
pub struct EntityVisuals {
    spawn_seconds: f64,
    flash_start_seconds: f64,
    /// Runs to 1 while it shares the ship's team.
    friendliness: f32,
}

impl EntityVisuals {
    /// A flash is left to finish, or steady fire would keep its target white and hide its team.
    pub fn start_flash(&mut self, seconds: f64) {
        if seconds - self.flash_start_seconds > f64::from(FLASH_SECONDS) {
            self.flash_start_seconds = seconds;
        }
    }

    pub fn new(thing: &EntitySnapshot, seen: &Snapshot, born: f64) -> Self {
        Self {
            spawn_seconds: born,
            flash_start_seconds: f64::MIN,
            friendliness: f32::from(thing.team == seen.ship.team),
        }
    }
}

impl View {
    pub(super) fn update_entity_visuals(&mut self, seconds: f64) {
        self.entity_visuals.retain(|id, _| self.snapshot.find(*id).is_some());
        for thing in &self.snapshot.entities {
            let mark = self
                .entity_visuals
                .entry(thing.id)
                .or_insert_with(|| EntityVisuals::new(thing, &self.snapshot, seconds));
            mark.friendliness += (f32::from(thing.team == self.snapshot.ship.team)
                - mark.friendliness)
                .clamp(-0.16, 0.16);
        }
    }

    pub(super) fn entity_palette(&self, thing: &EntitySnapshot) -> usize {
        match thing.kind {
            EntityKind::Obstacle(index) if thing.team == Team::Neutral => {
                self.level.obstacles[index as usize].palette
            }
            EntityKind::Pickup(_) => self.level.palettes.builtin_index("prize"),
            _ => self.team_palette(thing.team),
        }
    }

    /// Its mesh in its place, if it has one.
    pub(super) fn entity_mesh(
        &self,
        thing: &EntitySnapshot,
        now: &FrameTime,
    ) -> Option<MeshInstance> {
        let (position, palette) = (interpolated_position(thing, now), self.entity_palette(thing));
        let model = |index: usize, scale: f32, rotation: Quat| {
            let transform =
                Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position);
            MeshInstance::new(MeshSource::Model(index), transform, palette)
        };
        let wave =
            |rate: f64| libm::sin(now.seconds * rate + f64::from(hash01(thing.id)) * 7.0) as f32;
        Some(match thing.kind {
            EntityKind::Obstacle(index) => self.obstacle_mesh(index, thing, now),
            EntityKind::Enemy(index) => {
                let bank = Quat::from_rotation_z(
                    -2.5 * thing.displacement.x.clamp(-0.2, 0.2) as f32 + 0.1 * wave(2.1),
                );
                let craft = &self.level.enemies[index as usize].stats;
                model(
                    craft.model,
                    craft.radius as f32,
                    bank * Quat::from_rotation_y(0.22 * wave(1.3))
                        * self.model_spin(craft.model, now),
                )
            }
            EntityKind::Part(index) => {
                let craft = &self.level.boss.as_ref()?.parts[index as usize].stats;
                let turn = Quat::from_rotation_z(self.snapshot.boss.map_or(0.0, |boss| boss.angle));
                model(craft.model, craft.radius as f32, turn * self.model_spin(craft.model, now))
            }
            EntityKind::Pickup(index) => {
                let name = match *self.level.pickups[index as usize].definition {
                    PickupKind::Shield => "shield",
                    PickupKind::Charge => "charge",
                    PickupKind::Gem => "gem",
                };
                model(
                    self.library.models.builtin_index(name),
                    1.0,
                    Quat::from_rotation_y(0.8 * wave(3.0)),
                )
            }
            EntityKind::Bolt => {
                model(self.library.models.builtin_index("bolt"), 1.0, Quat::IDENTITY)
            }
            EntityKind::EnemyShot(_) | EntityKind::PartShot(_) | EntityKind::Missile => {
                return None;
            }
        })
    }

    fn model_spin(&self, model: usize, now: &FrameTime) -> Quat {
        let turns = (now.seconds * f64::from(self.library.models[model].spin) / 360.0).fract();
        Quat::from_rotation_z(turns as f32 * std::f32::consts::TAU)
    }

    fn obstacle_mesh(&self, index: u32, thing: &EntitySnapshot, now: &FrameTime) -> MeshInstance {
        let obstacle = &self.level.obstacles[index as usize];
        let (pose, ahead) =
            (obstacle.pose_at(now.beat), obstacle.placement.distance - now.distance);
        let transform = Affine3A::from_scale_rotation_translation(
            Vec2::splat(pose.scale as f32).extend(1.0),
            Quat::from_rotation_z(pose.angle.rem_euclid(std::f64::consts::TAU) as f32),
            to_scene_space(pose.center.extend(ahead + obstacle.geometry.size.z / 2.0)),
        );
        let friendly = self.entity_visuals.get(&thing.id).map_or(0.0, |mark| mark.friendliness);
        let to_impact = ahead / f64::from(self.speed());
        MeshInstance {
            preset: Some(obstacle.preset),
            style: if thing.team == Team::Neutral {
                MeshStyle::Surface
            } else {
                MeshStyle::TeamWall { team: thing.team, friendliness: friendly }
            },
            nearness: (1.0 - to_impact / WARNING_SECONDS).clamp(0.0, 1.0) as f32,
            dissolves_behind_ship: true,
            ..MeshInstance::new(
                MeshSource::Form(obstacle.geometry),
                transform,
                self.entity_palette(thing),
            )
        }
    }

    pub(super) fn draw_entities(&self, scene: &mut Scene, now: &FrameTime) {
        for (thing, mark) in self
            .snapshot
            .entities
            .iter()
            .filter_map(|thing| Some((thing, self.entity_visuals.get(&thing.id)?)))
        {
            let (center, palette) = (interpolated_position(thing, now), self.entity_palette(thing));
            let arrived = smoothstep(0.0, FADE_IN_SECONDS, now.seconds_since(mark.spawn_seconds));
            let mut brush = EntityPainter {
                color: scene.color(palette, PaletteShade::Glow),
                scene,
                entity: thing,
                center,
                palette,
                fade_in: arrived,
            };
            let solid = self.entity_mesh(thing, now).map(|solid| MeshInstance {
                flash: (1.0 - now.seconds_since(mark.flash_start_seconds) / FLASH_SECONDS)
                    .max(0.0)
                    .powi(2),
                dissolve: 1.0 - arrived,
                ..solid
            });
            match (thing.kind, solid) {
                (EntityKind::Obstacle(index), Some(solid)) => brush
                    .obstacle(solid, self.level.obstacles[index as usize].geometry.size.x as f32),
                (EntityKind::Bolt, Some(solid)) => brush.bolt(solid),
                (EntityKind::Pickup(_), Some(solid)) => brush.pickup(solid),
                (_, Some(solid)) => brush.craft(
                    solid,
                    mark.friendliness,
                    self.level.palettes.builtin_index("white"),
                    now,
                ),
                (EntityKind::Missile, None) => brush.missile(),
                (_, None) => brush.enemy_shot(mark.friendliness, now),
            }
        }
    }
}

fn interpolated_position(thing: &EntitySnapshot, now: &FrameTime) -> Vec3 {
    to_scene_space(thing.position - thing.displacement * (1.0 - now.tick_fraction))
}

struct EntityPainter<'a> {
    scene: &'a mut Scene,
    entity: &'a EntitySnapshot,
    center: Vec3,
    palette: usize,
    color: Vec3,
    /// From 0 to 1 as it dissolves in.
    fade_in: f32,
}

impl EntityPainter<'_> {
    /// Light on the ground straight below. It is longer far away, where the ground is foreshortened.
    fn ground_marker(&mut self, radius: f32, strength: f32, profile: GlowShape) {
        let radii = vec2(radius, radius.min(3.0) * (1.0 + self.center.z.abs() / 28.0));
        self.scene.decals.push(
            Glow::ground_disc(self.center, radii, self.color, strength * self.fade_in)
                .with_shape(profile),
        );
    }

    /// Its outline stops growing with it at a few pixels.
    fn sprite(&mut self, sprite: Sprite) {
        let outline = sprite.outline_scale
            * (14.0 * self.scene.camera.pixel_size_at(sprite.center) / sprite.radius).min(1.0);
        self.scene.sprites.push(Sprite { outline_scale: outline, ..sprite });
    }

    fn halo(&mut self, z: f32, radius: f32, strength: f32) {
        // Close to the camera it would wash over the whole frame.
        let strength = strength * self.fade_in * smoothstep(2.0, 14.0, -self.center.z);
        self.scene.glows.push(Glow::disc(
            self.center + Vec3::Z * z,
            radius,
            self.color,
            strength,
            &self.scene.camera,
        ));
    }

    fn obstacle(&mut self, solid: MeshInstance, width: f32) {
        self.scene.meshes.push(solid);
        self.center = Vec3::from(solid.transform.translation).with_z(self.center.z);
        self.ground_marker(
            width.min(30.0) * 0.62 + 1.5,
            0.25 + 0.35 * solid.nearness,
            GlowShape::Disc,
        );
    }

    fn craft(
        &mut self,
        mut solid: MeshInstance,
        friendly: f32,
        lock_palette: usize,
        now: &FrameTime,
    ) {
        let (radius, ahead) = (self.entity.radius as f32, -self.center.z);
        solid.dissolves_behind_ship = ahead < 0.0;
        // One of the ship's team turns to a ghost as it comes through.
        let ghostly = friendly * (1.0 - smoothstep(4.0, 16.0, ahead));
        if ghostly > 0.0 {
            let opacity = (1.0 - 0.7 * ghostly) * smoothstep(-5.0, 0.0, ahead);
            solid.style = MeshStyle::Blend(BlendSettings {
                mode: BlendMode::Mix,
                opacity,
                lit: true,
                two_sided: false,
                depth_prepass: true,
            });
        }
        self.scene.meshes.push(solid);
        self.ground_marker(radius * 1.5, 0.75, GlowShape::Ring(0.3));
        self.ground_marker(radius * 1.3, 0.5, GlowShape::Disc);

        let glow = self.entity.warning_glow;
        if glow > 0.0 {
            self.halo(radius * 1.1, radius * (0.5 + 1.1 * glow), 0.4 + 0.6 * glow);
            let closing = Glow::disc(
                self.center + Vec3::Z * radius * 1.2,
                radius * (2.8 - 2.2 * glow),
                self.color,
                glow,
                &self.scene.camera,
            );
            self.scene.glows.push(closing.with_shape(GlowShape::Ring(0.12)));
        }
        // On a boss, the marks show which parts can be harmed.
        let is_weak_point = matches!(self.entity.kind, EntityKind::Part(_))
            && self.entity.health_fraction.is_some();
        if self.entity.is_locked_on || is_weak_point {
            let center = self.center + Vec3::Z * radius;
            let radius = (radius * 1.05).max(15.0 * self.scene.camera.pixel_size_at(center));
            let angle = if self.entity.is_locked_on {
                std::f32::consts::FRAC_PI_4
            } else {
                (now.seconds % TIME_WRAP_SECONDS) as f32 * 0.5
            };
            self.sprite(Sprite {
                icon: SpriteIcon::LockOn,
                center,
                radius,
                angle,
                palette: lock_palette,
                opacity: 0.7 * self.fade_in,
                outline_scale: 0.6,
            });
        }
    }

    fn pickup(&mut self, solid: MeshInstance) {
        self.scene
            .meshes
            .push(MeshInstance { dissolves_behind_ship: self.center.z > 0.0, ..solid });
        self.halo(-1.0, 2.6, 0.5);
        self.ground_marker(1.6, 0.6, GlowShape::Disc);
    }

    fn bolt(&mut self, solid: MeshInstance) {
        // It keeps a pixel or two of width far down the track.
        let swell =
            Vec2::splat(1.0 + self.center.z.abs() / 45.0).extend(1.0 + self.center.z.abs() / 25.0);
        let transform = Affine3A::from_scale_rotation_translation(
            swell,
            Quat::IDENTITY,
            self.center - Vec3::Z * 3.0,
        );
        self.scene.meshes.push(MeshInstance {
            transform,
            dissolve: 0.0,
            style: MeshStyle::Blend(BlendSettings::from_look(&self.scene.look)),
            ..solid
        });
    }

    fn missile(&mut self) {
        let (tail, camera) =
            (self.center - to_scene_space(self.entity.displacement) * 4.0, &self.scene.camera);
        let width = 0.22f32.max(3.0 * camera.pixel_size_at(self.center));
        self.scene.glows.push(
            Glow::streak([tail, self.center], width, self.color, 1.0, camera)
                .with_shape(GlowShape::Flame),
        );
        self.scene.glows.push(Glow::disc(self.center, width * 3.0, self.color, 1.0, camera));
    }

    fn enemy_shot(&mut self, friendly: f32, now: &FrameTime) {
        let icon = match self.entity.team {
            Team::Ice => SpriteIcon::Orb,
            Team::Ember => SpriteIcon::Star,
            Team::Neutral => SpriteIcon::Cross,
        };
        let radius = (self.entity.radius as f32 * 1.15)
            .max(MIN_SHOT_RADIUS_PIXELS * self.scene.camera.pixel_size_at(self.center));
        // Those that cannot hurt are fainter, and all are gone before they fill the frame.
        let opacity =
            (1.0 - 0.4 * friendly) * (1.0 - smoothstep(-1.0 - 3.0 * friendly, 2.5, self.center.z));
        let angle =
            (now.seconds % TIME_WRAP_SECONDS) as f32 * 4.0 + self.center.xy().length() * 0.1;
        self.sprite(Sprite {
            icon,
            center: self.center,
            radius,
            angle,
            palette: self.palette,
            opacity,
            outline_scale: 1.0,
        });
        self.fade_in = 1.0;
        self.ground_marker(0.9, 0.55, GlowShape::Disc);
    }
}
