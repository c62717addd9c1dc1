//! Works out where an instance's shape is at any moment, as the rules would have it.

use glam::{DVec3, Vec3Swizzles};

use super::{Hitbox, ObjectInstance, scenery_hitboxes};
use crate::content::{BossStance, EnemyDef, Level, ObstacleDef, PickupDef, Placed, SceneryDef};
use crate::sim::{Moment, enemy_position, pickup_position};

/// The loaded thing that gives an instance its shape and its motion.
#[derive(Clone, Debug)]
pub enum Body {
    Obstacle(Placed<ObstacleDef>),
    Enemy(Placed<EnemyDef>),
    Pickup(Placed<PickupDef>),
    Scenery(Placed<SceneryDef>),
    BossPart { index: usize, stance: BossStance },
}

impl ObjectInstance {
    /// The instance's shape at `now`, or `None` if it is not in the picture or has no shape.
    pub fn hitbox(&self, level: &Level, now: Moment) -> Option<Hitbox> {
        let body = self.body.as_ref().filter(|_| self.is_in_sight(level, now))?;
        let (center, angle) = match body {
            Body::Obstacle(obstacle) => {
                return Some(Hitbox {
                    geometry: obstacle.geometry,
                    pose: obstacle.pose_at(now.beat),
                    near_z: self.placement.distance - now.distance,
                    rigid_at_z: None,
                });
            }
            Body::Scenery(scenery) => {
                return Some(scenery_hitboxes::whole(scenery, self.size, level, now));
            }
            Body::Enemy(enemy) => (enemy_position(enemy, level, &level.tuning, now), 0.0),
            Body::Pickup(pickup) => (pickup_position(pickup, now), 0.0),
            Body::BossPart { index, stance } => {
                let pose = stance.part_pose(level, level.boss.as_ref()?, *index, now.beat);
                (pose.position, pose.angle)
            }
        };
        let mut hitbox = Hitbox::cuboid(center.xy(), self.size, center.z - self.size.z / 2.0);
        hitbox.pose.angle = angle;
        Some(Hitbox { rigid_at_z: Some(center.z), ..hitbox })
    }

    fn is_in_sight(&self, level: &Level, now: Moment) -> bool {
        let has_appeared = match self.flyer() {
            Some(_) => self.start_beat <= now.beat,
            None => self.placement.distance <= level.track.horizon_at(now.beat),
        };
        let awaits_boss = self.top_level_table().key_at(0) == "boss" && now.beat < level.length;
        self.is_on_branch && has_appeared && !awaits_boss && now.beat <= self.end_beat
    }

    /// The shapes that a click can hit. Scenery has a box for each part of its model, because one
    /// box round the whole model would be mostly air. Anything else has just its hitbox.
    pub fn clickable_hitboxes(&self, level: &Level, now: Moment) -> Vec<Hitbox> {
        let Some(hitbox) = self.hitbox(level, now) else { return Vec::new() };
        match &self.body {
            Some(Body::Scenery(scenery)) => scenery_hitboxes::parts(scenery, level, now),
            _ => vec![hitbox],
        }
    }

    /// The enemy, if the instance is one that flies with the ship.
    pub fn flyer(&self) -> Option<&Placed<EnemyDef>> {
        match &self.body {
            Some(Body::Enemy(enemy)) if enemy.flight.is_some() => Some(enemy),
            _ => None,
        }
    }

    /// A flyer's x, y and distance ahead of the ship at `beat`.
    pub fn flight_position(&self, beat: f64) -> Option<DVec3> {
        let enemy = self.flyer()?;
        Some(enemy.flight.as_ref()?.position_at(&enemy.placement, &enemy.motion, beat))
    }

    /// How far a boss part's parent has turned at `beat`, in radians. The part's `x` and `y` turn
    /// with it. It is 0 for anything else.
    pub fn parent_angle(&self, level: &Level, beat: f64) -> f64 {
        match (&self.body, &level.boss) {
            (Some(Body::BossPart { index, stance }), Some(boss)) => {
                stance.parent_pose(level, boss, *index, beat).angle
            }
            _ => 0.0,
        }
    }
}
