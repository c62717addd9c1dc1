//! Moves everything that follows the level or a straight line.

use glam::DVec3;

use crate::content::tuning::Tuning;
use crate::content::{EnemyDef, Level, Placed};
use crate::sim::components::{Body, Velocity};
use crate::sim::{EntityKind, Moment, RunSetup, Sim};

/// The stretch of track over which an enemy eases into and out of holding.
const EASING: f64 = 24.0;

pub fn advance(sim: &mut Sim) {
    for (what, body, velocity) in
        sim.world.query_mut::<(&EntityKind, &mut Body, Option<&Velocity>)>()
    {
        if what.is_enemy_shot() {
            body.move_to(body.position + velocity.map_or(DVec3::ZERO, |velocity| velocity.0));
        } else if let Some(position) = place(*what, &sim.setup, sim.now) {
            body.move_to(position);
        }
    }
}

/// Where one of the level's things is at a moment.
pub fn place(what: EntityKind, setup: &RunSetup, now: Moment) -> Option<DVec3> {
    let level = &setup.level;
    let spot = match what {
        EntityKind::Obstacle(index) => &level.obstacles[index as usize].placement,
        EntityKind::Pickup(index) => &level.pickups[index as usize].placement,
        EntityKind::Enemy(index) => {
            return Some(enemy_position(&level.enemies[index as usize], level, &setup.tuning, now));
        }
        _ => return None,
    };
    Some(spot.position.extend(spot.distance - now.distance))
}

/// An enemy waits at its beat, keeps ahead of the ship while it holds, then waits again to be passed.
pub fn enemy_position(
    enemy: &Placed<EnemyDef>,
    level: &Level,
    tuning: &Tuning,
    now: Moment,
) -> DVec3 {
    let mut ahead = enemy.placement.distance - now.distance;
    if enemy.hold_beats > 0.0 {
        let end = enemy.end_distance(&level.track) - now.distance;
        let easing = EASING.min(end - ahead);
        ahead = smooth_max(ahead, -smooth_max(-tuning.enemy.hold_distance, -end, easing), easing);
    }
    enemy.placement.position_at(&enemy.motion, now.beat).extend(ahead)
}

/// The larger of the two, with the corner rounded where they are within `width` of each other.
fn smooth_max(a: f64, b: f64, width: f64) -> f64 {
    let overlap = width - (a - b).abs();
    a.max(b) + if overlap > 0.0 { overlap * overlap / (4.0 * width) } else { 0.0 }
}
