//! Brings in the boss, moves its parts and takes it from phase to phase.

use glam::{DVec2, DVec3, Vec3Swizzles, dvec2};
use hecs::Entity;

use crate::content::format::Team;
use crate::content::{BossDef, BossPartDef};
use crate::sim::components::*;
use crate::sim::{BossStatus, EntityKind, Event, Sim};

/// It flies in from this far beyond its place, over this many seconds.
const ENTRY_DISTANCE: f64 = 240.0;
const ENTRY_SECONDS: f64 = 2.5;
/// Seconds over which it glides from one phase's motion into the next.
const GLIDE_SECONDS: f64 = 1.5;

#[derive(Clone, Copy, Debug, Default)]
pub struct Fight {
    pub phase: usize,
    /// The beats at which the fight and the phase began.
    arrived: f64,
    began: f64,
    /// Where the last phase left the boss, relative to where this one starts it.
    carried: DVec2,
    carried_angle: f64,
    offset: DVec2,
    angle: f64,
}

impl Fight {
    pub fn is_won(&self, boss: &BossDef) -> bool {
        self.phase == boss.phases.len()
    }

    pub fn status(&self, sim: &Sim) -> BossStatus {
        let parts = sim.setup.level.boss.as_ref().map_or(&[][..], |boss| &boss.parts);
        let mut query = sim.world.query::<(&EntityKind, &Health)>();
        let left = query.iter().filter_map(|(what, health)| match what {
            EntityKind::Part(index) => parts[*index as usize].vulnerable_phase.map(|_| health.left),
            _ => None,
        });
        let full: u32 = parts
            .iter()
            .filter(|part| part.vulnerable_phase.is_some())
            .map(|part| part.stats.health)
            .sum();
        BossStatus {
            health_fraction: left.sum::<u32>() as f32 / full as f32,
            angle: self.angle as f32,
        }
    }

    fn place(&self, part: &BossPartDef, boss: &BossDef, sim: &Sim) -> DVec3 {
        let to_go = 1.0
            - (sim.setup.level.track.beats_to_seconds(sim.now.beat - self.arrived) / ENTRY_SECONDS)
                .min(1.0);
        let ahead = sim.setup.tuning.enemy.boss_distance + ENTRY_DISTANCE * to_go * to_go * to_go;
        let across = dvec2(0.0, boss.height)
            + self.offset
            + DVec2::from_angle(self.angle).rotate(part.offset.xy());
        across.extend(ahead + part.offset.z)
    }
}

pub fn advance(sim: &mut Sim) {
    let level = sim.setup.level.clone();
    let Some(boss) = level.boss.as_ref().filter(|_| sim.now.beat >= level.length) else { return };
    let mut fight = sim.fight.unwrap_or_else(|| arrive(sim, boss));
    if let Some(phase) = boss.phases.get(fight.phase) {
        let beats = sim.now.beat - fight.began;
        let glide = 1.0 - (level.track.beats_to_seconds(beats) / GLIDE_SECONDS).min(1.0);
        fight.offset =
            phase.motion.offset_at(beats) + fight.carried * glide * glide * (3.0 - 2.0 * glide);
        fight.angle = fight.carried_angle + phase.spin * beats;
        let swapped = phase.swap_every.is_some_and(|every| (beats / every) as u32 % 2 == 1);
        for (entity, index) in parts(sim) {
            let part = &boss.parts[index];
            let position = fight.place(part, boss, sim);
            if let Ok((body, team)) = sim.world.query_one_mut::<(&mut Body, &mut Team)>(entity) {
                body.move_to(position);
                *team = if swapped { part.team.opposite() } else { part.team };
            }
        }
    }
    sim.fight = Some(fight);
}

/// Moves on to the next phase once this one's parts are destroyed.
pub fn end_phase(sim: &mut Sim) {
    let Some(mut fight) = sim.fight else { return };
    let level = sim.setup.level.clone();
    let Some(boss) = &level.boss else { return };
    if !parts(sim).iter().any(|(_, index)| boss.parts[*index].vulnerable_phase == Some(fight.phase))
    {
        fight.phase += 1;
        begin_phase(sim, boss, &mut fight);
        sim.fight = Some(fight);
    }
}

fn parts(sim: &mut Sim) -> Vec<(Entity, usize)> {
    let entities = sim.world.query_mut::<(Entity, &EntityKind)>().into_iter();
    let parts = entities.filter_map(|(entity, what)| match what {
        EntityKind::Part(index) => Some((entity, *index as usize)),
        _ => None,
    });
    parts.collect()
}

fn arrive(sim: &mut Sim, boss: &BossDef) -> Fight {
    let mut fight = Fight { arrived: sim.now.beat, ..Fight::default() };
    for (index, part) in (0..).zip(&boss.parts) {
        let body = Body::new(fight.place(part, boss, sim), part.stats.radius);
        sim.world.add(
            EntityKind::Part(index),
            body,
            part.team,
            (Health::new(part.stats.health, part.stats.score),),
        );
        sim.score.targets += u32::from(part.vulnerable_phase.is_some());
    }
    begin_phase(sim, boss, &mut fight);
    fight
}

fn begin_phase(sim: &mut Sim, boss: &BossDef, fight: &mut Fight) {
    let Some(phase) = boss.phases.get(fight.phase) else { return };
    fight.began = sim.now.beat;
    fight.carried = fight.offset - phase.motion.offset_at(0.0);
    fight.carried_angle = fight.angle;
    for (entity, index) in parts(sim) {
        let part = &boss.parts[index];
        if let Ok(health) = sim.world.query_one_mut::<&mut Health>(entity) {
            health.guard = match (part.vulnerable_phase == Some(fight.phase), part.armored) {
                (false, _) => Guard::Shut,
                (true, true) => Guard::Armored,
                (true, false) => Guard::Open,
            };
        }
        sim.world.remove_one::<Weapon>(entity).ok();
        if let Some(gun) = phase.guns[index].as_ref().filter(|gun| gun.count.0 > 0) {
            sim.world.attach(entity, Weapon::new(gun));
        }
    }
    sim.events.push(Event::PhaseBegan { index: fight.phase as u32 });
}
