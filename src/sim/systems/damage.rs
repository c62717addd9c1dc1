//! The system that finds what the ship's shots hit, deals their damage, and scores the kills.

use hecs::Entity;

use crate::content::Level;
use crate::content::format::Team;
use crate::content::tuning::{ScoreTuning, seconds_to_ticks};
use crate::sim::components::{
    BlocksShots, Body, Bounty, EntityId, FormationMember, Health, Homing, ObstacleCollider,
    Projectile, Vulnerability,
};
use crate::sim::score::ScoreCategory;
use crate::sim::shapes::segment_distance_to_origin;
use crate::sim::time::TickClock;
use crate::sim::world::World;
use crate::sim::{BonusKind, Event, RunSetup, Score};

/// A shot that has hit nothing after this long is despawned.
const MAX_FLIGHT_SECONDS: f64 = 3.0;
/// Against obstacles a shot has this small radius, so that it fits through narrow gaps.
const SHOT_RADIUS_AGAINST_OBSTACLES: f64 = 0.1;
/// A shot does this many times its damage to an entity of the opposite team.
const OPPOSITE_TEAM_DAMAGE_FACTOR: u32 = 2;

/// A copy of the components of one of the ship's shots.
struct Shot {
    entity: Entity,
    id: EntityId,
    body: Body,
    team: Team,
    projectile: Projectile,
    homing: Option<Homing>,
}

/// Applies each of the ship's shots to whatever it hit in this tick. A shot is despawned when it
/// hits something, leaves the ship's range or grows too old.
pub fn resolve_projectile_hits(
    world: &mut World,
    setup: &RunSetup,
    clock: TickClock,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    for shot in shots_in_spawn_order(world) {
        let Some(victim) = find_first_hit(world, &shot, &setup.level, clock) else {
            let is_out_of_range = shot.body.position.z > setup.tuning.fire.range;
            let is_too_old = shot.projectile.age_ticks > seconds_to_ticks(MAX_FLIGHT_SECONDS);
            if is_out_of_range || is_too_old {
                world.despawn_if_alive(shot.entity);
            }
            continue;
        };

        apply_damage(world, victim, &shot, events);
        destroy_if_dead(world, victim, &setup.tuning.score, score, events);
        world.despawn_if_alive(shot.entity);
    }
}

fn shots_in_spawn_order(world: &mut World) -> Vec<Shot> {
    let mut shots = Vec::new();
    for (&projectile, entity, &id, &body, &team, homing) in
        world.query_mut::<(&Projectile, Entity, &EntityId, &Body, &Team, Option<&Homing>)>()
    {
        shots.push(Shot { entity, id, body, team, projectile, homing: homing.copied() });
    }
    shots.sort_unstable_by_key(|shot| shot.id);
    shots
}

/// Returns the entity that stops `shot` in this tick. If the shot touches several, it is the one
/// that is nearest to the ship, and then the one that was spawned first.
fn find_first_hit(
    world: &mut World,
    shot: &Shot,
    level: &Level,
    clock: TickClock,
) -> Option<Entity> {
    let blockers = world
        .query_mut::<(Entity, &EntityId, &Body, Option<&ObstacleCollider>)>()
        .with::<&BlocksShots>();
    blockers
        .into_iter()
        .filter(|(_, id, ..)| shot.homing.is_none_or(|homing| homing.target == **id))
        .filter(|(_, _, body, collider)| shot_touches(&shot.body, body, *collider, level, clock))
        .min_by(|(_, id_a, body_a, _), (_, id_b, body_b, _)| {
            body_a.near_edge().total_cmp(&body_b.near_edge()).then(id_a.cmp(id_b))
        })
        .map(|(entity, ..)| entity)
}

/// Returns whether a shot touched the entity with `body` and `collider` during the last tick.
fn shot_touches(
    shot: &Body,
    body: &Body,
    collider: Option<&ObstacleCollider>,
    level: &Level,
    clock: TickClock,
) -> bool {
    // These are the ends of the shot's path, relative to the other entity.
    let start = shot.previous_position - body.previous_position;
    let end = shot.position - body.position;
    let Some(collider) = collider else {
        return segment_distance_to_origin(start, end) <= shot.radius + body.radius;
    };

    let overlaps_along_track = end.z >= -shot.radius && start.z <= collider.depth + shot.radius;
    if !overlaps_along_track {
        return false;
    }
    let path = [shot.previous_position.with_z(start.z), shot.position.with_z(end.z)];
    collider.swept_gap(level, clock, path, SHOT_RADIUS_AGAINST_OBSTACLES) <= 0.0
}

/// Takes the shot's damage from the victim's health, or reports that the shot was blocked.
fn apply_damage(world: &mut World, victim: Entity, shot: &Shot, events: &mut Vec<Event>) {
    let blocked = Event::Blocked { shot: shot.id.0 };
    let Ok((id, &team, health)) = world.query_one_mut::<(&EntityId, &Team, &mut Health)>(victim)
    else {
        events.push(blocked);
        return;
    };

    let is_opposite_team = team == shot.team.opposite();
    let is_blocked = match health.vulnerability {
        Vulnerability::Vulnerable => false,
        Vulnerability::Armored => !is_opposite_team,
        Vulnerability::Invulnerable => true,
    };
    if is_blocked {
        events.push(blocked);
        return;
    }

    let factor = if is_opposite_team { OPPOSITE_TEAM_DAMAGE_FACTOR } else { 1 };
    health.current = health.current.saturating_sub(factor * shot.projectile.damage);
    events.push(Event::Damaged { id: id.0, double: is_opposite_team });
}

/// Despawns `entity` and pays its bounty, if it has run out of health.
fn destroy_if_dead(
    world: &mut World,
    entity: Entity,
    tuning: &ScoreTuning,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    let Ok((id, health, bounty, formation)) =
        world.query_one_mut::<(&EntityId, &Health, Option<&Bounty>, Option<&FormationMember>)>(
            entity,
        )
    else {
        return;
    };
    if health.current > 0 {
        return;
    }

    let mut points = 0;
    if let Some(bounty) = bounty {
        points = score.award(bounty.category, bounty.points, tuning);
        score.extend_chain();
        score.kills += u32::from(bounty.counts_as_kill);
    }
    events.push(Event::Destroyed { id: id.0, points });

    if let Some(member) = formation {
        count_formation_kill(member, tuning, score, events);
    }
    world.despawn_if_alive(entity);
}

/// Records that a member of a formation was destroyed, and pays the bonus if it was the last.
fn count_formation_kill(
    member: &FormationMember,
    tuning: &ScoreTuning,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    let kills = score.formation_kills.entry(member.formation_id).or_default();
    *kills += 1;
    if *kills == member.formation_size {
        score.formation_kills.remove(&member.formation_id);
        let points = score.award(ScoreCategory::Formations, tuning.formation.0, tuning);
        events.push(Event::Bonus { kind: BonusKind::Formation, points });
    }
}
