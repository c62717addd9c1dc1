//! What the ship's shots hit.

use hecs::Entity;

use crate::content::format::Team;
use crate::content::tuning::seconds_to_ticks;
use crate::sim::components::*;
use crate::sim::score::Line;
use crate::sim::shapes::{segment_distance_to_origin, sweep};
use crate::sim::{BonusKind, EntityKind, Event, Sim};

/// A missile that has found nothing by now is given up.
const LONGEST_FLIGHT_SECONDS: f64 = 3.0;

pub fn resolve(sim: &mut Sim) {
    let query = sim
        .world
        .query_mut::<(&Serial, Entity, &EntityKind, &Body, &Team, &Projectile)>()
        .into_iter();
    let mut shots: Vec<_> = query
        .map(|(id, entity, what, body, team, shot)| (*id, entity, *what, *body, *team, *shot))
        .collect();
    shots.sort_by_key(|(serial, ..)| *serial);

    for (serial, entity, what, body, team, shot) in shots {
        if let Some(struck) = first_struck(sim, what, &body, &shot) {
            if !harm(sim, struck, team, shot.damage) {
                sim.events.push(Event::Blocked { shot: serial.0 });
            }
        } else if body.position.z <= sim.setup.tuning.fire.range
            && shot.age <= seconds_to_ticks(LONGEST_FLIGHT_SECONDS)
        {
            continue;
        }
        sim.world.discard(entity);
    }
}

/// The nearest thing that stops a shot in this tick. Missiles fly round all but their target.
fn first_struck(
    sim: &mut Sim,
    shot_kind: EntityKind,
    shot: &Body,
    projectile: &Projectile,
) -> Option<Entity> {
    let (obstacles, beats) = (&sim.setup.level.obstacles, [sim.before.beat, sim.now.beat]);
    let query = sim
        .world
        .query_mut::<(Entity, &Serial, &EntityKind, &Body, &Team)>()
        .without::<&Velocity>();
    let struck = query.into_iter().filter(|(_, serial, what, body, team)| {
        let path = [shot.previous - body.previous, shot.position - body.position];
        match **what {
            _ if shot_kind == EntityKind::Missile && projectile.target != Some(**serial) => false,
            EntityKind::Obstacle(index) => {
                let obstacle = &obstacles[index as usize];
                let is_level = path[1].z >= -shot.radius
                    && path[0].z <= obstacle.geometry.size.z + shot.radius;
                // Shots pass through lattices, and are thin against walls so that they fit through gaps.
                is_level && (**team == Team::Neutral || obstacle.health.is_some()) && {
                    let path = [shot.previous.with_z(path[0].z), shot.position.with_z(path[1].z)];
                    sweep(&obstacle.geometry, beats.map(|beat| obstacle.pose_at(beat)), path, 0.1)
                        <= 0.0
                }
            }
            what => {
                what.is_enemy_craft()
                    && segment_distance_to_origin(path[0], path[1]) <= shot.radius + body.radius
            }
        }
    });
    let fronts =
        struck.map(|(entity, serial, _, body, _)| (body.position.z - body.radius, *serial, entity));
    fronts.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1))).map(|(.., entity)| entity)
}

/// Says whether the shot did any damage.
fn harm(sim: &mut Sim, entity: Entity, shot_team: Team, damage: u32) -> bool {
    let Ok((&Serial(id), &what, &team, health)) =
        sim.world.query_one_mut::<(&Serial, &EntityKind, &Team, &mut Health)>(entity)
    else {
        return false;
    };
    let double = team == shot_team.opposite();
    if health.guard == Guard::Shut || (health.guard == Guard::Armored && !double) {
        return false;
    }
    health.left = health.left.saturating_sub(if double { 2 * damage } else { damage });
    sim.events.push(Event::Damaged { id, double });
    if health.left == 0 {
        let line: Line = match what {
            EntityKind::Obstacle(_) => |it| &mut it.obstacles,
            EntityKind::Part(_) => |it| &mut it.boss,
            _ => |it| &mut it.enemies,
        };
        let points = sim.score.link(line, health.score, &sim.setup.tuning.score);
        sim.score.kills += u32::from(what.is_enemy_craft());
        sim.events.push(Event::Destroyed { id, points });
        sim.world.discard(entity);
        if let EntityKind::Enemy(index) = what {
            count_towards_formation(sim, index);
        }
    }
    true
}

fn count_towards_formation(sim: &mut Sim, index: u32) {
    let (enemy, tuning) = (&sim.setup.level.enemies[index as usize], &sim.setup.tuning.score);
    if enemy.formation_size == 1 {
        return;
    }
    let kills = sim.score.formations.entry(enemy.placement.formation_id).or_default();
    *kills += 1;
    if *kills == enemy.formation_size {
        sim.score.formations.remove(&enemy.placement.formation_id);
        let points = sim.score.award(|it| &mut it.formations, tuning.formation.0, tuning);
        sim.events.push(Event::Bonus { kind: BonusKind::Formation, points });
    }
}
