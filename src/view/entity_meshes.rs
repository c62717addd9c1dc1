//! Chooses the mesh, transform and palette of each of the simulation's entities.

use glam::{Affine3A, Quat, Vec2, Vec3, vec3};

use super::camera_clearance::is_in_line_of_sight;
use super::math::to_track_space;
use super::route::in_this_run;
use super::scene::{MeshAnchor, MeshInstance, MeshSource, MeshStyle};
use super::{FrameTime, View, hash01};
use crate::content::format::{PickupKind, Team};
use crate::content::{Motion, Placement};
use crate::content::{ObstacleDef, Placed, Shooter};
use crate::sim::{EntityKind, EntitySnapshot};

/// An obstacle's rim brightens over this time before the ship reaches it.
const OBSTACLE_WARNING_SECONDS: f64 = 3.0;
/// An enemy banks by this angle for each world unit that it moves sideways in a tick.
const ENEMY_BANK_RADIANS_PER_UNIT: f32 = 2.5;
/// An enemy that moves sideways by more than this distance in a tick banks no further.
const ENEMY_FULL_BANK_STEP: f64 = 0.2;
const DEGREES_PER_TURN: f64 = 360.0;

const ENEMY_ROLL_WOBBLE: Wobble = Wobble { max_radians: 0.1, angular_frequency: 2.1 };
const ENEMY_YAW_WOBBLE: Wobble = Wobble { max_radians: 0.22, angular_frequency: 1.3 };
/// The pickup in the middle of a gate is drawn this much larger, so that it can be told from afar.
const GATE_EMBLEM_SCALE: f32 = 2.0;
const PICKUP_YAW_WOBBLE: Wobble = Wobble { max_radians: 0.8, angular_frequency: 3.0 };

/// An idle animation that turns a model to and fro on a sine wave.
struct Wobble {
    max_radians: f32,
    /// The rate of the sine wave, in radians per second.
    angular_frequency: f64,
}

impl Wobble {
    /// Each entity gets a random phase up to this, so that neighbours do not wobble in step.
    const MAX_PHASE_RADIANS: f64 = 7.0;

    fn angle(&self, entity: &EntitySnapshot, now: &FrameTime) -> f32 {
        let phase = f64::from(hash01(entity.id)) * Self::MAX_PHASE_RADIANS;
        self.max_radians * libm::sin(now.seconds * self.angular_frequency + phase) as f32
    }
}

impl View {
    /// Returns the index of the palette that the entity is drawn with.
    pub(super) fn entity_palette(&self, entity: &EntitySnapshot) -> usize {
        match entity.kind {
            EntityKind::Obstacle(index) if entity.team == Team::Neutral => {
                self.level.obstacle(index as usize).palette
            }
            EntityKind::Pickup(_) => self.level.palettes.builtin_index("prize"),
            EntityKind::EnemyShot(_) | EntityKind::PartShot(_) | EntityKind::Beam(_)
                if entity.team == Team::Neutral =>
            {
                self.neutral_shot_palette()
            }
            _ => self.team_palette(entity.team),
        }
    }

