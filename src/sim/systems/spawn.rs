//! Systems that spawn the level's obstacles, enemies and pickups as they come into sight, and
//! despawn whatever the ship has left behind.

use std::ops::Range;

use hecs::{Entity, EntityBuilder};

use super::movement::{enemy_position, pickup_position};
use crate::content::format::Team;
use crate::content::{Placed, Placement};
use crate::sim::components::{
    BlocksShots, Body, Bounty, FlightPath, FormationMember, Hazard, Health, ObstacleCollider,
    Pickup, PickupPath, Targetable, Touchable, TrackAnchor, Weapon,
};
use crate::sim::score::ScoreCategory;
use crate::sim::world::World;
use crate::sim::{EntityKind, Moment, RunSetup, Score};

/// An entity is despawned when it is this far behind the ship, and so behind the camera.
const DESPAWN_DISTANCE: f64 = 16.0;

/// For each of the level's lists, the index of the first item that has not come into sight.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpawnCursors {
    next_obstacle: usize,
    next_enemy: usize,
    next_pickup: usize,
}

/// Spawns all that has come into sight since the last call. A run that starts part-way through
/// the level skips what is already behind the ship.
pub fn spawn_level_entities(
    world: &mut World,
    setup: &RunSetup,
    now: Moment,
    cursors: &mut SpawnCursors,
    score: &mut Score,
) {
    let level = &setup.level;
    let horizon = level.track.horizon_at(now.beat);
    let is_due =
        |placement: &Placement| placement.distance <= horizon && placement.beat <= level.length;

    for index in advance_cursor(&mut cursors.next_obstacle, &level.obstacles, is_due) {
        if level.obstacles[index].end_distance() >= now.distance {
            spawn_obstacle(world, setup, now, index);
        }
    }
    for index in advance_cursor(&mut cursors.next_enemy, &level.enemies, is_due) {
        if level.enemies[index].end_distance(&level.track) >= now.distance {
            spawn_enemy(world, setup, now, index);
            score.targets += 1;
        }
    }
    for index in advance_cursor(&mut cursors.next_pickup, &level.pickups, is_due) {
        if level.pickups[index].placement.distance >= now.distance {
            spawn_pickup(world, setup, now, index);
        }
    }
}

/// Moves `cursor` past the items that are due, and returns their indices.
fn advance_cursor<T>(
    cursor: &mut usize,
    items: &[Placed<T>],
    is_due: impl Fn(&Placement) -> bool,
) -> Range<usize> {
    let first = *cursor;
    *cursor += items[first..].iter().take_while(|item| is_due(&item.placement)).count();
    first..*cursor
}

fn spawn_obstacle(world: &mut World, setup: &RunSetup, now: Moment, index: usize) {
    let obstacle = &setup.level.obstacles[index];
    let Placement { position, distance, team, .. } = obstacle.placement;
    let anchor = TrackAnchor { position, distance };

    let mut components = EntityBuilder::new();
    components.add_bundle((
        anchor,
        ObstacleCollider { obstacle_index: index, depth: obstacle.geometry.size.z },
        Touchable::default(),
        Hazard { phase_charge: setup.tuning.volley.wall_charge.0, scores_when_phased: true },
    ));
    // An obstacle that has a team is an open lattice. Shots pass through it unless it is breakable.
    if team == Team::Neutral || obstacle.health.is_some() {
        components.add(BlocksShots);
    }
    if let Some(health) = obstacle.health {
        components.add(Health::new(health));
        components.add(Bounty {
            points: setup.tuning.score.obstacle.0,
            category: ScoreCategory::Obstacles,
            counts_as_kill: false,
        });
    }

    let body = Body::new(anchor.position_seen_from(now.distance), 0.0);
    world.spawn_with_id(EntityKind::Obstacle(index as u32), body, team, components.build());
}

fn spawn_enemy(world: &mut World, setup: &RunSetup, now: Moment, index: usize) {
    let enemy = &setup.level.enemies[index];
    let Placement { team, formation_id, .. } = enemy.placement;

    let mut components = EntityBuilder::new();
    components.add_bundle((
        FlightPath { enemy_index: index },
        Touchable::default(),
        Hazard { phase_charge: setup.tuning.volley.touch_charge.0, scores_when_phased: false },
        BlocksShots,
        Targetable,
        Health::new(enemy.stats.health),
        Bounty {
            points: enemy.stats.score,
            category: ScoreCategory::Enemies,
            counts_as_kill: true,
        },
    ));
    if let Some(gun) = &enemy.gun {
        let weapon = Weapon::new(gun, EntityKind::EnemyShot(index as u32));
        components.add(Weapon { mirror_sign: enemy.placement.mirror_sign(), ..weapon });
    }
    if enemy.formation_size > 1 {
        components.add(FormationMember { formation_id, formation_size: enemy.formation_size });
    }

    let position = enemy_position(enemy, &setup.level, &setup.tuning, now);
    let body = Body::new(position, enemy.stats.radius);
    world.spawn_with_id(EntityKind::Enemy(index as u32), body, team, components.build());
}

fn spawn_pickup(world: &mut World, setup: &RunSetup, now: Moment, index: usize) {
    let pickup = &setup.level.pickups[index];
    let components =
        (PickupPath { pickup_index: index }, Touchable::default(), Pickup(pickup.kind));
    let body = Body::new(pickup_position(pickup, now), 0.0);
    world.spawn_with_id(EntityKind::Pickup(index as u32), body, Team::Neutral, components);
}

/// Despawns the entities that are wholly behind the camera.
pub fn despawn_passed_entities(world: &mut World) {
    let mut passed = Vec::new();
    for (entity, body, collider) in world.query_mut::<(Entity, &Body, Option<&ObstacleCollider>)>()
    {
        if body.far_edge(collider) < -DESPAWN_DISTANCE {
            passed.push(entity);
        }
    }
    for entity in passed {
        world.despawn_if_alive(entity);
    }
}
