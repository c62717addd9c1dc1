//! Snapshots: all that can be seen of a run at one tick. The picture is drawn from a snapshot and
//! the level alone.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::components::{Body, EntityId, Health, Weapon};
use super::systems::{boss, ship_weapons};
use super::{Outcome, ShipState, Sim};
use crate::content::format::Team;

/// A label that tells code outside the rules what an entity is. The rules themselves never branch
/// on it: they go by the entity's components.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EntityKind {
    /// The obstacle with this index in `Level::obstacles`.
    Obstacle(u32),
    /// The enemy with this index in `Level::enemies`.
    Enemy(u32),
    /// The boss part with this index in `BossDef::parts`.
    Part(u32),
    /// The pickup with this index in `Level::pickups`.
    Pickup(u32),
    /// A shot that was fired by the enemy with this index.
    EnemyShot(u32),
    /// A shot that was fired by the boss part with this index.
    PartShot(u32),
    /// A shot from the ship's cannon.
    Bolt,
    /// One homing shot of the ship's volley.
    Missile,
}

impl EntityKind {
    /// Returns whether this is an enemy or a boss part.
    pub fn is_enemy_craft(self) -> bool {
        matches!(self, Self::Enemy(_) | Self::Part(_))
    }

    /// Returns whether this is a shot from an enemy or a boss part.
    pub fn is_enemy_shot(self) -> bool {
        matches!(self, Self::EnemyShot(_) | Self::PartShot(_))
    }
}

/// The visible state of one entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntitySnapshot {
    /// The number by which events refer to the entity. Ids count up from 1 in order of spawning.
    pub id: u32,
    pub kind: EntityKind,
    pub team: Team,
    /// The entity's x, y and distance ahead of the ship.
    pub position: DVec3,
    /// How far the entity moved in this tick.
    pub displacement: DVec3,
    /// The radius of its collision sphere. It is 0 for obstacles and pickups.
    pub radius: f64,
    /// The fraction of its health that is left, or `None` if it cannot be damaged at present.
    pub health_fraction: Option<f32>,
    /// How far the warning before its next burst has run, from 0 to 1.
    pub warning_glow: f32,
    /// Whether a volley that was fired now would target it.
    pub is_locked_on: bool,
}

/// The state of the boss as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BossStatus {
    /// The fraction of health that is left, over all the parts that have to be destroyed.
    pub health_fraction: f32,
    /// How far the parts have turned about the boss's centre, in radians.
    pub angle: f32,
}

/// The visible state of a run at one tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    pub tick: u32,
    pub ship: ShipState,
    pub score: u64,
    /// The length of the current chain; see [`Score::chain`](super::Score::chain).
    pub chain: u32,
    pub multiplier: u32,
    /// The boss's state, or `None` if no boss has arrived.
    pub boss: Option<BossStatus>,
    pub outcome: Option<Outcome>,
    /// Every visible entity but the ship, sorted by id.
    pub entities: Vec<EntitySnapshot>,
}

impl Snapshot {
    pub fn find(&self, id: u32) -> Option<&EntitySnapshot> {
        let index = self.entities.binary_search_by_key(&id, |entity| entity.id).ok()?;
        Some(&self.entities[index])
    }
}

impl Sim {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            tick: self.now().tick,
            ship: self.ship(),
            score: self.score.points,
            chain: self.score.chain,
            multiplier: self.score.multiplier(&self.setup.tuning.score),
            boss: boss::status(&self.world, &self.setup.level),
            outcome: self.outcome,
            entities: self.entity_snapshots(),
        }
    }

    fn entity_snapshots(&self) -> Vec<EntitySnapshot> {
        let locked_ids = ship_weapons::volley_locks(&self.world, &self.setup.tuning);
        let mut query =
            self.world
                .query::<(&EntityId, &EntityKind, &Team, &Body, Option<&Health>, Option<&Weapon>)>(
                );

        let mut entities = Vec::with_capacity(self.world.len() as usize);
        for (id, &kind, &team, body, health, weapon) in query.iter() {
            entities.push(EntitySnapshot {
                id: id.0,
                kind,
                team,
                position: body.position,
                displacement: body.displacement(),
                radius: body.radius,
                health_fraction: health
                    .filter(|health| health.can_be_damaged())
                    .map(|health| health.current as f32 / health.max as f32),
                warning_glow: weapon.map_or(0.0, |weapon| weapon.warning_glow as f32),
                is_locked_on: locked_ids.contains(id),
            });
        }
        entities.sort_unstable_by_key(|entity| entity.id);
        entities
    }
}
