//! Systems that spawn the boss, move it, and take the fight from phase to phase.
//!
//! Only the boss's root entity is moved here. Its parts follow by their [`Parent`] component.

use glam::{DVec3, dvec2};
use hecs::Entity;

use super::movement::attached_position;
use crate::content::format::Team;
use crate::content::{BOSS_ENTRY_SECONDS, BossDef, BossPartDef, Level};
use crate::sim::components::{
    BlocksShots, Body, BossFight, BossPart, Bounty, Health, Parent, Rotation, Targetable,
    Vulnerability, Weapon,
};
use crate::sim::score::ScoreCategory;
use crate::sim::world::World;
use crate::sim::{BossStatus, EntityKind, Event, Moment, RunSetup, Score};

/// The boss flies in from this far beyond its resting place.
const ENTRY_DISTANCE: f64 = 240.0;
/// The time over which the boss blends from one phase's motion into the next.
const PHASE_BLEND_SECONDS: f64 = 1.5;

/// Spawns the level's boss, if it has one, when the ship reaches the end of the level.
pub fn spawn_when_due(
    world: &mut World,
    setup: &RunSetup,
    now: Moment,
    score: &mut Score,
    events: &mut Vec<Event>,
) {
    let Some(boss) = &setup.level.boss else { return };
    if now.beat < setup.level.length || find_fight(world).is_some() {
        return;
    }

    let fight = BossFight { arrival_beat: now.beat, ..BossFight::default() };
    let root_body = Body::new(root_position(&fight, boss, setup, now), 0.0);
    let root = world.spawn((fight, root_body, Rotation::default()));
    for (part_index, part) in boss.parts.iter().enumerate() {
        spawn_part(world, root, part, part_index);
        if part.vulnerable_phase.is_some() {
            score.targets += 1;
        }
    }
    start_phase(world, boss, 0, now, events);
}

fn spawn_part(world: &mut World, root: Entity, part: &BossPartDef, part_index: usize) {
    let parent = Parent { entity: root, offset: part.offset };
    let position = attached_position(world, parent).expect("the root has just been spawned");
    let components = (
        BossPart { part_index },
        parent,
        BlocksShots,
        Targetable,
        Health::new(part.stats.health),
        Bounty { points: part.stats.score, category: ScoreCategory::Boss, counts_as_kill: true },
    );
    let body = Body::new(position, part.stats.radius);
    world.spawn_with_id(EntityKind::Part(part_index as u32), body, part.team, components);
}

/// Moves and turns the boss's root, as the current phase says.
pub fn move_root(world: &mut World, setup: &RunSetup, now: Moment) {
    let Some(boss) = &setup.level.boss else { return };
    for (fight, body, rotation) in world.query_mut::<(&mut BossFight, &mut Body, &mut Rotation)>() {
        let Some(phase) = boss.phases.get(fight.phase_index) else { continue };
        let phase_beats = now.beat - fight.phase_start_beat;
        let phase_seconds = setup.level.track.beats_to_seconds(phase_beats);

        // The offset that the last phase left fades out along a smoothstep curve.
        let blend = 1.0 - (phase_seconds / PHASE_BLEND_SECONDS).min(1.0);
        let leftover_offset = fight.blend_offset * blend * blend * (3.0 - 2.0 * blend);
        fight.offset = phase.motion.offset_at(phase_beats) + leftover_offset;

        body.move_to(root_position(fight, boss, setup, now));
        rotation.0 = fight.phase_start_angle + phase.spin * phase_beats;
    }
}

/// Returns where the root is. At first the boss flies in from afar, slowing along a cubic curve.
fn root_position(fight: &BossFight, boss: &BossDef, setup: &RunSetup, now: Moment) -> DVec3 {
    let fight_seconds = setup.level.track.beats_to_seconds(now.beat - fight.arrival_beat);
    let entry_left = 1.0 - (fight_seconds / BOSS_ENTRY_SECONDS).min(1.0);
    let ahead =
        setup.tuning.enemy.boss_distance + ENTRY_DISTANCE * entry_left * entry_left * entry_left;
    (dvec2(0.0, boss.height) + fight.offset).extend(ahead)
}