    /// Returns the entity's mesh, posed for this frame. Enemy shots, beams and missiles have none,
    /// because they are drawn as sprites and glows.
    pub(super) fn entity_mesh(
        &self,
        entity: &EntitySnapshot,
        now: &FrameTime,
    ) -> Option<MeshInstance> {
        let models = &self.level.models;
        let (model, scale, rotation) = match entity.kind {
            EntityKind::Obstacle(index) => return Some(self.obstacle_mesh(index, entity, now)),
            EntityKind::Wall(shooter) => return self.thrown_wall_mesh(shooter, entity, now),
            EntityKind::EnemyShot(_)
            | EntityKind::PartShot(_)
            | EntityKind::Missile
            | EntityKind::Beam(_) => {
                return None;
            }
            EntityKind::Enemy(index) => {
                let enemy = in_this_run(self.level.enemy(index as usize), &self.level, entity);
                let stats = &enemy.stats;
                let rotation = path_roll(&enemy.placement, &enemy.motion, now)
                    * self.enemy_rotation(entity, now)
                    * self.model_spin(stats.model, now);
                (stats.model, stats.radius as f32, rotation)
            }
            EntityKind::Part(index) => {
                let part = &self.level.boss.as_ref()?.parts[index as usize];
                let stats = &part.stats;
                let rotation = self.chain_rotation(entity, part.lag_beats, now)
                    * Quat::from_rotation_z(self.angle_and_scale(entity, now).0)
                    * self.model_spin(stats.model, now);
                (stats.model, stats.radius as f32, rotation)
            }
            EntityKind::Pickup(index) => {
                let pickup = in_this_run(self.level.pickup(index as usize), &self.level, entity);
                let model_name = match pickup.kind {
                    PickupKind::Shield => "shield",
                    PickupKind::Charge => "charge",
                    PickupKind::Gem => "gem",
                    PickupKind::Gun => "gun",
                    PickupKind::Plating => "plating",
                    PickupKind::Rapid => "rapid",
                    PickupKind::Payload => "payload",
                };
                let rotation = path_roll(&pickup.placement, &pickup.motion, now)
                    * Quat::from_rotation_y(PICKUP_YAW_WOBBLE.angle(entity, now));
                let scale = if pickup.is_gate { GATE_EMBLEM_SCALE } else { 1.0 };
                (models.builtin_index(model_name), scale, rotation)
            }
            EntityKind::Bolt => (models.builtin_index("bolt"), 1.0, Quat::IDENTITY),
        };
        let position = interpolated_position(entity, now);
        let transform =
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, position);
        Some(MeshInstance::new(MeshSource::Model(model), transform, self.entity_palette(entity)))
    }

    fn enemy_rotation(&self, enemy: &EntitySnapshot, now: &FrameTime) -> Quat {
        match self.entity_animations.get(&enemy.id).and_then(|animation| animation.attitude) {
            Some(attitude) => {
                attitude.rotation_at(now.tick_fraction)
                    * Quat::from_rotation_z(ENEMY_ROLL_WOBBLE.angle(enemy, now))
            }
            None => enemy_tilt(enemy, now),
        }
    }

    fn angle_and_scale(&self, entity: &EntitySnapshot, now: &FrameTime) -> (f32, f32) {
        let at_tick = (entity.extras.angle, 1.0 - entity.extras.shrink);
        let animation = self.entity_animations.get(&entity.id);
        animation.map_or(at_tick, |animation| animation.angle_and_scale(now))
    }

    /// A team's wall is a lattice, and a neutral one is solid.
    fn wall_style(&self, wall: &EntitySnapshot) -> MeshStyle {
        if wall.team == Team::Neutral {
            return MeshStyle::Surface;
        }
        let animation = self.entity_animations.get(&wall.id);
        let friendliness = animation.map_or(0.0, |animation| animation.friendliness);
        MeshStyle::TeamWall { team: wall.team, friendliness }
    }

    fn thrown_wall_mesh(
        &self,
        shooter: Shooter,
        wall: &EntitySnapshot,
        now: &FrameTime,
    ) -> Option<MeshInstance> {
        /// A mesh with no size at all has no normals.
        const MIN_SCALE: f32 = 0.01;

        let geometry = self.level.gun_of(shooter)?.wall.as_ref()?.geometry();
        let (angle, scale) = self.angle_and_scale(wall, now);
        let transform = Affine3A::from_scale_rotation_translation(
            Vec2::splat(scale.max(MIN_SCALE)).extend(1.0),
            Quat::from_rotation_z(angle),
            interpolated_position(wall, now) - Vec3::Z * geometry.size.z as f32 / 2.0,
        );
        Some(MeshInstance {
            preset: Some(self.level.presets.builtin_index("panel")),
            style: self.wall_style(wall),
            dissolves_behind_ship: true,
            ..MeshInstance::new(
                MeshSource::Obstacle(geometry),
                transform,
                self.entity_palette(wall),
            )
        })
    }

    /// Returns the steady rotation about the track's axis that a model's file can ask for.
    fn model_spin(&self, model: usize, now: &FrameTime) -> Quat {
        let degrees_per_second = f64::from(self.level.models[model].spin);
        let turns = (now.seconds * degrees_per_second / DEGREES_PER_TURN).fract();
        Quat::from_rotation_z(turns as f32 * std::f32::consts::TAU)
    }

    /// Returns whether the part of an obstacle that the ship has passed should dissolve. A long
    /// wall stays whole unless it is really in the way, or it would look like a thin fin with open
    /// space behind it.
    fn may_hide_ship(&self, obstacle: &Placed<ObstacleDef>, now: &FrameTime) -> bool {
        const MIN_LONG_WALL_DEPTH: f64 = 30.0;

        let ship = self.ship_position(now).truncate().as_dvec2();
        let eye = self.follow_camera_at(now).chase_position();
        obstacle.geometry.size.z < MIN_LONG_WALL_DEPTH
            || self.is_camera_directed(now)
            || is_in_line_of_sight(obstacle, now.beat, ship, eye)
    }

    /// An obstacle's motion is a function of the beat, so it is posed exactly, not interpolated.
    fn obstacle_mesh(&self, index: u32, entity: &EntitySnapshot, now: &FrameTime) -> MeshInstance {
        let obstacle = in_this_run(self.level.obstacle(index as usize), &self.level, entity);
        let pose = obstacle.pose_at(now.beat);
        let distance_to_front = obstacle.placement.distance - now.distance;
        let distance_to_center = distance_to_front + obstacle.geometry.size.z / 2.0;
        // Every shape is its own mirror image, but a model need not be.
        let (source, mirror_sign) = match obstacle.model {
            Some(model) => {
                let size = obstacle.geometry.size.as_vec3();
                (MeshSource::FittedModel { model, size }, obstacle.placement.mirror_sign())
            }
            None => (MeshSource::Obstacle(obstacle.geometry), 1.0),
        };
        let transform = Affine3A::from_scale_rotation_translation(
            vec3((pose.scale * mirror_sign) as f32, pose.scale as f32, 1.0),
            Quat::from_rotation_z(pose.angle.rem_euclid(std::f64::consts::TAU) as f32),
            to_track_space(pose.center.extend(distance_to_center)),
        );

        let seconds_to_impact = distance_to_front / f64::from(self.speed());
        MeshInstance {
            preset: obstacle.preset,
            style: self.wall_style(entity),
            nearness: (1.0 - seconds_to_impact / OBSTACLE_WARNING_SECONDS).clamp(0.0, 1.0) as f32,
            dissolves_behind_ship: self.may_hide_ship(&obstacle, now),
            anchor: MeshAnchor::Bent,
            ..MeshInstance::new(source, transform, self.entity_palette(entity))
        }
    }
}

