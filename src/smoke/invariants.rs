//! What must hold in every tick of every run, whoever flies it.
//!
//! The rule of teams and the collisions are stated here a second time, crudely and without the
//! rules' own code, so that a fault in that code cannot hide itself.

use glam::Vec3Swizzles;

use super::{Mismatch, hits};
use crate::content::format::{ObstacleShape, Team};
use crate::content::{CORRIDOR_HALF_WIDTH, CORRIDOR_HEIGHT, SHIP_RADIUS};
use crate::sim::{EntityKind, EntitySnapshot, Event, MAX_CHARGE, Sim, Snapshot};

/// More than a level at its limits can have in sight at the highest speed, with every shot.
const MOST_THINGS: usize = 30_000;

pub struct Invariants {
    before: Snapshot,
}

impl Invariants {
    pub fn new(sim: &Sim) -> Self {
        Self { before: sim.snapshot() }
    }

    /// Call it after every step.
    pub fn check(&mut self, sim: &Sim) -> Result<(), Mismatch> {
        let before = std::mem::replace(&mut self.before, sim.snapshot());
        let (seen, level) = (&self.before, &sim.setup().level);
        let ship = &seen.ship;
        let require = |holds: bool, expected: &str, actual: &dyn Fn() -> String| match holds {
            true => Ok(()),
            false => Err(Mismatch {
                what: format!("at beat {:.2}", sim.now().beat),
                expected: expected.to_owned(),
                actual: actual(),
            }),
        };

        let (across, up) =
            (CORRIDOR_HALF_WIDTH - SHIP_RADIUS, SHIP_RADIUS..=CORRIDOR_HEIGHT - SHIP_RADIUS);
        require(
            ship.position.x.abs() <= across && up.contains(&ship.position.y),
            "the ship inside the corridor",
            &|| ship.position.to_string(),
        )?;
        require(seen.entities.len() <= MOST_THINGS, "a bounded number of things", &|| {
            seen.entities.len().to_string()
        })?;
        let is_overdue = seen.outcome.is_none() && sim.now().beat > level.last_beat();
        require(!is_overdue, "the run to end with the level", &|| "it goes on".to_owned())?;
        let is_sane = ship.shield <= sim.setup().max_shield()
            && ship.charge <= MAX_CHARGE
            && seen.score >= before.score;
        require(
            is_sane,
            "shield and charge within their limits, and a score that never falls",
            &|| format!("{ship:?}"),
        )?;

        for thing in &seen.entities {
            require(thing.position.is_finite(), "every position finite", &|| format!("{thing:?}"))?;
            // A hit starts grace, so with none left the ship has not been hit in this tick.
            let is_unpunished = thing.team != ship.team
                && ship.invulnerable_ticks == 0
                && is_plainly_touching(thing, sim);
            require(!is_unpunished, "a hit from touching something hostile", &|| {
                format!(
                    "none from {}",
                    hits::describe_hit_source(thing.kind, level).unwrap_or_default()
                )
            })?;
        }
        for event in sim.events() {
            let team_of = |what: EntityKind| match what {
                EntityKind::Obstacle(index) => level.obstacles[index as usize].placement.team,
                EntityKind::Enemy(index) => level.enemies[index as usize].placement.team,
                _ => Team::Neutral,
            };
            match *event {
                Event::ShipHit { by } => {
                    require(team_of(by) != ship.team, "no hit from the ship's own team", &|| {
                        "one".to_owned()
                    })?
                }
                Event::Phased { id } => {
                    let is_own = seen.find(id).is_none_or(|thing| thing.team == ship.team);
                    require(is_own, "charge only from the ship's own team", &|| {
                        "charge from another".to_owned()
                    })?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// True only where there is no doubt: the ship's centre is inside a sphere or a still box, or has
/// been through the box in this tick.
fn is_plainly_touching(thing: &EntitySnapshot, sim: &Sim) -> bool {
    let ship = sim.ship();
    match thing.kind {
        EntityKind::Obstacle(index) => {
            let obstacle = &sim.setup().level.obstacles[index as usize];
            let is_abreast = thing.position.z <= 0.0
                && thing.position.z - thing.displacement.z + obstacle.geometry.size.z >= 0.0;
            let is_within = |point| {
                obstacle
                    .pose_at(sim.now().beat)
                    .to_local(point)
                    .abs()
                    .cmplt(obstacle.geometry.size.xy() / 2.0)
                    .all()
            };
            is_abreast
                && obstacle.geometry.shape == ObstacleShape::Box
                && obstacle.is_static()
                && is_within(ship.previous_position)
                && is_within(ship.position)
        }
        EntityKind::Enemy(_) | EntityKind::EnemyShot(_) | EntityKind::PartShot(_) => {
            thing.position.distance(ship.position.extend(0.0)) < thing.radius
        }
        _ => false,
    }
}