/// Sets each part's team. In a phase that has `swap_every`, the parts alternate between their own
/// team and the opposite one.
pub fn swap_part_teams(world: &mut World, level: &Level, now: Moment) {
    let Some(boss) = &level.boss else { return };
    let Some(fight) = find_fight(world) else { return };
    let Some(phase) = boss.phases.get(fight.phase_index) else { return };

    let phase_beats = now.beat - fight.phase_start_beat;
    let swap_count = phase.swap_every.map_or(0, |interval| (phase_beats / interval) as u32);
    for (part, team) in world.query_mut::<(&BossPart, &mut Team)>() {
        let own_team = boss.parts[part.part_index].team;
        *team = if swap_count % 2 == 1 { own_team.opposite() } else { own_team };
    }
}

/// Starts the next phase once every part that the current one exposes has been destroyed.
pub fn advance_phase(world: &mut World, level: &Level, now: Moment, events: &mut Vec<Event>) {
    let Some(boss) = &level.boss else { return };
    let Some(fight) = find_fight(world) else { return };

    let has_exposed_part = world
        .query_mut::<&BossPart>()
        .into_iter()
        .any(|part| boss.parts[part.part_index].vulnerable_phase == Some(fight.phase_index));
    if !has_exposed_part {
        start_phase(world, boss, fight.phase_index + 1, now, events);
    }
}

/// Moves the fight on to `phase_index`, and gives each part its vulnerability and weapon for that
/// phase. An index past the last phase marks the boss as defeated.
fn start_phase(
    world: &mut World,
    boss: &BossDef,
    phase_index: usize,
    now: Moment,
    events: &mut Vec<Event>,
) {
    let mut roots = world.query_mut::<(&mut BossFight, &Rotation)>().into_iter();
    let Some((fight, rotation)) = roots.next() else { return };
    fight.phase_index = phase_index;

    let Some(phase) = boss.phases.get(phase_index) else { return };
    fight.phase_start_beat = now.beat;
    fight.phase_start_angle = rotation.0;
    fight.blend_offset = fight.offset - phase.motion.offset_at(0.0);

    let mut parts = Vec::new();
    for (entity, part, health) in world.query_mut::<(Entity, &BossPart, &mut Health)>() {
        health.vulnerability = vulnerability_in_phase(&boss.parts[part.part_index], phase_index);
        parts.push((entity, part.part_index));
    }
    for (entity, part_index) in parts {
        // A part has no weapon to remove if it did not shoot in the last phase.
        world.remove_one::<Weapon>(entity).ok();
        if let Some(gun) = phase.guns[part_index].as_ref().filter(|gun| gun.count.0 > 0) {
            let weapon = Weapon::new(gun, EntityKind::PartShot(part_index as u32));
            world.insert_one(entity, weapon).expect("the part has just been found by a query");
        }
    }
    events.push(Event::PhaseBegan { index: phase_index as u32 });
}

fn vulnerability_in_phase(part: &BossPartDef, phase_index: usize) -> Vulnerability {
    if part.vulnerable_phase != Some(phase_index) {
        Vulnerability::Invulnerable
    } else if part.armored {
        Vulnerability::Armored
    } else {
        Vulnerability::Vulnerable
    }
}

/// Returns the state of the fight, or `None` if no boss has been spawned.
fn find_fight(world: &mut World) -> Option<BossFight> {
    world.query_mut::<&BossFight>().into_iter().next().copied()
}

/// Returns whether the boss's last phase is over.
pub fn is_defeated(world: &mut World, boss: &BossDef) -> bool {
    find_fight(world).is_some_and(|fight| fight.phase_index == boss.phases.len())
}

/// Returns the boss's state for a snapshot, or `None` if no boss has been spawned.
pub fn status(world: &World, level: &Level) -> Option<BossStatus> {
    let boss = level.boss.as_ref()?;
    let rotation = *world.query::<&Rotation>().with::<&BossFight>().iter().next()?;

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
    Some(BossStatus { health_fraction, angle: rotation.0 as f32 })
}
