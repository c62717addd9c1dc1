//! What can be seen of a run at one tick. The picture is made from this and the level alone.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::components::*;
use super::systems::weapons;
use super::{Outcome, ShipState, Sim};
use crate::content::format::Team;

/// What an entity is. A number is its index in the level's list. Replays store these by
/// position, so add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntityKind {
    Obstacle(u32),
    Enemy(u32),
    Part(u32),
    Pickup(u32),
    /// Fired by this enemy.
    EnemyShot(u32),
    /// Fired by this part of the boss.
    PartShot(u32),
    /// The ship's fire.
    Bolt,
    /// One shot of a volley.
    Missile,
}

impl EntityKind {
    pub fn is_enemy_craft(self) -> bool {
        matches!(self, Self::Enemy(_) | Self::Part(_))
    }

    pub fn is_enemy_shot(self) -> bool {
        matches!(self, Self::EnemyShot(_) | Self::PartShot(_))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntitySnapshot {
    pub id: u32,
    pub kind: EntityKind,
    pub team: Team,
    /// x, y and the distance ahead of the ship.
    pub position: DVec3,
    /// How far it moved in this tick.
    pub displacement: DVec3,
    pub radius: f64,
    /// The share of its health that is left, if it can be harmed just now.
    pub health_fraction: Option<f32>,
    /// How far through its warning its gun is, from 0 to 1.
    pub warning_glow: f32,
    /// A volley fired now would go for it.
    pub is_locked_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BossStatus {
    /// The share that is left of all that has to be destroyed.
    pub health_fraction: f32,
    /// How far its parts have turned about its centre, in radians.
    pub angle: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub tick: u32,
    pub ship: ShipState,
    pub score: u64,
    pub chain: u32,
    pub multiplier: u32,
    pub boss: Option<BossStatus>,
    pub outcome: Option<Outcome>,
    /// In order of `id`.
    pub entities: Vec<EntitySnapshot>,
}

impl Snapshot {
    pub fn find(&self, id: u32) -> Option<&EntitySnapshot> {
        self.entities
            .binary_search_by_key(&id, |thing| thing.id)
            .ok()
            .map(|index| &self.entities[index])
    }
}

impl Sim {
    pub fn snapshot(&self) -> Snapshot {
        let locks = weapons::locks(self);
        let mut query =
            self.world
                .query::<(&Serial, &EntityKind, &Team, &Body, Option<&Health>, Option<&Weapon>)>();
        let seen = query.iter().map(|(serial, what, team, body, health, weapon)| EntitySnapshot {
            id: serial.0,
            kind: *what,
            team: *team,
            position: body.position,
            displacement: body.step(),
            radius: body.radius,
            health_fraction: health
                .filter(|it| it.guard != Guard::Shut)
                .map(|it| it.left as f32 / it.full as f32),
            warning_glow: weapon.map_or(0.0, |weapon| weapon.glow as f32),
            is_locked_on: locks.contains(serial),
        });
        let mut things: Vec<EntitySnapshot> = seen.collect();
        things.sort_unstable_by_key(|thing| thing.id);
        Snapshot {
            tick: self.now.tick,
            ship: self.ship,
            score: self.score.points,
            chain: self.score.chain,
            multiplier: self.score.multiplier(&self.setup.tuning.score),
            boss: self.fight.as_ref().map(|fight| fight.status(self)),
            outcome: self.outcome,
            entities: things,
        }
    }
}
