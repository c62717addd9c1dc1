//! Components that say what an entity collides with, and what happens when it meets the ship.

use glam::DVec3;

use crate::content::Level;
use crate::content::format::PickupKind;
use crate::sim::shapes::sweep;
use crate::sim::time::TickClock;

/// Makes an entity collide as the solid of one of the level's obstacles. An entity without this
/// component collides as the sphere of its [`Body`](super::Body).
#[derive(Clone, Copy, Debug)]
pub struct ObstacleCollider {
    /// The index in `Level::obstacles`.
    pub obstacle_index: usize,
    /// The solid's length along the track. It is copied here for quick range checks.
    pub depth: f64,
}

impl ObstacleCollider {
    /// Returns the smallest gap, during the last tick, between the solid and a sphere that moved
    /// from `path[0]` to `path[1]`. The path's z is measured from the solid's near face.
    pub fn swept_gap(&self, level: &Level, clock: TickClock, path: [DVec3; 2], radius: f64) -> f64 {
        let obstacle = &level.obstacles[self.obstacle_index];
        let poses = [obstacle.pose_at(clock.previous.beat), obstacle.pose_at(clock.now.beat)];
        sweep(&obstacle.geometry, poses, path, radius)
    }
}

/// Marks an entity that stops the ship's shots. They pass through everything else.
#[derive(Clone, Copy, Debug)]
pub struct BlocksShots;

/// Lets the ship touch an entity, and records how the two have met so far. The entity's
/// [`Hazard`] or [`Pickup`] decides what a touch does.
#[derive(Clone, Copy, Debug)]
pub struct Touchable {
    /// Whether the ship has touched or passed the entity, after which it gives no more charge and
    /// no near miss. It can still hurt.
    pub is_spent: bool,
    /// The smallest gap to the ship while the entity could have hurt it. It decides a near miss.
    pub closest_gap: f64,
}

impl Default for Touchable {
    fn default() -> Self {
        Self { is_spent: false, closest_gap: f64::MAX }
    }
}

/// Makes an entity hurt the ship on contact, unless the two are on the same team. Then the ship
/// phases through it and is rewarded.
#[derive(Clone, Copy, Debug)]
pub struct Hazard {
    /// The volley charge that the ship gains by phasing through the entity.
    pub phase_charge: u32,
    /// Whether phasing through the entity also earns points and extends the chain.
    pub scores_when_phased: bool,
}

/// Marks a hazard that was fired at the ship. A roll deflects it, it is used up when it hurts the
/// ship, and it counts towards the limit on shots in the air.
#[derive(Clone, Copy, Debug)]
pub struct EnemyShot;

/// Makes an entity something that the ship collects by flying near it.
#[derive(Clone, Copy, Debug)]
pub struct Pickup(pub PickupKind);
