//! Brings the level's things into the world as they come into sight.

use hecs::Entity;

use super::movement::place;
use crate::content::format::Team;
use crate::content::{Level, Placed};
use crate::sim::components::*;
use crate::sim::{EntityKind, Sim};

/// The next thing in each of the level's lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursors {
    obstacle: usize,
    enemy: usize,
    pickup: usize,
    pub checkpoint: usize,
}

pub fn spawn(sim: &mut Sim) {
    let level = sim.setup.level.clone();
    let (horizon, passed) = (level.track.horizon_at(sim.now.beat), sim.now.distance);

    while let Some((index, obstacle)) =
        next(&level.obstacles, &mut sim.cursors.obstacle, horizon, &level)
    {
        if obstacle.end_distance() >= passed {
            let entity = add(sim, EntityKind::Obstacle(index), 0.0, obstacle.placement.team);
            if let Some(health) = obstacle.health {
                sim.world.attach(entity, Health::new(health, sim.setup.tuning.score.obstacle.0));
            }
        }
    }
    while let Some((index, enemy)) = next(&level.enemies, &mut sim.cursors.enemy, horizon, &level) {
        if enemy.end_distance(&level.track) >= passed {
            let entity =
                add(sim, EntityKind::Enemy(index), enemy.stats.radius, enemy.placement.team);
            sim.world.attach(entity, Health::new(enemy.stats.health, enemy.stats.score));
            if let Some(gun) = &enemy.gun {
                sim.world.attach(entity, Weapon::new(gun));
            }
            sim.score.targets += 1;
        }
    }
    while let Some((index, pickup)) = next(&level.pickups, &mut sim.cursors.pickup, horizon, &level)
    {
        if pickup.placement.distance >= passed {
            add(sim, EntityKind::Pickup(index), 0.0, Team::Neutral);
        }
    }
}

/// Takes the thing at `cursor` if it is in sight, and not past the level's end.
fn next<'a, T>(
    things: &'a [Placed<T>],
    cursor: &mut usize,
    horizon: f64,
    level: &Level,
) -> Option<(u32, &'a Placed<T>)> {
    let thing = things.get(*cursor).filter(|thing| {
        thing.placement.distance <= horizon && thing.placement.beat <= level.length
    })?;
    *cursor += 1;
    Some((*cursor as u32 - 1, thing))
}

fn add(sim: &mut Sim, what: EntityKind, radius: f64, team: Team) -> Entity {
    let position = place(what, &sim.setup, sim.now).unwrap_or_default();
    sim.world.add(what, Body::new(position, radius), team, (Threat::default(),))
}
