//! Systems that spawn the boss, and take the fight from phase to phase.

use std::sync::Arc;

use hecs::{Entity, EntityBuilder};

use super::boss_motion::{start_blend, starting_stance};
use super::despawn::vanish_phase_things;
use crate::content::format::Team;
use crate::content::tuning::seconds_to_ticks;
use crate::content::{
    BOSS_ENTRY_SECONDS, BossDef, BossPartDef, BossPose, Level, PHASE_BLEND_SECONDS, RunHistory,
    Shooter,
};
use crate::sim::components::*;
use crate::sim::score::ScoreCategory;
use crate::sim::world::World;
use crate::sim::{BossStatus, EntityKind, Event, Moment, RunSetup, Score};

/// Spawns the level's boss, if it has one, when the ship reaches the end of the level.
pub fn spawn_when_due(
    world: &mut World,
    setup: &RunSetup,
    now: Moment,
    history: &mut Arc<RunHistory>,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    let level = &*setup.level;
    let Some(boss) = &level.boss else { return };
    if now.beat < level.length || find_fight(world).is_some() {
        return;
    }

    let phase_index = setup.start.boss_phase.min(boss.phases.len() - 1);
    let stance = starting_stance(None, phase_index, level, boss, now);
    let fight = BossFight { stance, phase_start_tick: now.tick, is_won: false };
    world.spawn((fight,));

    for (part_index, part) in boss.parts.iter().enumerate() {
        if boss.last_phase_of(part_index).is_none_or(|last| last >= phase_index) {
            let pose = stance.part_pose(level, boss, part_index, now.beat);
            spawn_part(world, setup, boss, part_index, pose);
            score.targets += u32::from(part.vulnerable_phase.is_some());
        }
    }
    score.is_boss_only = setup.level.tuning.quick_kill.is_some();
    equip_parts(world, boss, phase_index, now.tick + seconds_to_ticks(BOSS_ENTRY_SECONDS));
    announce_phase(phase_index, now, history, events);
}

fn spawn_part(
    world: &mut World,
    setup: &RunSetup,
    boss: &BossDef,
    part_index: usize,
    pose: BossPose,
) {
    let part = &boss.parts[part_index];
    let mut components = EntityBuilder::new();
    components.add_bundle((
        BossPart { part_index, leftover: BossPose::default() },
        Rotation(pose.angle),
        BlocksShots,
        Targetable,
        Health::new(part.stats.health),
        Bounty {
            points: part.stats.score,
            category: ScoreCategory::Boss,
            counts_as_kill: true,
            charge: 0,
        },
    ));
    // A rigid boss keeps its distance, and format 1's runs depend on its never touching the ship.
    if boss.is_jointed {
        let phase_charge = setup.level.tuning.volley.touch_charge.0;
        let hazard = Hazard { phase_charge, is_wall: false, is_worth_points: true };
        components.add_bundle((hazard, Roaming { hurts_from_tick: 0 }, Strike::default()));
    }
    let body = Body::new(pose.position, part.stats.radius);
    world.spawn_with_id(EntityKind::Part(part_index as u32), body, part.team, components.build());
}

/// Despawns the parts that hung from one that has been destroyed. They earn nothing.
fn drop_orphaned_parts(world: &mut World, boss: &BossDef, events: &mut Vec<Event>) {
    let mut parts: Vec<(EntityId, Entity, usize)> = world
        .query_mut::<(&EntityId, Entity, &BossPart)>()
        .into_iter()
        .map(|(&id, entity, part)| (id, entity, part.part_index))
        .collect();
    parts.sort_unstable();
    let is_gone = |part_index: usize| parts.iter().all(|(.., index)| *index != part_index);
    for &(EntityId(id), entity, part_index) in &parts {
        if boss.fatal_part_of(part_index).is_some_and(is_gone) {
            world.despawn_if_alive(entity);
            events.push(Event::Destroyed { id, points: 0 });
        }
    }
}

/// Sets each part's team. In a phase that has `swap_every`, the parts alternate between their own
/// team and the opposite one.
pub fn swap_part_teams(world: &mut World, level: &Level, now: Moment) {
    let Some(boss) = &level.boss else { return };
    let Some(fight) = find_fight(world) else { return };
    let phase = &boss.phases[fight.stance.phase_index];

    let phase_beats = now.beat - fight.stance.phase_start_beat;
    let swap_count = phase.swap_every.map_or(0, |interval| (phase_beats / interval) as u32);
    for (part, team) in world.query_mut::<(&BossPart, &mut Team)>() {
        let own_team = boss.parts[part.part_index].team;
        *team = if swap_count % 2 == 1 { own_team.opposite() } else { own_team };
    }
}

