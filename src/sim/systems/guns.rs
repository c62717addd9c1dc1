//! Enemy guns: a warning glow, then a burst on the beat.

use std::f64::consts::TAU;

use glam::{DVec2, Vec3Swizzles, dvec2};
use rand::RngExt;

use crate::content::TICKS_PER_SECOND;
use crate::content::format::{BurstLayout, Gun, GunAim, ShotTeams, Team};
use crate::sim::components::*;
use crate::sim::{EntityKind, Event, Sim};

/// Past this many shots in the air, guns hold their fire, so that no level can swamp a tick.
pub const MAX_SHOTS: usize = 2000;

struct Burst {
    shot: EntityKind,
    from: Body,
    team: Team,
    gun: Gun,
    number: u32,
    /// Units a tick towards the ship.
    speed: f64,
}

pub fn fire(sim: &mut Sim) {
    let (track, tuning, beat) = (&sim.setup.level.track, &sim.setup.tuning, sim.now.beat);
    let warning = track.seconds_to_beats(tuning.enemy.telegraph);
    let haste = tuning.for_difficulty(sim.setup.difficulty).shot_speed;
    let mut acts: Vec<(Serial, Option<Burst>)> = Vec::new();

    for (serial, what, body, team, weapon) in
        sim.world.query_mut::<(&Serial, &EntityKind, &Body, &Team, &mut Weapon)>()
    {
        let closing = (-body.step().z).max(0.0);
        let speed = weapon.gun.speed * haste / TICKS_PER_SECOND + closing;
        // A shot from `beats` on would give the player time to answer.
        let is_fair = |beats: f64| {
            let ahead =
                body.position.z - closing * track.beats_to_seconds(beats) * TICKS_PER_SECOND;
            ahead >= speed * tuning.enemy.least_flight * TICKS_PER_SECOND
        };
        let Gun { every, offset, .. } = weapon.gun;

        if let Some(due) = weapon.next.filter(|due| beat >= *due - 1e-9) {
            weapon.next = Some(due + every).filter(|_| is_fair(every));
            weapon.glow = 0.0;
            if is_fair(0.0) {
                let shot = match *what {
                    EntityKind::Part(index) => EntityKind::PartShot(index),
                    EntityKind::Enemy(index) => EntityKind::EnemyShot(index),
                    _ => continue,
                };
                let burst = Burst {
                    shot,
                    from: *body,
                    team: *team,
                    gun: weapon.gun.clone(),
                    number: weapon.bursts,
                    speed,
                };
                acts.push((*serial, Some(burst)));
                weapon.bursts += 1;
            }
        } else if weapon.next.is_none() && body.position.z <= tuning.enemy.furthest_fire {
            let due = ((beat + warning - offset) / every).ceil() * every + offset;
            weapon.next = Some(due).filter(|due| is_fair(due - beat));
        }

        let glow = weapon.next.map_or(0.0, |due| (1.0 - (due - beat) / warning).max(0.0));
        if weapon.glow == 0.0 && glow > 0.0 && (weapon.bursts == 0 || every > warning) {
            acts.push((*serial, None));
        }
        weapon.glow = glow;
    }

    acts.sort_by_key(|(serial, _)| *serial);
    let mut room = if acts.is_empty() { 0 } else { MAX_SHOTS.saturating_sub(shots_in_air(sim)) };
    for (Serial(id), burst) in acts {
        match burst {
            None => sim.events.push(Event::Aiming { id }),
            Some(burst) if burst.gun.count.0 as usize <= room => {
                room -= burst.gun.count.0 as usize;
                release(sim, &burst);
                sim.events.push(Event::EnemyFired { id });
            }
            Some(_) => {}
        }
    }
}

fn shots_in_air(sim: &mut Sim) -> usize {
    sim.world.query_mut::<(&Velocity, &Threat)>().into_iter().len()
}

fn release(sim: &mut Sim, burst: &Burst) {
    let Burst { gun, from, .. } = burst;
    let center = match gun.aim {
        GunAim::Ship => sim.ship.position,
        GunAim::Ahead => from.position.xy(),
    };
    let team = match gun.teams {
        ShotTeams::Neutral => Team::Neutral,
        ShotTeams::Other => burst.team.opposite(),
        ShotTeams::Alternate => {
            let first = if burst.team == Team::Neutral { Team::Ice } else { burst.team };
            if burst.number % 2 == 1 { first.opposite() } else { first }
        }
        ShotTeams::Own => burst.team,
    };
    let flip = match burst.shot {
        EntityKind::EnemyShot(index) => {
            sim.setup.level.enemies[index as usize].placement.mirror_sign()
        }
        _ => 1.0,
    };
    let turn = DVec2::from_angle(gun.turn.to_radians() * f64::from(burst.number));
    let count = f64::from(gun.count.0);
    for index in (0..gun.count.0).map(f64::from) {
        let from_middle = index - (count - 1.0) / 2.0;
        let offset = match gun.pattern {
            BurstLayout::Row => dvec2(from_middle, 0.0),
            BurstLayout::Column => dvec2(0.0, from_middle),
            BurstLayout::Ring => DVec2::from_angle(TAU * index / count),
            BurstLayout::Scatter => {
                DVec2::from_angle(TAU * sim.random.random::<f64>())
                    * sim.random.random::<f64>().sqrt()
            }
        };
        let target = (center + turn.rotate(offset * gun.spacing) * dvec2(flip, 1.0)).extend(0.0);
        let velocity = Velocity((target - from.position) * burst.speed / from.position.z);
        let body = Body::new(from.position, sim.setup.tuning.enemy.shot_radius);
        sim.world.add(burst.shot, body, team, (velocity, Threat::default()));
    }
}
