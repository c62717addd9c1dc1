//! The walls of either team that are coming at the ship, and when to swap for a perfect pass.

use glam::{DVec2, Vec3Swizzles};

use super::grid::cell_position;
use super::hazards::{cells_touching, distance_across};
use crate::content::format::Team;
use crate::content::{Level, ObstacleGeometry, ObstaclePose, SHIP_RADIUS, TICKS_PER_SECOND};
use crate::sim::{EntityKind, EntitySnapshot, Snapshot};

/// The ship swaps for a wall on a beat that is at most this long before it. There is always one
/// such beat that leaves half a beat to spare.
const SWAP_LEAD_BEATS: f64 = 1.5;

/// An obstacle or a thrown wall that the ship can phase through.
pub struct IncomingWall {
    pub team: Team,
    /// The ticks until it reaches the ship.
    pub arrival_ticks: f64,
    geometry: ObstacleGeometry,
    arrival_pose: ObstaclePose,
}

impl IncomingWall {
    /// Returns `None` if the entity is no such wall, or has already reached the ship.
    pub fn of(entity: &EntitySnapshot, level: &Level) -> Option<Self> {
        let arrival_ticks = arrival_ticks(entity).filter(|_| entity.team != Team::Neutral)?;
        let (geometry, arrival_pose) = if let EntityKind::Obstacle(index) = entity.kind {
            let obstacle = level.obstacle(index as usize);
            (obstacle.geometry, obstacle.pose_at(obstacle.placement.beat))
        } else {
            let center = entity.position.xy() + entity.displacement.xy() * arrival_ticks;
            let pose = ObstaclePose { center, angle: entity.extras.angle.into(), scale: 1.0 };
            (thrown_wall_geometry(level, entity)?, pose)
        };
        Some(Self { team: entity.team, arrival_ticks, geometry, arrival_pose })
    }

    fn covers(&self, position: DVec2) -> bool {
        distance_across(&self.geometry, self.arrival_pose, position) < SHIP_RADIUS
    }

    /// Returns the nearest place to `position` at which the ship would touch the wall, if any.
    pub fn nearest_touch(&self, position: DVec2) -> Option<DVec2> {
        cells_touching(&self.geometry, self.arrival_pose).nearest_to(position).map(cell_position)
    }
}

/// Returns the ticks until an entity that keeps its speed reaches the ship's nose, or `None` if it
/// has done so or never will.
pub fn arrival_ticks(entity: &EntitySnapshot) -> Option<f64> {
    let gap = entity.position.z - SHIP_RADIUS;
    (gap > 0.0 && entity.displacement.z < 0.0).then(|| gap / -entity.displacement.z)
}

/// Returns the solid of a thrown wall, or `None` for any other entity.
pub fn thrown_wall_geometry(level: &Level, entity: &EntitySnapshot) -> Option<ObstacleGeometry> {
    let EntityKind::Wall(shooter) = entity.kind else { return None };
    Some(level.gun_of(shooter)?.wall.as_ref()?.geometry())
}

/// Returns whether to swap in the next tick, so as to pass the next wall by a perfect swap. With no
/// wall near, or no reward for it, the answer is `None` and the ship may take whichever team suits.
pub fn wants_perfect_swap(level: &Level, snapshot: &Snapshot) -> Option<bool> {
    let rules = level.tuning.perfect_swap.as_ref()?;
    let track = &level.track;
    let beat = track.beat_at_tick(snapshot.tick + 1);
    let lead_ticks =
        track.tempo.seconds_in(SWAP_LEAD_BEATS.min(rules.reach_beats), beat) * TICKS_PER_SECOND;
    let wall = (snapshot.entities.iter().filter_map(|entity| IncomingWall::of(entity, level)))
        .filter(|wall| wall.arrival_ticks <= lead_ticks && wall.covers(snapshot.ship.position))
        .min_by(|a, b| a.arrival_ticks.total_cmp(&b.arrival_ticks))?;

    // The ship waits for the beat, though it could be a little early. So a pilot who is slow to
    // press has only the late half of the window.
    let seconds_since_beat = track.tempo.seconds_between(beat.floor(), beat);
    Some(wall.team != snapshot.ship.team && seconds_since_beat <= rules.window)
}
