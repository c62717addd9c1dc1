//! Components that say where an entity is and how it moves.

use glam::{DVec2, DVec3};

use super::ObstacleCollider;
use crate::content::{EnemyDef, PickupDef, Placed};

/// An entity's position and its collision sphere. Positions are (x, y, distance ahead of the ship).
///
/// For an obstacle, the position is the centre of the near face and the radius is 0. Its solid is
/// given by its [`ObstacleCollider`].
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: DVec3,
    /// The position one tick ago. Collisions are swept from there.
    pub previous_position: DVec3,
    pub radius: f64,
}

impl Body {
    pub fn new(position: DVec3, radius: f64) -> Self {
        Self { position, previous_position: position, radius }
    }

    /// Sets this tick's position and remembers the last. Call it at most once a tick.
    pub fn move_to(&mut self, position: DVec3) {
        self.previous_position = self.position;
        self.position = position;
    }

    /// Returns how far the body moved in the last tick.
    pub fn displacement(&self) -> DVec3 {
        self.position - self.previous_position
    }

    /// Returns how fast the body is coming down the track towards the ship, in units a tick, or 0
    /// if it is moving away.
    pub fn closing_speed(&self) -> f64 {
        (-self.displacement().z).max(0.0)
    }

    /// Returns the z of the entity's nearest point along the track.
    pub fn near_edge(&self) -> f64 {
        self.position.z - self.radius
    }

    /// Returns the z of the entity's furthest point along the track, given its collider, if any.
    pub fn far_edge(&self, collider: Option<&ObstacleCollider>) -> f64 {
        self.position.z + collider.map_or(self.radius, ObstacleCollider::depth)
    }
}

/// Moves an entity in a straight line, in units a tick, relative to the ship's forward flight.
#[derive(Clone, Copy, Debug)]
pub struct Velocity(pub DVec3);

/// Fixes an entity to one place on the track, so that it comes nearer as the ship flies on.
#[derive(Clone, Copy, Debug)]
pub struct TrackAnchor {
    /// The x and y of the place.
    pub position: DVec2,
    /// The distance of the place from the level's start.
    pub distance: f64,
}

impl TrackAnchor {
    /// Returns the entity's position when the ship has flown `ship_distance` along the track.
    pub fn position_seen_from(&self, ship_distance: f64) -> DVec3 {
        self.position.extend(self.distance - ship_distance)
    }
}

/// Moves an entity along the path that the level gives one of its enemies.
#[derive(Clone, Debug)]
pub struct FlightPath(pub Placed<EnemyDef>);

/// Marks an enemy that flies with the ship. It stays, even behind the ship, until its flight ends.
#[derive(Clone, Copy, Debug)]
pub struct Flyer;

/// Keeps an entity where the level puts one of its pickups, which may be moving.
#[derive(Clone, Debug)]
pub struct PickupPath(pub Placed<PickupDef>);

/// How far an entity has turned about the track's axis, in radians.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rotation(pub f64);
