//! Brings the level's things into the world as they come into sight.

use hecs::Entity;

use super::movement::place;
use crate::content::format::Team;
use crate::content::{Level, Thing};
use crate::sim::components::*;
use crate::sim::{Sim, What};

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
    let (horizon, passed) = (level.track.horizon(sim.now.beat), sim.now.distance);

    while let Some((index, obstacle)) =
        next(&level.obstacles, &mut sim.cursors.obstacle, horizon, &level)
    {
        if obstacle.end() >= passed {
            let entity = add(sim, What::Obstacle(index), 0.0, obstacle.spot.team);
            if let Some(health) = obstacle.health {
                sim.world.attach(entity, Health::new(health, sim.setup.tuning.score.obstacle.0));
            }
        }
    }
    while let Some((index, enemy)) = next(&level.enemies, &mut sim.cursors.enemy, horizon, &level) {
        if enemy.end(&level.track) >= passed {
            let entity = add(sim, What::Enemy(index), enemy.craft.radius, enemy.spot.team);
            sim.world.attach(entity, Health::new(enemy.craft.health, enemy.craft.score));
            if let Some(gun) = &enemy.gun {
                sim.world.attach(entity, Weapon::new(gun));
            }
            sim.score.targets += 1;
        }
    }
    while let Some((index, pickup)) = next(&level.pickups, &mut sim.cursors.pickup, horizon, &level)
    {
        if pickup.spot.distance >= passed {
            add(sim, What::Pickup(index), 0.0, Team::Neutral);
        }
    }
}

/// Takes the thing at `cursor` if it is in sight, and not past the level's end.
fn next<'a, T>(
    things: &'a [Thing<T>],
    cursor: &mut usize,
    horizon: f64,
    level: &Level,
) -> Option<(u32, &'a Thing<T>)> {
    let thing = things
        .get(*cursor)
        .filter(|thing| thing.spot.distance <= horizon && thing.spot.beat <= level.length)?;
    *cursor += 1;
    Some((*cursor as u32 - 1, thing))
}

fn add(sim: &mut Sim, what: What, radius: f64, team: Team) -> Entity {
    let position = place(what, &sim.setup, sim.now).unwrap_or_default();
    sim.world.add(what, Body::new(position, radius), team, (Threat::default(),))
}
