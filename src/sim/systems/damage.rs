//! The system that finds what the ship's shots hit, deals their damage, and scores the kills.

use std::sync::Arc;

use hecs::Entity;

use super::flags::set_flag;
use crate::content::format::Team;
use crate::content::tuning::{Tuning, seconds_to_ticks};
use crate::content::{Level, RunHistory};
use crate::sim::components::*;
use crate::sim::score::ScoreCategory;
use crate::sim::shapes::segment_distance_to_origin;
use crate::sim::time::TickClock;
use crate::sim::world::World;
use crate::sim::{BonusKind, Event, Moment, RunSetup, Score};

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
    landing: Option<TimedLanding>,
    piercing: Option<Piercing>,
}

/// Applies each of the ship's shots to whatever it hit in this tick. A shot is despawned when it
/// hits something, leaves the ship's range or grows too old.
pub fn resolve_projectile_hits(
    world: &mut World,
    setup: &RunSetup,
    clock: TickClock,
    history: &mut Arc<RunHistory>,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    let shots = shots_in_spawn_order(world);
    if shots.is_empty() {
        return;
    }
    let mut blockers = blockers(world);
    for shot in shots {
        if shot.landing.is_some_and(|landing| shot.projectile.age_ticks < landing.flight_ticks) {
            continue;
        }
        let Some(victim) = find_first_hit(&blockers, &shot, &setup.level, clock) else {
            let is_out_of_range = shot.body.position.z > setup.level.tuning.fire.range;
            let is_too_old = shot.projectile.age_ticks > seconds_to_ticks(MAX_FLIGHT_SECONDS);
            if is_out_of_range || is_too_old || shot.landing.is_some() {
                world.despawn_if_alive(shot.entity);
            }
            continue;
        };

        events.extend(shot.landing.map(|landing| Event::VolleyLanded { index: landing.index }));
        let has_damaged = apply_damage(world, victim, &shot, &setup.level.tuning, score, events);
        let flies_on = has_damaged && pierce(world, &shot, victim);
        destroy_if_dead(world, victim, &setup.level.tuning, clock.now, history, score, events);
        if !world.contains(victim) {
            blockers.retain(|(entity, ..)| *entity != victim);
        }
        if !flies_on {
            world.despawn_if_alive(shot.entity);
        }
    }
}

/// Lets a piercing bolt through the craft that it has damaged. Returns whether it flies on.
fn pierce(world: &mut World, shot: &Shot, victim: Entity) -> bool {
    let Ok((&victim_id, _)) = world.query_one_mut::<(&EntityId, &Targetable)>(victim) else {
        return false;
    };
    let Ok(piercing) = world.query_one_mut::<&mut Piercing>(shot.entity) else { return false };
    let Some(slot) = piercing.pierced.iter_mut().find(|slot| slot.is_none()) else { return false };
    *slot = Some(victim_id);
    true
}

fn shots_in_spawn_order(world: &mut World) -> Vec<Shot> {
    type Steering<'a> = (Option<&'a Homing>, Option<&'a TimedLanding>, Option<&'a Piercing>);
    let mut shots = Vec::new();
    for (&projectile, entity, &id, &body, &team, (homing, landing, piercing)) in
        world.query_mut::<(&Projectile, Entity, &EntityId, &Body, &Team, Steering)>()
    {
        let (homing, landing, piercing) = (homing.copied(), landing.copied(), piercing.copied());
        shots.push(Shot { entity, id, body, team, projectile, homing, landing, piercing });
    }
    shots.sort_unstable_by_key(|shot| shot.id);
    shots
}

/// A copy of the components of an entity that stops the ship's shots.
type Blocker = (Entity, EntityId, Body, Option<ObstacleCollider>);

/// Nothing moves while hits are resolved, so one query serves every shot.
fn blockers(world: &mut World) -> Vec<Blocker> {
    let query = world.query_mut::<(Entity, &EntityId, &Body, Option<&ObstacleCollider>)>();
    let blockers = query.with::<&BlocksShots>().into_iter();
    blockers.map(|(entity, &id, &body, collider)| (entity, id, body, collider.copied())).collect()
}

