//! Components that say what an entity collides with, and what happens when it meets the ship.

use glam::{DVec3, Vec3Swizzles};

use super::Body;
use crate::content::format::PickupKind;
use crate::content::{Level, ObstacleGeometry, ObstaclePose};
use crate::sim::shapes::sweep;
use crate::sim::time::TickClock;

/// Makes an entity collide as a solid, such as a box or a ring. An entity without this component
/// collides as the sphere of its [`Body`].
#[derive(Clone, Copy, Debug)]
pub struct ObstacleCollider {
    pub geometry: ObstacleGeometry,
    pub pose: PoseSource,
}

/// Where an [`ObstacleCollider`] gets its pose from.
#[derive(Clone, Copy, Debug)]
pub enum PoseSource {
    /// It moves as the level's obstacle with this index does, `delay_beats` later.
    Obstacle { index: usize, delay_beats: f64 },
    /// It is centred on the entity's [`Body`], at this angle in radians.
    Body { angle: f64 },
}

impl ObstacleCollider {
    /// Returns the solid's length along the track.
    pub fn depth(&self) -> f64 {
        self.geometry.size.z
    }

    /// Returns the solid's pose at the start and at the end of the last tick.
    pub fn poses(&self, body: &Body, level: &Level, clock: TickClock) -> [ObstaclePose; 2] {
        match self.pose {
            PoseSource::Obstacle { index, delay_beats } => {
                let obstacle = level.obstacle(index);
                [clock.previous, clock.now].map(|at| obstacle.pose_at(at.beat - delay_beats))
            }
            PoseSource::Body { angle } => [body.previous_position, body.position]
                .map(|position| ObstaclePose { center: position.xy(), angle, scale: 1.0 }),
        }
    }

    /// Returns the smallest gap, during the last tick, between the solid and a sphere that moved
    /// from `path[0]` to `path[1]`. The path's z is measured from the solid's near face.
    pub fn swept_gap(
        &self,
        body: &Body,
        level: &Level,
        clock: TickClock,
        path: [DVec3; 2],
        radius: f64,
    ) -> f64 {
        sweep(&self.geometry, self.poses(body, level, clock), path, radius)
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
    /// Whether it is a wall. Phasing through one counts as a feat, as does a well-timed swap.
    pub is_wall: bool,
    /// Whether feats are worth points: phasing through it if it is a wall, and a near miss.
    pub is_worth_points: bool,
}

/// Marks a hazard that moves freely about the ship, and so could strike from out of view. It has
/// its [`Touchable`] only from when the player can see it until it has gone behind the ship.
#[derive(Clone, Copy, Debug)]
pub struct Roaming {
    /// It is harmless before this tick, wherever it is.
    pub hurts_from_tick: u32,
}

/// Marks a flyer that the player cannot see. It is not aimed at, and it holds its fire.
#[derive(Clone, Copy, Debug)]
pub struct OutOfView;

/// Marks a hazard that was fired at the ship. A roll deflects it, and it is used up when it hurts
/// the ship.
#[derive(Clone, Copy, Debug)]
pub struct EnemyShot;

/// Makes an entity something that the ship collects by flying near it.
#[derive(Clone, Copy, Debug)]
pub struct Pickup {
    pub kind: PickupKind,
    /// It is collected within this distance of the ship's centre.
    pub reach: f64,
}