/// Returns the entity's position in track space, between the previous tick and the current one.
pub fn interpolated_position(entity: &EntitySnapshot, now: &FrameTime) -> Vec3 {
    to_track_space(entity.position - entity.displacement * (1.0 - now.tick_fraction))
}

/// Returns the rotation about the track's axis that the `angle` of a thing's path gives its model.
fn path_roll(placement: &Placement, motion: &Motion, now: &FrameTime) -> Quat {
    // The placement's own angle is left out, as a pattern's `turn` does not apply to these things.
    let angle = motion.angle_at(now.beat - placement.beat) * placement.mirror_sign();
    Quat::from_rotation_z(angle as f32)
}

/// Returns the rotation that banks an enemy into its sideways motion and makes it wobble.
fn enemy_tilt(enemy: &EntitySnapshot, now: &FrameTime) -> Quat {
    let sideways_step = enemy.displacement.x.clamp(-ENEMY_FULL_BANK_STEP, ENEMY_FULL_BANK_STEP);
    let bank = -ENEMY_BANK_RADIANS_PER_UNIT * sideways_step as f32;
    Quat::from_rotation_z(bank + ENEMY_ROLL_WOBBLE.angle(enemy, now))
        * Quat::from_rotation_y(ENEMY_YAW_WOBBLE.angle(enemy, now))
}
