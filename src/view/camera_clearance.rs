//! Keeps the chase camera out of long obstacles.
//!
//! The camera follows only part of the ship's offset, so beside a long wall it can be inside the
//! wall, from where the wall is invisible, or on its far side, from where the ship is. The ship
//! itself is in the open, so the cure is to move the camera towards the ship's own line of flight.

use glam::{DVec2, dvec2};

use super::route::placed_obstacle;
use crate::content::format::Team;
use crate::content::ride::chase_position;
use crate::content::{Level, ObstacleDef, ObstacleGeometry, ObstaclePose, Placed};
use crate::sim::shapes::signed_distance;
use crate::sim::{Moment, Snapshot};

/// The camera is through a shorter obstacle than this before it could hide anything.
const MIN_OBSTACLE_DEPTH: f64 = 5.0;
/// Obstacles count from this long before the ship reaches them, until they are this far behind it.
const LOOK_AHEAD_SECONDS: f64 = 0.3;
const DISTANCE_BEHIND_SHIP: f64 = 11.0;
/// Only this many obstacles count, which bounds the time that a tick can take.
const MAX_OBSTACLES: usize = 32;

/// The camera tries to keep this far from every surface, so that it sees a wall's face.
const WANTED_CLEARANCE: f64 = 1.6;
/// It can go this far past the ship's x to get it.
const MAX_OVERSHOOT: f64 = 1.2;
/// It can come down to this far above the ship.
const MIN_HEIGHT_ABOVE_SHIP: f64 = 0.3;
/// The search tries this many steps across, and this many down.
const STEPS: [u32; 2] = [20, 6];
/// The search would move the camera this far to gain one unit of clearance.
const MOVE_PER_CLEARANCE: f64 = 12.0;

/// An obstacle's cross-section at one moment.
struct Blocker {
    geometry: ObstacleGeometry,
    pose: ObstaclePose,
}

impl Blocker {
    fn distance_to(&self, point: DVec2) -> f64 {
        signed_distance(&self.geometry, self.pose.scale, self.pose.to_local(point).extend(0.0))
    }
}

/// Returns the least offset from its usual place that gives the camera a clear view of the ship.
pub fn clearance_offset(level: &Level, now: Moment, snapshot: &Snapshot) -> DVec2 {
    let ship = snapshot.ship.position;
    let ahead = level.track.speed_at(now.beat) * LOOK_AHEAD_SECONDS;
    let blockers: Vec<Blocker> = snapshot
        .entities
        .iter()
        // Team walls are see-through, and are drawn from inside too.
        .filter(|entity| entity.team == Team::Neutral)
        .filter_map(|entity| placed_obstacle(level, entity))
        .filter(|obstacle| obstacle.geometry.size.z >= MIN_OBSTACLE_DEPTH)
        .filter(|obstacle| obstacle.placement.distance <= now.distance + ahead)
        .filter(|obstacle| obstacle.end_distance() >= now.distance - DISTANCE_BEHIND_SHIP)
        .map(|obstacle| Blocker { geometry: obstacle.geometry, pose: obstacle.pose_at(now.beat) })
        // No place on the way to the ship is clear of an obstacle that the ship has yet to dodge.
        .filter(|blocker| blocker.distance_to(ship) > 0.0)
        .take(MAX_OBSTACLES)
        .collect();

    let usual = chase_position(ship);
    let missing_clearance =
        |eye: DVec2| (WANTED_CLEARANCE - clearance(&blockers, ship, eye)).max(0.0);
    if missing_clearance(usual) == 0.0 {
        return DVec2::ZERO;
    }

    let furthest = ship + dvec2(MAX_OVERSHOOT.copysign(ship.x - usual.x), MIN_HEIGHT_ABOVE_SHIP);
    let step = (furthest - usual) / dvec2(STEPS[0].into(), STEPS[1].into());
    let offsets = (0..=STEPS[0]).flat_map(|across| {
        (0..=STEPS[1]).map(move |down| dvec2(across.into(), down.into()) * step)
    });
    let costs = offsets.map(|offset| {
        (offset, offset.length() + missing_clearance(usual + offset) * MOVE_PER_CLEARANCE)
    });
    costs.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(DVec2::ZERO, |(offset, _)| offset)
}

/// Returns whether an obstacle stands between the ship and the camera, looking along the track.
pub fn is_in_line_of_sight(
    obstacle: &Placed<ObstacleDef>,
    beat: f64,
    ship: DVec2,
    eye: DVec2,
) -> bool {
    let blocker = Blocker { geometry: obstacle.geometry, pose: obstacle.pose_at(beat) };
    clearance(&[blocker], ship, eye) == 0.0
}

/// Returns the distance from `eye` to the nearest obstacle, or 0 if one is between it and the ship.
fn clearance(blockers: &[Blocker], ship: DVec2, eye: DVec2) -> f64 {
    /// No obstacle is thinner than this, so a step of this length cannot jump one.
    const MIN_STEP: f64 = 0.1;

    let distance_to_nearest = |point: DVec2| {
        blockers.iter().map(|blocker| blocker.distance_to(point)).fold(f64::INFINITY, f64::min)
    };
    let length = ship.distance(eye);
    let mut travelled = 0.0;
    while travelled < length {
        let distance = distance_to_nearest(ship.lerp(eye, travelled / length));
        if distance <= 0.0 {
            return 0.0;
        }
        travelled += distance.max(MIN_STEP);
    }
    distance_to_nearest(eye).max(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{RunSetup, Sim, StartPoint};
    use crate::testing::setup_for_level;

    /// Returns the camera's x and y at beat 12, for a ship at that x and y.
    fn camera_beside(obstacle_keys: &str, ship: DVec2) -> DVec2 {
        let text =
            format!("name = 'Wall'\nlength = 32\nobstacle = [{{ beat = 8, {obstacle_keys} }}]");
        let start = StartPoint { beat: 12.0, ..StartPoint::default() };
        let sim = Sim::new(RunSetup { start, ..setup_for_level(&text) });
        let mut snapshot = sim.snapshot();
        snapshot.ship.position = ship;
        chase_position(ship) + clearance_offset(&sim.setup().level, sim.now(), &snapshot)
    }

    #[test]
    fn the_camera_leaves_a_long_wall_on_the_ships_side() {
        for side in [-1.0, 1.0] {
            let camera = camera_beside("width = 8, depth = 300", dvec2(4.6 * side, 3.0));
            assert!(camera.x * side > 5.0, "{camera}");
        }
    }

    #[test]
    fn the_camera_is_never_across_a_thin_divider_from_the_ship() {
        let camera = camera_beside("x = 10.4, width = 0.1, depth = 300", dvec2(11.5, 3.0));
        assert!(camera.x > 11.0, "{camera}");
    }

    #[test]
    fn the_camera_ducks_under_a_long_roof() {
        let camera = camera_beside("y = 4, width = 24, depth = 300", dvec2(0.0, 2.0));
        assert!(camera.y < 3.0, "{camera}");
    }

    #[test]
    fn a_wall_that_is_out_of_the_way_does_not_move_the_camera() {
        let ship = dvec2(6.0, 3.0);
        assert_eq!(camera_beside("x = -8, width = 8, depth = 300", ship), chase_position(ship));
    }
}
