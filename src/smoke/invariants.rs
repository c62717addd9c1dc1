//! What must be true in every tick of every run, whoever flies it.
//!
//! This file states the team rule and the collision test a second time, crudely and without the
//! simulation's own collision code, so that a bug in that code cannot hide itself.

use glam::Vec3Swizzles;

use super::{Mismatch, hits};
use crate::content::format::{ObstacleShape, Team};
use crate::content::{
    CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, Level, ObstacleDef, Placed, SHIP_RADIUS,
};
use crate::sim::{EntityKind, EntitySnapshot, Event, MAX_CHARGE, Sim, Snapshot};

/// This is more entities than a level at its size limits can have in sight, at the highest speed
/// and with every gun firing.
const MAX_ENTITIES: usize = 30_000;

/// Checks the invariants of one run, tick by tick.
pub struct InvariantChecker {
    previous_score: u64,
}

impl InvariantChecker {
    pub fn new(sim: &Sim) -> Self {
        Self { previous_score: sim.snapshot().score }
    }

    /// Returns the first invariant that the latest tick broke. Call it after every step of `sim`.
    pub fn check(&mut self, sim: &Sim) -> Result<(), Mismatch> {
        let snapshot = sim.snapshot();
        let previous_score = std::mem::replace(&mut self.previous_score, snapshot.score);
        check_limits(sim, &snapshot, previous_score)?;
        check_entities(sim, &snapshot)?;
        check_events(sim, &snapshot)
    }
}

fn violation(sim: &Sim, expected: &str, actual: impl ToString) -> Result<(), Mismatch> {
    Err(Mismatch {
        what: format!("at beat {:.2}", sim.now().beat),
        expected: expected.to_owned(),
        actual: actual.to_string(),
    })
}

/// Checks that the ship's position, the entity count, the beat and the meters are in range.
fn check_limits(sim: &Sim, snapshot: &Snapshot, previous_score: u64) -> Result<(), Mismatch> {
    let ship = &snapshot.ship;
    let is_in_corridor = ship.position.x.abs() <= CORRIDOR_HALF_WIDTH - SHIP_RADIUS
        && (SHIP_RADIUS..=CORRIDOR_HEIGHT - SHIP_RADIUS).contains(&ship.position.y);
    if !is_in_corridor {
        return violation(sim, "the ship inside the corridor", ship.position);
    }

    if snapshot.entities.len() > MAX_ENTITIES {
        return violation(sim, "a bounded number of things", snapshot.entities.len());
    }

    if snapshot.outcome.is_none() && sim.now().beat > sim.setup().level.last_beat() {
        return violation(sim, "the run to end with the level", "it goes on");
    }

    if ship.shield > sim.setup().max_shield()
        || ship.charge > MAX_CHARGE
        || snapshot.score < previous_score
    {
        let expected = "shield and charge within their limits, and a score that never falls";
        return violation(sim, expected, format!("{ship:?}"));
    }
    Ok(())
}

/// Checks that every position is finite, and that nothing hostile touches the ship without a hit.
fn check_entities(sim: &Sim, snapshot: &Snapshot) -> Result<(), Mismatch> {
    let ship = &snapshot.ship;
    // A hit makes the ship invulnerable for a while, so a vulnerable ship was not hit in this tick.
    let is_vulnerable = ship.invulnerable_ticks == 0;
    for entity in &snapshot.entities {
        if !entity.position.is_finite() {
            return violation(sim, "every position finite", format!("{entity:?}"));
        }
        if is_vulnerable && entity.team != ship.team && certainly_touches_ship(entity, sim) {
            let source = hits::describe_hit_source(entity.kind, &sim.setup().level);
            let actual = format!("none from {}", source.unwrap_or_default());
            return violation(sim, "a hit from touching something hostile", actual);
        }
    }
    Ok(())
}

/// Checks that the ship's own team never hits it, and that no other team charges it.
fn check_events(sim: &Sim, snapshot: &Snapshot) -> Result<(), Mismatch> {
    let ship_team = snapshot.ship.team;
    for event in sim.events() {
        match *event {
            Event::ShipHit { by } if team_in_level(by, &sim.setup().level) == ship_team => {
                return violation(sim, "no hit from the ship's own team", "one");
            }
            Event::Phased { id }
                if snapshot.find(id).is_some_and(|entity| entity.team != ship_team) =>
            {
                let expected = "charge only from the ship's own team";
                return violation(sim, expected, "charge from another");
            }
            _ => {}
        }
    }
    Ok(())
}

/// The team that the level gives an obstacle or an enemy. Anything else counts as neutral.
fn team_in_level(kind: EntityKind, level: &Level) -> Team {
    match kind {
        EntityKind::Obstacle(index) => level.obstacle(index as usize).placement.team,
        EntityKind::Enemy(index) => level.enemy(index as usize).placement.team,
        _ => Team::Neutral,
    }
}

/// Whether the ship's centre is inside an enemy, a shot or a static box. It misses many real
/// contacts, but never reports a false one.
fn certainly_touches_ship(entity: &EntitySnapshot, sim: &Sim) -> bool {
    match entity.kind {
        EntityKind::Obstacle(index) => {
            is_ship_in_static_box(sim.setup().level.obstacle(index as usize), entity, sim)
        }
        EntityKind::Enemy(_) | EntityKind::EnemyShot(_) | EntityKind::PartShot(_) => {
            entity.position.distance(sim.ship().position.extend(0.0)) < entity.radius
        }
        _ => false,
    }
}

/// Whether `obstacle` is a box that does not move, and the ship's centre is inside it or has passed
/// through it in this tick. `entity` is the obstacle's snapshot.
fn is_ship_in_static_box(
    obstacle: &Placed<ObstacleDef>,
    entity: &EntitySnapshot,
    sim: &Sim,
) -> bool {
    let ship = sim.ship();
    let size = obstacle.geometry.size;

    // The z coordinate is the distance ahead of the ship.
    let front_z = entity.position.z;
    let previous_back_z = front_z - entity.displacement.z + size.z;
    let overlaps_along_track = front_z <= 0.0 && previous_back_z >= 0.0;

    let is_in_cross_section = |point| {
        let local_point = obstacle.pose_at(sim.now().beat).to_local(point);
        local_point.abs().cmplt(size.xy() / 2.0).all()
    };
    overlaps_along_track
        && obstacle.geometry.shape == ObstacleShape::Box
        && obstacle.is_static()
        && is_in_cross_section(ship.previous_position)
        && is_in_cross_section(ship.position)
}