/// Returns the entity that stops `shot` in this tick. If the shot touches several, it is the one
/// that is nearest to the ship, and then the one that was spawned first.
fn find_first_hit(
    blockers: &[Blocker],
    shot: &Shot,
    level: &Level,
    clock: TickClock,
) -> Option<Entity> {
    blockers
        .iter()
        .filter(|(_, id, ..)| shot.homing.is_none_or(|homing| homing.target == *id))
        .filter(|(_, id, ..)| shot.piercing.is_none_or(|it| !it.pierced.contains(&Some(*id))))
        .filter(|(_, _, body, collider)| {
            shot_touches(&shot.body, body, collider.as_ref(), level, clock)
        })
        .min_by(|(_, id_a, body_a, _), (_, id_b, body_b, _)| {
            body_a.near_edge().total_cmp(&body_b.near_edge()).then(id_a.cmp(id_b))
        })
        .map(|(entity, ..)| *entity)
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
        // Nearly every pair is far apart along the track, which is much quicker to see.
        let reach = shot.radius + body.radius;
        let is_far = start.z.min(end.z) > 2.0 * reach || start.z.max(end.z) < -2.0 * reach;
        return !is_far && segment_distance_to_origin(start, end) <= reach;
    };

    let overlaps_along_track = end.z >= -shot.radius && start.z <= collider.depth() + shot.radius;
    if !overlaps_along_track {
        return false;
    }
    let path = [shot.previous_position.with_z(start.z), shot.position.with_z(end.z)];
    collider.swept_gap(body, level, clock, path, SHOT_RADIUS_AGAINST_OBSTACLES) <= 0.0
}

/// Takes the shot's damage from the victim's health, or reports that the shot was blocked. Returns
/// whether it did damage.
fn apply_damage(
    world: &mut World,
    victim: Entity,
    shot: &Shot,
    tuning: &Tuning,
    score: &mut Score,
    events: &mut Vec<Event>,
) -> bool {
    let is_boss_part = world.satisfies::<&BossPart>(victim);
    let components = world.query_one_mut::<(&EntityId, &Team, &mut Health)>(victim).ok();
    let Some((id, &team, health)) = components.filter(|(_, team, health)| {
        health.vulnerability.lets_through(**team, shot.team, shot.homing.is_some())
    }) else {
        events.push(Event::Blocked { shot: shot.id.0 });
        return false;
    };

    let is_opposite_team = team == shot.team.opposite();
    let factor = if is_opposite_team { OPPOSITE_TEAM_DAMAGE_FACTOR } else { 1 };
    let damage = health.current.min(factor * shot.projectile.damage);
    health.current -= damage;
    if is_boss_part && let Some(rules) = &tuning.quick_kill {
        score.award(ScoreCategory::Boss, damage * rules.boss_damage.0, tuning);
    }
    events.push(Event::Damaged { id: id.0, double: is_opposite_team });
    true
}

/// Despawns `entity`, pays its bounty and sets its flag, if it has run out of health.
fn destroy_if_dead(
    world: &mut World,
    entity: Entity,
    tuning: &Tuning,
    now: Moment,
    history: &mut Arc<RunHistory>,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    type Rewards<'a> = (&'a Bounty, Option<&'a FormationMember>, Option<&'a SetsFlag>);
    let Ok((&id, &team, Health { current: 0, .. }, (&bounty, formation, sets))) =
        world.query_one_mut::<(&EntityId, &Team, &Health, Rewards)>(entity)
    else {
        return;
    };

    let points = score.award(bounty.category, bounty.points, tuning);
    score.extend_chain();
    score.kills += u32::from(bounty.counts_as_kill);
    events.push(Event::Destroyed { id: id.0, points });

    let is_last =
        formation.is_none_or(|member| count_formation_kill(member, tuning, score, events));
    if bounty.category == ScoreCategory::Enemies {
        score.extend_link(team, tuning, events);
    }
    if is_last && let Some(&sets) = sets {
        set_flag(history, sets, id, now, events);
    }
    world.query_ship::<&mut Charge>().add(bounty.charge);
    world.despawn_if_alive(entity);
}

/// Records that a member of a formation was destroyed. If it was the last, this pays the bonus and
/// returns true.
fn count_formation_kill(
    member: &FormationMember,
    tuning: &Tuning,
    score: &mut Score,
    events: &mut Vec<Event>,
) -> bool {
    let kills = score.formation_kills.entry(member.formation_id).or_default();
    *kills += 1;
    let is_last = *kills == member.formation_size;
    if is_last {
        score.formation_kills.remove(&member.formation_id);
        let points = score.award(ScoreCategory::Formations, tuning.score.formation.0, tuning);
        events.push(Event::Bonus { kind: BonusKind::Formation, points });
    }
    is_last
}