/// Starts the next phase once every part that the current one exposes has been destroyed. After
/// the last, the fight is won.
pub fn advance_phase(
    world: &mut World,
    level: &Level,
    now: Moment,
    history: &mut Arc<RunHistory>,
    events: &mut Vec<Event>,
) {
    let Some(boss) = &level.boss else { return };
    let Some(mut fight) = find_fight(world) else { return };
    if boss.is_jointed {
        drop_orphaned_parts(world, boss, events);
    }

    let phase_index = fight.stance.phase_index;
    let has_exposed_part = world
        .query_mut::<&BossPart>()
        .into_iter()
        .any(|part| boss.parts[part.part_index].vulnerable_phase == Some(phase_index));
    if has_exposed_part {
        return;
    }

    vanish_phase_things(world, events);

    let next_index = phase_index + 1;
    fight.is_won = next_index == boss.phases.len();
    if !fight.is_won {
        fight.stance = starting_stance(Some(fight.stance), next_index, level, boss, now);
        fight.phase_start_tick = now.tick;
        if boss.is_jointed {
            start_blend(world, &fight, level, boss, now);
        }
        // The blend takes the parts on courses that no designer chose, and no glow warns of.
        equip_parts(world, boss, next_index, now.tick + seconds_to_ticks(PHASE_BLEND_SECONDS));
        announce_phase(next_index, now, history, events);
    }
    for stored in world.query_mut::<&mut BossFight>() {
        *stored = fight;
    }
}

/// Gives each part its vulnerability and its weapon for a phase, and keeps it harmless until
/// `hurts_from_tick`.
fn equip_parts(world: &mut World, boss: &BossDef, phase_index: usize, hurts_from_tick: u32) {
    for (roaming, strike) in world.query_mut::<(&mut Roaming, &mut Strike)>().with::<&BossPart>() {
        roaming.hurts_from_tick = roaming.hurts_from_tick.max(hurts_from_tick);
        *strike = Strike::default();
    }
    let mut parts = Vec::new();
    for (entity, part, health) in world.query_mut::<(Entity, &BossPart, &mut Health)>() {
        health.vulnerability = vulnerability_in_phase(&boss.parts[part.part_index], phase_index);
        parts.push((entity, part.part_index));
    }
    for (entity, part_index) in parts {
        let gun = boss.phases[phase_index].guns[part_index].as_ref().filter(|gun| gun.count.0 > 0);
        let shooter = Shooter::Part { part: part_index as u32, phase: phase_index as u32 };
        world.set_component(entity, gun.map(|gun| Weapon::new(gun, shooter)));
    }
}

fn announce_phase(
    phase_index: usize,
    now: Moment,
    history: &mut Arc<RunHistory>,
    events: &mut Vec<Event>,
) {
    Arc::make_mut(history).phases_begun.push((phase_index, now.tick));
    events.push(Event::PhaseBegan { index: phase_index as u32 });
}

fn vulnerability_in_phase(part: &BossPartDef, phase_index: usize) -> Vulnerability {
    if part.vulnerable_phase != Some(phase_index) {
        Vulnerability::Invulnerable
    } else if part.armored {
        Vulnerability::Armored
    } else if part.sealed {
        Vulnerability::Sealed
    } else {
        Vulnerability::Vulnerable
    }
}

/// Returns the state of the fight, or `None` if no boss has been spawned.
pub(super) fn find_fight(world: &mut World) -> Option<BossFight> {
    world.query_mut::<&BossFight>().into_iter().next().copied()
}

/// Returns whether the boss's last phase is over.
pub fn is_defeated(world: &mut World) -> bool {
    find_fight(world).is_some_and(|fight| fight.is_won)
}

/// Returns the boss's state for a snapshot, or `None` if no boss has been spawned.
pub fn status(world: &World, level: &Level, now: Moment) -> Option<BossStatus> {
    let boss = level.boss.as_ref()?;
    let fight = *world.query::<&BossFight>().iter().next()?;

    // Parts that are never vulnerable do not count towards the boss's health.
    let is_destructible = |part: &BossPartDef| part.vulnerable_phase.is_some();
    let max_health: u32 =
        boss.parts.iter().filter(|part| is_destructible(part)).map(|part| part.stats.health).sum();
    let mut current_health = 0;
    for (part, health) in world.query::<(&BossPart, &Health)>().iter() {
        if is_destructible(&boss.parts[part.part_index]) {
            current_health += health.current;
        }
    }

    let health_fraction = current_health as f32 / max_health as f32;
    let angle = fight.stance.center_pose(level, boss, now.beat).angle as f32;
    Some(BossStatus { health_fraction, angle })
}
